from distal.cli import main

main()
