#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/select.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal select
doc: Find a small set of tracks that predicts well in all cell types. A multi-task group lasso and random forests
  each choose among RIPPLE's features. The tracks that both choose are refined by removing and adding tracks, alone
  or with those correlated with them. A quarter of the chromosomes is set aside to judge the result.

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

baseCommand: distal-select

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
  tolerance:
    type: double
    default: 0.005
    label: Tolerance
    doc: A track must be worth this much AUPR.
    inputBinding:
      prefix: --tolerance=
      separate: false
  compare_with:
    type:
    - 'null'
    - type: array
      items: string
      inputBinding:
        prefix: --compare-with=
        separate: false
    label: A set to compare with
    doc: Tracks; it is measured too.
    inputBinding: {}
  top:
    type: long
    default: 20
    label: Features that each method keeps
    inputBinding:
      prefix: --top=
      separate: false
  trees:
    type: long
    default: 100
    label: Trees in a forest
    inputBinding:
      prefix: --trees=
      separate: false
  folds:
    type: long
    default: 5
    label: Folds for the forests
    doc: By chromosome.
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
    default: chosen_tracks.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_sets:
    type: boolean?
    label: 'Also write: Accuracy of each set'
    inputBinding:
      prefix: --out-sets=tried_sets.tsv

outputs:
  out:
    type: File
    label: Tracks
    outputBinding:
      glob: $(inputs.out_name)
  out_sets:
    type: File?
    label: Accuracy of each set
    outputBinding:
      glob: tried_sets.tsv
