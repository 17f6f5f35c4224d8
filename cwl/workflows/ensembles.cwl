#!/usr/bin/env cwl-runner
cwlVersion: v1.2
class: Workflow
label: "Distal: compare ensembles across cell types"
doc: >-
  From labelled features of several cell types to one model each, and for each cell type left out, the accuracy of the
  single models and of their percentile, spectral and pooled ensembles. It also trains the pooled model of all.

inputs:
  features:
    type: File[]
    label: Labelled features
    doc: One table per cell type, such as the train workflow's training pairs.
  names: {type: "string[]?", label: Names of the cell types, doc: "In the tables' order; by default the files'."}
  recipe:
    type: File?
    label: Recipe
    doc: A model from the train workflow. With it, the pooled model can run from tracks.
  learner:
    type: {type: enum, symbols: [ripple, eagle, boosted, tree, lasso, logistic, lda]}
    default: ripple
    label: Learner
  seed: {type: long, default: 0, label: Random seed}

outputs:
  comparison: {type: File, label: Accuracy for each cell type left out, outputSource: leave_out/out}
  pooled_model: {type: File, label: Pooled model, outputSource: pool/out}

steps:
  leave_out:
    run: ../tools/transfer.cwl
    in: {features: features, names: names, learner: learner, seed: seed}
    out: [out]
  pool:
    run: ../tools/train.cwl
    in: {features: features, model: recipe, learner: learner, seed: seed}
    out: [out]
