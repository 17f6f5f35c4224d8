#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/train.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal train
doc: Train a model on labelled feature tables, and judge it on held-out chromosomes. Rows without a label are left
  out. Sampled negatives give only a rank; a score is a probability if all testable pairs are given too.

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
    ramMin: 4096

baseCommand: distal-train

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
    doc: Several tables are pooled.
    inputBinding: {}
  learner:
    type:
    - 'null'
    - type: enum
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
    label: Learner
    doc: By default the recipe's, else ripple.
    inputBinding:
      prefix: --learner=
      separate: false
  model:
    type:
    - 'null'
    - string
    - File
    label: Recipe
    doc: From `distal plan` or `distal features`. With it, the model can run from tracks.
    inputBinding:
      prefix: --model=
      separate: false
  testable:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --testable
    label: All testable pairs
    doc: With features and labels, to calibrate and set the threshold.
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
  folds:
    type: long?
    label: Folds
    doc: Up to 10 by default; 0 skips cross-validation.
    inputBinding:
      prefix: --folds=
      separate: false
  folds_by:
    type:
      type: enum
      symbols:
      - chromosome
      - row
    default: chromosome
    label: Folds by
    doc: Folds by row overstate accuracy; they reproduce papers.
    inputBinding:
      prefix: --folds-by=
      separate: false
  recall:
    type: double?
    label: Recall at the threshold
    doc: By default it has the best F1.
    inputBinding:
      prefix: --recall=
      separate: false
  trained_on:
    type: string?
    label: What the data is
    doc: Kept in the model file.
    inputBinding:
      prefix: --trained-on=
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
    default: model.json
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_scores:
    type: boolean?
    label: 'Also write: Out-of-fold scores'
    inputBinding:
      prefix: --out-scores=held_out.parquet
  write_importances:
    type: boolean?
    label: 'Also write: Importances'
    inputBinding:
      prefix: --out-importances=importances.tsv

outputs:
  out:
    type: File
    label: Model
    outputBinding:
      glob: $(inputs.out_name)
  out_scores:
    type: File?
    label: Out-of-fold scores
    outputBinding:
      glob: held_out.parquet
  out_importances:
    type: File?
    label: Importances
    outputBinding:
      glob: importances.tsv
