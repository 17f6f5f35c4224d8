#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/panel.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal panel
doc: Gather many cell types' activity and expression for EAGLE's correlations. The correlations need 10 samples
  or more. The cell type that you score need not be among them, and its elements need not be the panel's.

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
    ramMin: 4096

baseCommand: distal-panel

arguments:
- prefix: --threads
  valueFrom: $(runtime.cores)

inputs:
  samples:
    type:
      type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --sample=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Samples
    doc: Each cell type's accessibility or H3K27ac, named like its expression. Files with one name are replicates.
    inputBinding: {}
  annotation:
    type: File
    label: Gene annotation
    doc: GTF, GFF3, BED or a table.
    inputBinding:
      prefix: --annotation
  expression:
    type: File?
    label: Expression
    doc: A matrix with a column per sample.
    inputBinding:
      prefix: --expression
  genes:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --genes=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Genes of each sample
    doc: From `distal genes` with its expression, for samples that are in no matrix.
    inputBinding: {}
  elements:
    type: File?
    label: Your own elements
    doc: By default the merged peaks of all samples.
    inputBinding:
      prefix: --elements
  out_name:
    type: string
    default: panel.parquet
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Panel
    outputBinding:
      glob: $(inputs.out_name)
