#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/ensemble.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal ensemble
doc: Combine several models' scores into one, or the models into one model. Scores are ranked within the table,
  as in the RIPPLE paper. A joined model ranks among its reference pairs instead, so that a pair's score does not
  depend on the others.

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
    coresMax: 16
    ramMin: 2048

baseCommand: distal-ensemble

arguments:
- prefix: --threads
  valueFrom: $(runtime.cores)

inputs:
  scores:
    type: File?
    label: Scores
    doc: From `distal predict` with several models.
    inputBinding:
      prefix: --scores
  columns:
    type:
    - 'null'
    - type: array
      items: string
      inputBinding:
        prefix: --columns=
        separate: false
    label: Score columns
    doc: By default all named score_...
    inputBinding: {}
  method:
    type:
      type: enum
      symbols:
      - percentile
      - spectral
    default: percentile
    label: Method
    doc: Mean percentile, or spectral weights.
    inputBinding:
      prefix: --method=
      separate: false
  model:
    type:
    - 'null'
    - type: array
      items:
      - string
      - File
      inputBinding:
        prefix: --model=
        separate: false
    label: Models to join into one model
    inputBinding: {}
  features:
    type: File?
    label: Reference features
    doc: The pairs that a joined model ranks among.
    inputBinding:
      prefix: --features
  threshold:
    type: double
    default: 0.9
    label: The joined model's threshold
    inputBinding:
      prefix: --threshold=
      separate: false
  write_out:
    type: boolean?
    label: 'Also write: Combined scores'
    inputBinding:
      prefix: --out=ensemble.parquet
  write_model:
    type: boolean?
    label: 'Also write: Joined model'
    inputBinding:
      prefix: --out-model=ensemble.json

outputs:
  out:
    type: File?
    label: Combined scores
    outputBinding:
      glob: ensemble.parquet
  out_model:
    type: File?
    label: Joined model
    outputBinding:
      glob: ensemble.json
