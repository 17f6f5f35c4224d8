#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/plan.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal plan
doc: Choose the form of a model that fits the inputs, and check that they agree. It writes the model file from which
  the other steps take their settings, with a record of the inputs.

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

baseCommand: distal-plan

inputs:
  tracks:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --track=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Tracks
    doc: Peaks, bigWig, bedGraph or reads, each named after its assay. Files with one name are replicates.
    inputBinding: {}
  annotation:
    type: File
    label: Gene annotation
    doc: GTF, GFF3, BED or a table.
    inputBinding:
      prefix: --annotation
  expression:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --expression
    label: Expression
    doc: TPM, FPKM or counts, by gene or transcript. Several files are replicates.
    inputBinding: {}
  expression_column:
    type: string?
    label: Expression column
    doc: The sample to use, if the file has several.
    inputBinding:
      prefix: --expression-column=
      separate: false
  elements:
    type: File?
    label: Your own elements
    doc: BED or a table.
    inputBinding:
      prefix: --elements
  pairs:
    type: File?
    label: Your own pairs
    doc: chrom start end gene_id tss.
    inputBinding:
      prefix: --pairs
  panel:
    type: File?
    label: Panel
    doc: From `distal panel`, for EAGLE's correlations.
    inputBinding:
      prefix: --panel
  contacts:
    type: File?
    label: Contact map
    doc: 'For the abc model: .hic, .cool, .mcool, or BEDPE with a value.'
    inputBinding:
      prefix: --contacts
  gene_list:
    type: File?
    label: File of genes of interest
    doc: Ids or symbols.
    inputBinding:
      prefix: --gene-list
  gene_names:
    type: string?
    label: Genes of interest
    doc: Ids or symbols, apart by commas or blanks.
    inputBinding:
      prefix: --gene-names=
      separate: false
  model:
    type:
    - string
    - File
    default: regulation
    label: Model
    doc: A shipped model or a model file.
    inputBinding:
      prefix: --model=
      separate: false
  recipe:
    type:
    - 'null'
    - type: enum
      symbols:
      - regulation
      - contact
      - ripple
      - eagle
    label: Recipe to train
    doc: Plan the training of a new model instead.
    inputBinding:
      prefix: --recipe=
      separate: false
  out_name:
    type: string
    default: plan.json
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Model for this run
    outputBinding:
      glob: $(inputs.out_name)
