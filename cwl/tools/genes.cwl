#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/genes.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal genes
doc: Turn an annotation into one row per gene, with its TSS, promoter and expression. Expression is joined by id,
  symbol or transcript. Of a gene's transcripts, the tracks choose the one whose promoter is most active.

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

baseCommand: distal-genes

inputs:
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
  model:
    type:
    - 'null'
    - string
    - File
    label: Model to take the settings from
    doc: Usually from `distal plan`. Options win over it.
    inputBinding:
      prefix: --model=
      separate: false
  tss:
    type:
    - 'null'
    - type: enum
      symbols:
      - outermost
      - in_use
    label: Which TSS
    doc: With accessibility or H3K27ac among the tracks, the one in use by default.
    inputBinding:
      prefix: --tss=
      separate: false
  upstream:
    type: long?
    label: Promoter bases upstream
    doc: 2,500 by default; EAGLE has 5,000.
    inputBinding:
      prefix: --upstream=
      separate: false
  downstream:
    type: long?
    label: Promoter bases downstream
    doc: 2,500 by default; EAGLE has 500.
    inputBinding:
      prefix: --downstream=
      separate: false
  gene_types:
    type:
    - 'null'
    - type: enum
      symbols:
      - coding_and_lncrna
      - coding
      - all
    label: Gene types
    doc: Protein-coding and long non-coding genes by default.
    inputBinding:
      prefix: --gene-types=
      separate: false
  out_name:
    type: string
    default: genes.tsv
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Genes
    outputBinding:
      glob: $(inputs.out_name)
