#!/usr/bin/env cwl-runner
# Written by `make generate` from predict.cwl.
cwlVersion: v1.2
class: Workflow
label: 'Distal: predict links in many samples, each on its own'
doc: A map for each sample, with its own elements and the form of the model that uses most of its tracks.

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
    outputSource: gather/folder
  links:
    type: Any[]
    label: The links in those folders
    doc: A NamedFile for each sample.
    outputSource: gather/named_links

steps:
  predict:
    run: predict.cwl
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
      model: model
      panel: panel
      contacts:
        valueFrom: $(inputs.sample.contacts)
      elements: elements
      blocklist: blocklist
      gene_list: gene_list
      gene_names: gene_names
      pairs: pairs
      threshold: threshold
      explain: explain
      title: title
      write_pdf: write_pdf
    out:
    - report
    - report_pdf
    - links
    - links_bedpe
    - links_interact
    - gene_answers
    - scores
    - element_table
    - gene_table
    - model_used
  gather:
    run:
      class: CommandLineTool
      doc: Put one sample's files into a folder of its name.
      hints:
        ResourceRequirement:
          coresMin: 1
          ramMin: 128
      baseCommand:
      - sh
      - -c
      - mkdir -- "$0" && for file; do ln -L -- "$file" "$0" 2>/dev/null || cp -- "$file" "$0" || exit; done
      inputs:
        name:
          type: string
          inputBinding:
            position: 1
        report:
          type: File
          inputBinding:
            position: 2
        report_pdf:
          type: File?
          inputBinding:
            position: 2
        links:
          type: File
          inputBinding:
            position: 2
        links_bedpe:
          type: File?
          inputBinding:
            position: 2
        links_interact:
          type: File?
          inputBinding:
            position: 2
        gene_answers:
          type: File
          inputBinding:
            position: 2
        scores:
          type: File
          inputBinding:
            position: 2
        element_table:
          type: File
          inputBinding:
            position: 2
        gene_table:
          type: File
          inputBinding:
            position: 2
        model_used:
          type: File
          inputBinding:
            position: 2
      outputs:
        folder:
          type: Directory
          outputBinding:
            glob: '*'
            loadListing: shallow_listing
        named_links:
          type:
            type: record
            fields:
              name:
                type: string
                outputBinding:
                  outputEval: $(inputs.name)
              file:
                type: File
                outputBinding:
                  glob: '*/$(inputs.links.basename)'
    scatter:
    - name
    - report
    - report_pdf
    - links
    - links_bedpe
    - links_interact
    - gene_answers
    - scores
    - element_table
    - gene_table
    - model_used
    scatterMethod: dotproduct
    in:
      name:
        source: samples
        valueFrom: $(self.name)
      report: predict/report
      report_pdf: predict/report_pdf
      links: predict/links
      links_bedpe: predict/links_bedpe
      links_interact: predict/links_interact
      gene_answers: predict/gene_answers
      scores: predict/scores
      element_table: predict/element_table
      gene_table: predict/gene_table
      model_used: predict/model_used
    out:
    - folder
    - named_links
