#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/predict.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal predict
doc: Score a feature table with one or more models. The output has the table's rows in their order, and its columns
  but for the features that the models read.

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

baseCommand: distal-predict

arguments:
- prefix: --threads
  valueFrom: $(runtime.cores)

inputs:
  features:
    type: File
    label: Features
    doc: From `distal features`.
    inputBinding:
      prefix: --features
  model:
    type:
      type: array
      items:
      - string
      - File
      inputBinding:
        prefix: --model=
        separate: false
    label: Models
    doc: Shipped models or model files.
    inputBinding: {}
  explain:
    type: long
    default: 0
    label: Reasons per link
    doc: Name this many features that moved each link's score most.
    inputBinding:
      prefix: --explain=
      separate: false
  keep_features:
    type: boolean?
    label: Keep the features in the output
    inputBinding:
      prefix: --keep-features
  out_name:
    type: string
    default: scores.parquet
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Scores
    outputBinding:
      glob: $(inputs.out_name)
