"""Files in and out. Readers go by content, never by name, and their errors name the file and the line."""
