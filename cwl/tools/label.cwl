#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/label.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal label
doc: Label pairs by measured interactions. A pair is positive if its element lies on one anchor of a loop and its
  promoter on the other, if silencing the element lowered the gene, or if the element holds an eQTL of the gene.
  A pair that the assay could not have found has no label. Without measurements, the table's own labels are kept.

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

baseCommand: distal-label

inputs:
  pairs:
    type: File
    label: Pairs
    doc: From `distal pairs`.
    inputBinding:
      prefix: --pairs
  loops:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --loops
    label: Loops
    doc: BEDPE, HiCCUPS, ibed or FitHiChIP.
    inputBinding: {}
  crispr:
    type: File?
    label: CRISPR screen
    doc: In the layout of the ENCODE benchmark.
    inputBinding:
      prefix: --crispr
  eqtls:
    type: File?
    label: eQTLs
    doc: Variant-gene pairs, as GTEx writes them.
    inputBinding:
      prefix: --eqtls
  genes:
    type: File?
    label: Genes table
    doc: From `distal genes`.
    inputBinding:
      prefix: --genes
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
  baits:
    type: File?
    label: Baits
    doc: A testable pair has an end on one.
    inputBinding:
      prefix: --baits
  tested:
    type: File?
    label: Tested regions
    doc: A testable pair has both ends in them.
    inputBinding:
      prefix: --tested
  min_distance:
    type: long?
    label: Least distance that the assay sees
    inputBinding:
      prefix: --min-distance=
      separate: false
  max_distance:
    type: long?
    label: Greatest distance that the assay sees
    inputBinding:
      prefix: --max-distance=
      separate: false
  range_from_loops:
    type: boolean?
    label: Take those distances from the shortest and longest loop
    inputBinding:
      prefix: --range-from-loops
  slop:
    type: long
    default: 0
    label: Widen anchors by
    doc: Bases on each side.
    inputBinding:
      prefix: --slop=
      separate: false
  drop_untested:
    type: boolean?
    label: Leave out the pairs without a label
    inputBinding:
      prefix: --drop-untested
  out_name:
    type: string
    default: labelled.parquet
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Labelled pairs
    outputBinding:
      glob: $(inputs.out_name)
