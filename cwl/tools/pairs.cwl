#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/pairs.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal pairs
doc: List every element-gene pair within a distance, or check and complete your own pairs. The distance runs from
  the element's midpoint to the TSS.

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

baseCommand: distal-pairs

inputs:
  elements:
    type: File?
    label: Elements
    doc: From `distal elements`, or BED.
    inputBinding:
      prefix: --elements
  genes:
    type: File?
    label: Genes table
    doc: From `distal genes`.
    inputBinding:
      prefix: --genes
  pairs:
    type: File?
    label: Your own pairs
    doc: chrom start end gene_id tss. Every row is kept.
    inputBinding:
      prefix: --pairs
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
    - 'null'
    - string
    - File
    label: Model to take the settings from
    doc: Usually from `distal plan`. Options win over it.
    inputBinding:
      prefix: --model=
      separate: false
  max_distance:
    type: long?
    label: Greatest distance
    doc: 1,000,000 by default.
    inputBinding:
      prefix: --max-distance=
      separate: false
  keep:
    type:
    - 'null'
    - type: enum
      symbols:
      - all
      - with_signal
    label: Regions to pair
    doc: All by default. RIPPLE keeps those with signal in a column from `distal extract`.
    inputBinding:
      prefix: --keep=
      separate: false
  out_name:
    type: string
    default: pairs.parquet
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Pairs
    outputBinding:
      glob: $(inputs.out_name)
