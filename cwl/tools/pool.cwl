#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/pool.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal pool
doc: Give several samples one set of elements and one form of a model, so that their maps compare. Where the samples'
  elements overlap, the one that ranks highest in its own sample stays, so elements keep their widths. The form
  of the model is the best one for which every sample has the inputs.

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

baseCommand: distal-pool

inputs:
  elements:
    type:
      type: array
      items: File
      inputBinding:
        prefix: --elements
    label: Elements of each sample
    doc: From `distal elements`, or BED.
    inputBinding: {}
  plans:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --plans
    label: Plan of each sample
    doc: From `distal plan`; needed for the model.
    inputBinding: {}
  model:
    type:
    - string
    - File
    default: regulation
    label: Model
    doc: The one that the plans were made for.
    inputBinding:
      prefix: --model=
      separate: false
  out_name:
    type: string
    default: elements.tsv
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false
  write_model:
    type: boolean?
    label: 'Also write: Model for all'
    inputBinding:
      prefix: --out-model=model.json

outputs:
  out:
    type: File
    label: Elements for all
    outputBinding:
      glob: $(inputs.out_name)
  out_model:
    type: File?
    label: Model for all
    outputBinding:
      glob: model.json
