#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/compare.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal compare
doc: 'Tell shared links from specific ones, in two to hundreds of cell types. Two links match if they have one gene
  and their elements overlap. With each cell type''s elements and genes, a specific link is classed by which of
  its ends are off in the other. Give the scores too if you have them: a threshold alone makes noise look specific.'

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

baseCommand: distal-compare

inputs:
  links:
    type:
      type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --links=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Links of each cell type
    doc: From Distal, ABC, ENCODE-rE2G, EAGLE or RIPPLE. A file without a name takes that of its file or folder.
    inputBinding: {}
  scores:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --scores=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Scores of each cell type
    doc: Of all its pairs. With them, a pair that falls just short of a link counts as shared.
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
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --genes=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Genes of each cell type
    doc: 'With tracks and expression: genes.tsv of `distal run`. One table for several gives only the genes'' places.'
    inputBinding: {}
  loops:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --loops=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Loops of each cell type
    doc: For the F-scores.
    inputBinding: {}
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
  margin:
    type: double
    default: 1.0
    label: Margin
    doc: The next best pairs that count as shared, per link. RIPPLE's is 1.
    inputBinding:
      prefix: --margin=
      separate: false
  out_name:
    type: string
    default: classes.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_links:
    type: boolean?
    label: 'Also write: Compared links'
    inputBinding:
      prefix: --out-links=compared_links.tsv
  write_similarity:
    type: boolean?
    label: 'Also write: Similarity'
    inputBinding:
      prefix: --out-similarity=similarity.tsv
  write_counts:
    type: boolean?
    label: 'Also write: Cell types per link'
    inputBinding:
      prefix: --out-counts=cell_type_counts.tsv
  write_f_scores:
    type: boolean?
    label: 'Also write: F-scores against loops'
    inputBinding:
      prefix: --out-f-scores=f_scores.tsv

outputs:
  out:
    type: File
    label: Classes of link
    outputBinding:
      glob: $(inputs.out_name)
  out_links:
    type: File?
    label: Compared links
    outputBinding:
      glob: compared_links.tsv
  out_similarity:
    type: File?
    label: Similarity
    outputBinding:
      glob: similarity.tsv
  out_counts:
    type: File?
    label: Cell types per link
    outputBinding:
      glob: cell_type_counts.tsv
  out_f_scores:
    type: File?
    label: F-scores against loops
    outputBinding:
      glob: f_scores.tsv
