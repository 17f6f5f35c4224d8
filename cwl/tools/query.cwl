#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/query.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal query
doc: Look up the links of genes, regions or variants, in one or many cell types. What has no link stays in the answer,
  with the reason. Positions count from 1, except in BED, and must be of the links' assembly. If nothing is asked,
  the answer is only a header.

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

baseCommand: distal-query

inputs:
  gene_names:
    type: string?
    label: Genes of interest
    doc: Ids or symbols, apart by commas or blanks.
    inputBinding:
      prefix: --gene-names=
      separate: false
  gene_list:
    type: File?
    label: File of genes of interest
    doc: Ids or symbols.
    inputBinding:
      prefix: --gene-list
  loci:
    type: string?
    label: Positions or regions
    doc: Such as chr8:128413305 or chr8:128400000-128420000, from 1.
    inputBinding:
      prefix: --loci=
      separate: false
  variants:
    type: File?
    label: Variants or regions
    doc: 'VCF, BED, a list of chr:pos, or credible sets: chrom, pos, pip.'
    inputBinding:
      prefix: --variants
  background:
    type: File?
    label: Background variants
    doc: For each cell type's enrichment.
    inputBinding:
      prefix: --background
  links:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --links=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Links of each cell type
    doc: From Distal, ABC, ENCODE-rE2G, EAGLE or RIPPLE. A file without a name takes that of its file or folder.
    inputBinding: {}
  elements:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --elements=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Elements of each cell type
    doc: 'All its elements, linked or not: elements.tsv of `distal run`, or BED.'
    inputBinding: {}
  genes:
    type: File?
    label: Genes table
    doc: For nearest genes, promoters and unknown names.
    inputBinding:
      prefix: --genes
  scores:
    type: File?
    label: Scores of one cell type
    doc: They tell why a gene has no link, and can replace links.
    inputBinding:
      prefix: --scores
  model:
    type:
    - 'null'
    - string
    - File
    label: Model to take the threshold from
    doc: For scores without links.
    inputBinding:
      prefix: --model=
      separate: false
  threshold:
    type: double?
    label: Least score of a link
    doc: By default every row of the links counts.
    inputBinding:
      prefix: --threshold=
      separate: false
  score_column:
    type: string?
    label: Score column
    doc: If it has no usual heading.
    inputBinding:
      prefix: --score-column=
      separate: false
  chrom_sizes:
    type: File?
    label: Contig lengths of the links' assembly
    doc: To check the variants against.
    inputBinding:
      prefix: --chrom-sizes
  out_name:
    type: string
    default: query.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_ranking:
    type: boolean?
    label: 'Also write: Genes of credible sets'
    inputBinding:
      prefix: --out-ranking=credible_genes.tsv
  write_enrichment:
    type: boolean?
    label: 'Also write: Enrichment of the variants'
    inputBinding:
      prefix: --out-enrichment=variant_enrichment.tsv

outputs:
  out:
    type: File
    label: Answers
    outputBinding:
      glob: $(inputs.out_name)
  out_ranking:
    type: File?
    label: Genes of credible sets
    outputBinding:
      glob: credible_genes.tsv
  out_enrichment:
    type: File?
    label: Enrichment of the variants
    outputBinding:
      glob: variant_enrichment.tsv
