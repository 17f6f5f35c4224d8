#!/usr/bin/env cwl-runner
cwlVersion: v1.2
class: CommandLineTool
doc: Candidate elements by awk, as 500 bases around each summit of the first track, which is a plain narrowPeak file.

baseCommand: awk
arguments:
- 'BEGIN { OFS = "\t"; print "chrom", "start", "end" } $2 + $10 >= 250 { print $1, $2 + $10 - 250, $2 + $10 + 250 }'
- $(inputs.tracks[0].file.path)
stdout: elements.tsv

inputs:
  tracks: Any
outputs:
  out: stdout
