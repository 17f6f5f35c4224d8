#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/fragments.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal fragments
doc: Keep the single-cell fragments of one cluster. The result is an ATAC track like any other, and gives that cluster's
  map.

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

baseCommand: distal-fragments

inputs:
  fragments:
    type: File
    label: Fragments
    doc: Single-cell, with the barcode in column 4.
    inputBinding:
      prefix: --fragments
  clusters:
    type: File
    label: Clusters
    doc: A table of barcode and cluster.
    inputBinding:
      prefix: --clusters
  cluster:
    type: string
    label: Cluster to keep
    inputBinding:
      prefix: --cluster=
      separate: false
  out_name:
    type: string
    default: fragments.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: The cluster's fragments
    outputBinding:
      glob: $(inputs.out_name)
