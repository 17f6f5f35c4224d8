#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/export.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal export
doc: 'Turn scores into links: the pairs at or above a threshold. Pairs that are flagged for a silent gene, or for
  an element at a promoter or without a peak, are left out unless you keep them.'

hints:
  DockerRequirement:
    dockerPull: localhost/distal:0.1.0
  SoftwareRequirement:
    packages:
      distal:
        version:
        - 0.1.0
  ResourceRequirement:
    coresMin: 1
    coresMax: 1
    ramMin: 2048

baseCommand: distal-export

inputs:
  scores:
    type: File
    label: Scores
    doc: From `distal predict`.
    inputBinding:
      prefix: --scores
  model:
    type:
    - 'null'
    - string
    - File
    label: Model to take the threshold from
    doc: The one that made the scores.
    inputBinding:
      prefix: --model=
      separate: false
  threshold:
    type: double?
    label: Threshold
    doc: The least score of a link; the model's by default.
    inputBinding:
      prefix: --threshold=
      separate: false
  keep_silent:
    type: boolean?
    label: Keep links to silent genes
    inputBinding:
      prefix: --keep-silent
  keep_promoters:
    type: boolean?
    label: Keep links from elements at a promoter
    inputBinding:
      prefix: --keep-promoters
  keep_inactive:
    type: boolean?
    label: Keep links from elements without a peak
    inputBinding:
      prefix: --keep-inactive
  out_name:
    type: string
    default: links.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_bedpe:
    type: boolean?
    label: 'Also write: Links as BEDPE'
    inputBinding:
      prefix: --out-bedpe=links.bedpe
  write_interact:
    type: boolean?
    label: 'Also write: Links as a UCSC interact track'
    inputBinding:
      prefix: --out-interact=links.interact.bed
  write_encode:
    type: boolean?
    label: 'Also write: Links in ENCODE''s columns'
    inputBinding:
      prefix: --out-encode=links.encode.tsv
  cell_type:
    type: string
    default: sample
    label: Cell type
    doc: For ENCODE's column CellType.
    inputBinding:
      prefix: --cell-type=
      separate: false

outputs:
  out:
    type: File
    label: Links
    outputBinding:
      glob: $(inputs.out_name)
  out_bedpe:
    type: File?
    label: Links as BEDPE
    outputBinding:
      glob: links.bedpe
  out_interact:
    type: File?
    label: Links as a UCSC interact track
    outputBinding:
      glob: links.interact.bed
  out_encode:
    type: File?
    label: Links in ENCODE's columns
    outputBinding:
      glob: links.encode.tsv
