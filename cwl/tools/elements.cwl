#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/elements.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal elements
doc: Make candidate elements from tracks, from the states of a segmentation, or as tiles. Of several tracks, accessibility
  places the elements, else H3K27ac. The peaks of all its files are merged. If it has only reads or coverage, peaks
  are called from them first. A consensus keeps the stretches that lie in a peak in enough of the assays; marks
  of silenced chromatin and of gene bodies have no vote. The rule for summits takes 500 bases around the strongest,
  and around each TSS of the genes.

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

baseCommand: distal-elements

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
  regions:
    type: File?
    label: Your own elements
    doc: Used as they are, unless an option below says more.
    inputBinding:
      prefix: --regions
  segmentation:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --segmentation
    label: Segmentations
    doc: BED with the state in column 4.
    inputBinding: {}
  states:
    type:
    - 'null'
    - type: array
      items: string
      inputBinding:
        prefix: --states=
        separate: false
    label: Enhancer states of the segmentations
    inputBinding: {}
  chrom_sizes:
    type: File?
    label: Chromosome sizes
    doc: Cut the genome into tiles.
    inputBinding:
      prefix: --chrom-sizes
  tile_size:
    type: long?
    label: Tile size
    doc: 5,000 by default.
    inputBinding:
      prefix: --tile-size=
      separate: false
  genes:
    type: File?
    label: Genes table
    doc: From `distal genes`.
    inputBinding:
      prefix: --genes
  blocklist:
    type: File?
    label: Blocklist
    doc: Elements that touch it go.
    inputBinding:
      prefix: --blocklist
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
  source:
    type:
    - 'null'
    - type: enum
      symbols:
      - peaks
      - consensus
      - summits
    label: Rule for tracks
    doc: Merged peaks by default; where assays agree, as in EAGLE; or around summits and promoters, as in ABC.
    inputBinding:
      prefix: --source=
      separate: false
  consensus_share:
    type: double?
    label: Share of assays that must agree
    doc: 0.5 by default.
    inputBinding:
      prefix: --consensus-share=
      separate: false
  summits:
    type: long?
    label: Strongest summits to keep
    doc: 150,000 by default.
    inputBinding:
      prefix: --summits=
      separate: false
  widen_to:
    type: long?
    label: Widen to
    doc: Grow shorter peaks to this before merging.
    inputBinding:
      prefix: --widen-to=
      separate: false
  cut_to:
    type: long?
    label: Cut to
    doc: Cut longer merged peaks into equal pieces of at most this.
    inputBinding:
      prefix: --cut-to=
      separate: false
  min_length:
    type: long?
    label: Least length
    inputBinding:
      prefix: --min-length=
      separate: false
  tss_distance:
    type: long?
    label: Least distance from every TSS
    doc: Needs the genes.
    inputBinding:
      prefix: --tss-distance=
      separate: false
  out_name:
    type: string
    default: elements.tsv
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Elements
    outputBinding:
      glob: $(inputs.out_name)
