#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/transfer.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal transfer
doc: Measure how models carry over to a cell type that they never saw. It trains one model per cell type and leaves
  each cell type out in turn. With three or more, it sets the single models beside their percentile and spectral
  ensembles and a model of their pooled pairs.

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

baseCommand: distal-transfer

arguments:
- prefix: --threads
  valueFrom: $(runtime.cores)

inputs:
  features:
    type:
      type: array
      items: File
      inputBinding:
        prefix: --features
    label: Labelled features
    doc: One table per cell type.
    inputBinding: {}
  names:
    type:
    - 'null'
    - type: array
      items: string
      inputBinding:
        prefix: --names=
        separate: false
    label: Names of the cell types
    doc: In the tables' order; by default the files'.
    inputBinding: {}
  columns:
    type:
    - 'null'
    - type: array
      items: string
      inputBinding:
        prefix: --columns=
        separate: false
    label: Feature columns
    doc: By default all numeric ones but a pair's own.
    inputBinding: {}
  learner:
    type:
      type: enum
      symbols:
      - regulation
      - contact
      - ripple
      - eagle
      - boosted
      - tree
      - lasso
      - logistic
      - lda
    default: ripple
    label: Learner
    inputBinding:
      prefix: --learner=
      separate: false
  folds:
    type: long
    default: 5
    label: Folds
    doc: By chromosome; fewer if there are fewer chromosomes.
    inputBinding:
      prefix: --folds=
      separate: false
  seed:
    type: long
    default: 0
    label: Random seed
    inputBinding:
      prefix: --seed=
      separate: false
  out_name:
    type: string
    default: transfer.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Comparison
    outputBinding:
      glob: $(inputs.out_name)
