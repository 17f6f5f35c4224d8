#!/usr/bin/env cwl-runner
cwlVersion: v1.2
class: Workflow
doc: The ten regions with the strongest signal. Only the middle step is Distal's.

inputs:
  peaks: File
  tracks: Any

outputs:
  strongest: {type: File, outputSource: rank/out}

steps:
  trim:
    run:
      class: CommandLineTool
      baseCommand: [cut, -f1-3]
      inputs: {peaks: {type: File, inputBinding: {}}}
      stdout: regions.bed
      outputs: {out: stdout}
    in: {peaks: peaks}
    out: [out]
  measure:
    run: tools/extract.cwl
    in: {regions: trim/out, tracks: tracks, statistic: {default: max}, out_name: {default: signal.tsv}}
    out: [out]
  rank:
    run:
      class: CommandLineTool
      baseCommand: [sh, -c, 'awk -v "OFS=\t" "NR > 1 { print \$1, \$2, \$3, \$NF }" "$0" | sort -k4,4gr | head -10']
      inputs: {table: {type: File, inputBinding: {}}}
      stdout: strongest.tsv
      outputs: {out: stdout}
    in: {table: measure/out}
    out: [out]
