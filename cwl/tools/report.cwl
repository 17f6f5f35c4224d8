#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/report.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal report
doc: 'Write one self-contained HTML page about links, a model, or a comparison of cell types. Give any of the inputs,
  and the page has a part for each: a summary in plain words, a locus view, a table of links, figures, and methods.
  The PDF has all but the locus view and the table of links.'

requirements:
  SchemaDefRequirement:
    types:
    - $import: ../workflows/types.yml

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

baseCommand: distal-report

inputs:
  links:
    type: File?
    label: Links
    doc: Ours, or ABC's, ENCODE-rE2G's, EAGLE's or RIPPLE's.
    inputBinding:
      prefix: --links
  model:
    type:
    - 'null'
    - string
    - File
    label: Model
    doc: The run's model file, which records its inputs.
    inputBinding:
      prefix: --model=
      separate: false
  scores:
    type: File?
    label: Scores of all pairs
    doc: For their distribution.
    inputBinding:
      prefix: --scores
  elements:
    type: File?
    label: Elements
    doc: With a column per track, from `distal extract`.
    inputBinding:
      prefix: --elements
  genes:
    type: File?
    label: Genes table
    doc: From `distal genes`, or with promoter signal.
    inputBinding:
      prefix: --genes
  measured:
    type: File?
    label: Measured pairs
    doc: A CRISPR screen or labelled pairs, for the locus view.
    inputBinding:
      prefix: --measured
  tables:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --tables
    label: Tables to draw
    doc: From `validate`, `network` and `compare`.
    inputBinding: {}
  maps:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --map=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Links of several cell types
    doc: In place of one file of links.
    inputBinding: {}
  map_genes:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --places=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Genes of those cell types
    doc: Their genes tables, which say where the genes lie.
    inputBinding: {}
  threshold:
    type: double?
    label: Threshold
    doc: The least score of a link, if not the model's. Lower rows are left out.
    inputBinding:
      prefix: --threshold=
      separate: false
  title:
    type: string?
    label: Title
    inputBinding:
      prefix: --title=
      separate: false
  locus:
    type: string?
    label: Locus to open on
    doc: A gene, or chr:start-end.
    inputBinding:
      prefix: --locus=
      separate: false
  score_column:
    type: string?
    label: Score column of the links
    inputBinding:
      prefix: --score-column=
      separate: false
  out_name:
    type: string
    default: report.html
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_pdf:
    type: boolean?
    label: 'Also write: Report as PDF'
    inputBinding:
      prefix: --out-pdf=report.pdf

outputs:
  out:
    type: File
    label: Report
    outputBinding:
      glob: $(inputs.out_name)
  out_pdf:
    type: File?
    label: Report as PDF
    outputBinding:
      glob: report.pdf
