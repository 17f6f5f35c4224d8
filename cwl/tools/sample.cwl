#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/sample.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal sample
doc: Keep the positive pairs, and draw negatives to match them. Matched for expression, a negative's gene is expressed
  (1 RPKM or more) if its positive's is. A pair is active if its gene has any expression and, where the elements
  are given, it overlaps one that has signal.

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

baseCommand: distal-sample

inputs:
  pairs:
    type: File
    label: Labelled pairs
    doc: From `distal label`, with or without features.
    inputBinding:
      prefix: --pairs
  elements:
    type: File?
    label: Elements
    doc: To tell which are active.
    inputBinding:
      prefix: --elements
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
  ratio:
    type: double?
    label: Negatives per positive
    doc: 1 by default; 0 keeps all.
    inputBinding:
      prefix: --ratio=
      separate: false
  match:
    type:
    - 'null'
    - type: enum
      symbols:
      - distance
      - distance_and_expression
      - random
    label: Match negatives by
    doc: Distance by default. Expression needs the genes.
    inputBinding:
      prefix: --match=
      separate: false
  among:
    type:
    - 'null'
    - type: enum
      symbols:
      - all
      - active
    label: Pairs to draw from
    doc: All by default. EAGLE takes active enhancers with expressed genes.
    inputBinding:
      prefix: --among=
      separate: false
  bin_size:
    type: long?
    label: Distance bin
    doc: 10,000 bases by default.
    inputBinding:
      prefix: --bin-size=
      separate: false
  seed:
    type: long
    default: 0
    label: Random seed
    inputBinding:
      prefix: --seed=
      separate: false
  out_name:
    type: string
    default: sampled.parquet
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Training pairs
    outputBinding:
      glob: $(inputs.out_name)
