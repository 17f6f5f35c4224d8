#!/usr/bin/env cwl-runner
cwlVersion: v1.2
class: Workflow
label: "Distal: train a model"
doc: >-
  From a cell type's tracks and measured interactions to a model, calibrated and judged on all testable pairs of held-out
  chromosomes.

requirements:
  MultipleInputFeatureRequirement: {}
  SchemaDefRequirement:
    types:
    - $import: types.yml

inputs:
  tracks:
    type: types.yml#NamedFile[]?
    label: Tracks
    doc: Peaks, bigWig, bedGraph or reads, each named after its assay. Files with one name are replicates.
  annotation: {type: File, label: Gene annotation, doc: "GTF, GFF3, BED or a table."}
  expression: {type: "File[]?", label: Expression, doc: "TPM, FPKM or counts. Several files are replicates."}
  expression_column: {type: string?, label: Expression column, doc: "The sample to use, if the file has several."}
  loops: {type: "File[]?", label: Measured loops, doc: "BEDPE, HiCCUPS, ibed or FitHiChIP."}
  crispr: {type: File?, label: CRISPR screen, doc: "Instead of loops, in the layout of the ENCODE benchmark."}
  baits: {type: File?, label: Baits, doc: "For a capture assay: a testable pair has an end on one."}
  tested: {type: File?, label: Tested regions, doc: "For 5C: a testable pair has both ends in them."}
  range_from_loops:
    type: boolean
    default: true
    label: Label only within the loops' range
    doc: Pairs nearer than the shortest loop, or farther than the longest, stay unlabelled.
  recipe:
    type: {type: enum, symbols: [regulation, contact, ripple, eagle]}
    default: ripple
    label: Recipe
    doc: The shipped model whose features, sampling and learner to use.
  panel: {type: File?, label: Panel, doc: "From `distal panel`, for EAGLE's correlations."}
  elements: {type: File?, label: Your own elements, doc: By default they come from accessibility or H3K27ac.}
  blocklist: {type: File?, label: Blocklist, doc: Elements that touch it are left out.}
  pairs: {type: File?, label: Your own pairs, doc: "Without loops, their column `label` is used."}
  ratio: {type: double?, label: Negatives per positive, doc: The recipe's by default; 0 keeps all.}
  folds: {type: long?, label: Folds by chromosome, doc: Up to 10 by default.}
  recall: {type: double?, label: Recall at the threshold, doc: By default it has the best F1.}
  trained_on: {type: string?, label: What the data is, doc: Kept in the model file.}
  importances: {type: boolean, default: true, label: Measure the importance of each feature and track}
  seed: {type: long, default: 0, label: Random seed}

outputs:
  report: {type: File, label: Report, outputSource: write_report/out}
  model: {type: File, label: Model, outputSource: train/out}
  held_out_scores: {type: File?, label: Scores of held-out chromosomes, outputSource: train/out_scores}
  importance_table: {type: File?, label: Importances, outputSource: train/out_importances}
  training_features: {type: File, label: Training pairs with features, outputSource: sample/out}
  validation: {type: File, label: Accuracy on held-out chromosomes, outputSource: validate/out}
  curves: {type: File?, label: Precision-recall and ROC curves, outputSource: validate/out_curves}

steps:
  plan:
    run: ../tools/plan.cwl
    in:
      tracks: tracks
      annotation: annotation
      expression: expression
      expression_column: expression_column
      elements: elements
      pairs: pairs
      panel: panel
      recipe: recipe
    out: [out]
  genes:
    run: ../tools/genes.cwl
    in:
      annotation: annotation
      expression: expression
      expression_column: expression_column
      tracks: tracks
      model: plan/out
    out: [out]
  candidates:
    run: ../tools/elements.cwl
    in: {tracks: tracks, regions: elements, genes: genes/out, blocklist: blocklist, model: plan/out}
    out: [out]
  element_signal:
    run: ../tools/extract.cwl
    in: {regions: candidates/out, tracks: tracks, model: plan/out, out_name: {default: elements.tsv}}
    out: [out]
  promoter_signal:
    run: ../tools/extract.cwl
    in: {regions: genes/out, tracks: tracks, model: plan/out, span: {default: promoter}, out_name: {default: genes.tsv}}
    out: [out]
  pair_up:
    run: ../tools/pairs.cwl
    in:
      elements: element_signal/out
      genes: promoter_signal/out
      pairs: pairs
      model: plan/out
    out: [out]
  label:
    run: ../tools/label.cwl
    in:
      pairs: pair_up/out
      loops: loops
      crispr: crispr
      drop_untested: {default: true}
      genes: genes/out
      model: plan/out
      baits: baits
      tested: tested
      range_from_loops: range_from_loops
    out: [out]
  features:
    run: ../tools/features.cwl
    in:
      pairs: label/out
      elements: element_signal/out
      genes: promoter_signal/out
      tracks: tracks
      panel: panel
      model: plan/out
      write_recipe: {default: true}
    out: [out, out_recipe]
  sample:
    run: ../tools/sample.cwl
    in:
      pairs: features/out
      elements: candidates/out
      genes: genes/out
      model: plan/out
      ratio: ratio
      seed: seed
      out_name: {default: training_pairs.parquet}
    out: [out]
  train:
    run: ../tools/train.cwl
    in:
      features: {source: [sample/out], linkMerge: merge_nested}
      testable: {source: [features/out], linkMerge: merge_nested}
      model: features/out_recipe
      folds: folds
      recall: recall
      trained_on: trained_on
      seed: seed
      write_scores: {default: true}
      write_importances: importances
    out: [out, out_scores, out_importances]
  validate:
    run: ../tools/validate.cwl
    in: {scores: train/out_scores, model: train/out, seed: seed, write_curves: {default: true}}
    out: [out, out_curves]
  write_report:
    run: ../tools/report.cwl
    in:
      model: train/out
      scores: train/out_scores
      elements: element_signal/out
      genes: promoter_signal/out
      tables: {source: [validate/out, validate/out_curves], linkMerge: merge_nested}
    out: [out]
