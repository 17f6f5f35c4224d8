#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/features.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal features
doc: 'Compute the features of pairs: the named sets, or what a model needs. The sets regulation and contact read
  the tracks and the genes. The others take signal from the columns that `distal extract` added to the elements
  and genes, and measure in the tracks whatever those lack.'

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
    coresMax: 16
    ramMin: 2048

baseCommand: distal-features

arguments:
- prefix: --threads
  valueFrom: $(runtime.cores)

inputs:
  pairs:
    type: File
    label: Pairs
    doc: From `distal pairs`, or your own.
    inputBinding:
      prefix: --pairs
  elements:
    type: File?
    label: Elements
    doc: All of the genome's, best with signal from `distal extract`.
    inputBinding:
      prefix: --elements
  genes:
    type: File?
    label: Genes table
    doc: From `distal genes`.
    inputBinding:
      prefix: --genes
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
  model:
    type:
    - 'null'
    - string
    - File
    label: Model
    doc: Make exactly the features that it needs.
    inputBinding:
      prefix: --model=
      separate: false
  sets:
    type:
    - 'null'
    - type: array
      items: string
      inputBinding:
        prefix: --sets=
        separate: false
    label: Feature sets
    doc: 'Without a model; ripple by default. Any of: regulation, contact, ripple, eagle, abc.'
    inputBinding: {}
  encoding:
    type:
    - 'null'
    - type: enum
      symbols:
      - concat
      - product
    label: RIPPLE's encoding
    doc: Both ends (concat) by default.
    inputBinding:
      prefix: --encoding=
      separate: false
  values:
    type:
    - 'null'
    - type: enum
      symbols:
      - binary
      - continuous
    label: RIPPLE's values
    doc: Binary by default.
    inputBinding:
      prefix: --values=
      separate: false
  extras:
    type:
    - 'null'
    - type: enum
      symbols:
      - both
      - correlation
      - expression
      - none
    label: RIPPLE's extra features
    doc: Correlation by default, and expression if there is any.
    inputBinding:
      prefix: --extras=
      separate: false
  scale:
    type:
    - 'null'
    - type: enum
      symbols:
      - standard
      - raw
    label: EAGLE's scale
    doc: Standard by default, whatever the units; raw takes the values as given.
    inputBinding:
      prefix: --scale=
      separate: false
  out_name:
    type: string
    default: features.parquet
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false
  write_recipe:
    type: boolean?
    label: 'Also write: Recipe of these features'
    inputBinding:
      prefix: --out-recipe=recipe.json

outputs:
  out:
    type: File
    label: Features
    outputBinding:
      glob: $(inputs.out_name)
  out_recipe:
    type: File?
    label: Recipe of these features
    outputBinding:
      glob: recipe.json
