#!/usr/bin/env cwl-runner
# Written by `make generate` from predict.cwl.
cwlVersion: v1.2
class: Workflow
label: 'Distal: predict links in many samples'
doc: A map for each sample, on one set of elements and with one form of the model, so that the maps compare.

requirements:
  ScatterFeatureRequirement: {}
  StepInputExpressionRequirement: {}
  SubworkflowFeatureRequirement: {}
  SchemaDefRequirement:
    types:
    - $import: types.yml
    - $import: sample.yml

inputs:
  samples:
    type: sample.yml#Sample[]
    label: Samples
  annotation:
    type: File
    label: Gene annotation
    doc: GTF, GFF3, BED or a table.
  model:
    type:
    - string
    - File
    default: regulation
    label: Model
    doc: A shipped model's name or a model file.
  panel:
    type: File?
    label: Panel
    doc: From `distal panel`, for EAGLE's correlations.
  elements:
    type: File?
    label: Your own elements
    doc: By default they come from accessibility or H3K27ac.
  blocklist:
    type: File?
    label: Blocklist
    doc: Elements that touch it are left out.
  gene_list:
    type: File?
    label: File of genes of interest
  gene_names:
    type: string?
    label: Genes of interest
    doc: Ids or symbols, apart by commas or blanks.
  pairs:
    type: File?
    label: Your own pairs
    doc: Score these rows instead of all pairs.
  threshold:
    type: double?
    label: Threshold
    doc: The least score of a link; the model's by default.
  explain:
    type: long
    default: 0
    label: Reasons per link
    doc: Name this many features that moved each link's score most.
  title:
    type: string?
    label: Title of the report
  write_pdf:
    type: boolean
    default: false
    label: Also write the report's summary as PDF

outputs:
  maps:
    type: Directory[]
    label: A folder for each sample, with the outputs of the predict workflow
    outputSource: map/maps
  links:
    type: Any[]
    label: The links in those folders
    doc: A NamedFile for each sample.
    outputSource: map/links

steps:
  plan:
    run: ../tools/plan.cwl
    scatter: sample
    in:
      sample: samples
      tracks:
        valueFrom: $(inputs.sample.tracks)
      annotation: annotation
      expression:
        valueFrom: $(inputs.sample.expression)
      expression_column:
        valueFrom: $(inputs.sample.expression_column)
      elements: elements
      pairs: pairs
      panel: panel
      contacts:
        valueFrom: $(inputs.sample.contacts)
      gene_list: gene_list
      gene_names: gene_names
      model: model
      out_name:
        default: model_used.json
    out:
    - out
  genes:
    run: ../tools/genes.cwl
    in:
      annotation: annotation
      model: model
    out:
    - out
  candidates:
    run: ../tools/elements.cwl
    scatter: sample
    in:
      sample: samples
      tracks:
        valueFrom: $(inputs.sample.tracks)
      regions: elements
      genes: genes/out
      blocklist: blocklist
      model: model
    out:
    - out
  pool:
    run: ../tools/pool.cwl
    in:
      elements: candidates/out
      plans: plan/out
      model: model
      write_model:
        default: true
    out:
    - out
    - out_model
  map:
    run: separate_samples.cwl
    in:
      samples: samples
      annotation: annotation
      model: pool/out_model
      panel: panel
      elements: pool/out
      gene_list: gene_list
      gene_names: gene_names
      pairs: pairs
      threshold: threshold
      explain: explain
      title: title
      write_pdf: write_pdf
    out:
    - maps
    - links
