#!/usr/bin/env cwl-runner
cwlVersion: v1.2
class: Workflow
label: "Distal: predict enhancer-gene links"
doc: From a cell type's tracks and a gene annotation to a score for every element-gene pair, and the links among them.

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
  model: {type: [string, File], default: regulation, label: Model, doc: A shipped model's name or a model file.}
  panel: {type: File?, label: Panel, doc: "From `distal panel`, for EAGLE's correlations."}
  contacts: {type: File?, label: Contact map, doc: "For the abc model: .hic, .cool, .mcool, or BEDPE with a value."}
  elements: {type: File?, label: Your own elements, doc: By default they come from accessibility or H3K27ac.}
  blocklist: {type: File?, label: Blocklist, doc: Elements that touch it are left out.}
  gene_list: {type: File?, label: File of genes of interest}
  gene_names: {type: string?, label: Genes of interest, doc: "Ids or symbols, apart by commas or blanks."}
  pairs: {type: File?, label: Your own pairs, doc: Score these rows instead of all pairs.}
  threshold: {type: double?, label: Threshold, doc: The least score of a link; the model's by default.}
  explain:
    type: long
    default: 0
    label: Reasons per link
    doc: Name this many features that moved each link's score most.
  title: {type: string?, label: Title of the report}
  write_pdf: {type: boolean, default: false, label: Also write the report's summary as PDF}

outputs:
  report: {type: File, label: Report, outputSource: write_report/out}
  report_pdf: {type: File?, label: Summary as PDF, outputSource: write_report/out_pdf}
  links: {type: File, label: Links, outputSource: export/out}
  links_bedpe: {type: File?, label: Links as BEDPE, outputSource: export/out_bedpe}
  links_interact: {type: File?, label: Links as a UCSC interact track, outputSource: export/out_interact}
  gene_answers: {type: File, label: "Genes of interest: their links, or why they have none", outputSource: query/out}
  scores: {type: File, label: Scores of all pairs, outputSource: predict/out}
  element_table: {type: File, label: Elements with signal, outputSource: element_signal/out}
  gene_table: {type: File, label: Genes with promoter signal, outputSource: promoter_signal/out}
  model_used: {type: File, label: Model for this run, outputSource: plan/out}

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
      contacts: contacts
      gene_list: gene_list
      gene_names: gene_names
      model: model
      out_name: {default: model_used.json}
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
      gene_list: gene_list
      gene_names: gene_names
      model: plan/out
    out: [out]
  features:
    run: ../tools/features.cwl
    in:
      pairs: pair_up/out
      elements: element_signal/out
      genes: promoter_signal/out
      tracks: tracks
      panel: panel
      contacts: contacts
      model: plan/out
    out: [out]
  predict:
    run: ../tools/predict.cwl
    in: {features: features/out, model: {source: [plan/out], linkMerge: merge_nested}, explain: explain}
    out: [out]
  export:
    run: ../tools/export.cwl
    in:
      scores: predict/out
      model: plan/out
      threshold: threshold
      write_bedpe: {default: true}
      write_interact: {default: true}
    out: [out, out_bedpe, out_interact]
  query:
    run: ../tools/query.cwl
    in:
      gene_list: gene_list
      gene_names: gene_names
      scores: predict/out
      genes: promoter_signal/out
      model: plan/out
      threshold: threshold
      out_name: {default: genes_of_interest.tsv}
    out: [out]
  write_report:
    run: ../tools/report.cwl
    in:
      links: export/out
      scores: predict/out
      elements: element_signal/out
      genes: promoter_signal/out
      model: plan/out
      threshold: threshold
      title: title
      write_pdf: write_pdf
    out: [out, out_pdf]
