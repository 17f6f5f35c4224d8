#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/validate.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal validate
doc: Judge scores, ours or anyone's, against measurements, beside the distance baseline. The table's own labels
  and a CRISPR screen give accuracy. Loops, eQTLs and tracks give the enrichment of the links, and a contact map
  the counts of the best against the worst tenth. Each comes with a distance-matched control.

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

baseCommand: distal-validate

arguments:
- prefix: --threads
  valueFrom: $(runtime.cores)

inputs:
  scores:
    type: File
    label: Scores
    doc: Ours, or ABC's, ENCODE-rE2G's, EAGLE's or RIPPLE's.
    inputBinding:
      prefix: --scores
  rivals:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --rivals=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Rival maps
    doc: To set beside the scores.
    inputBinding: {}
  crispr:
    type: File?
    label: CRISPR screen
    doc: As in the field's benchmark.
    inputBinding:
      prefix: --crispr
  loops:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --loops
    label: Loops
    doc: BEDPE, HiCCUPS, ibed or FitHiChIP; each is one test.
    inputBinding: {}
  eqtls:
    type:
    - 'null'
    - type: array
      items: File
      inputBinding:
        prefix: --eqtls
    label: eQTLs
    doc: GTEx pairs; each is one test.
    inputBinding: {}
  contacts:
    type: File?
    label: Contact map
    doc: .hic, .cool, .mcool, or BEDPE with a value.
    inputBinding:
      prefix: --contacts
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
    label: Model that made the scores
    doc: For its threshold, promoters and tracks.
    inputBinding:
      prefix: --model=
      separate: false
  threshold:
    type: double?
    label: Threshold
    doc: The least score of a link; the model's by default.
    inputBinding:
      prefix: --threshold=
      separate: false
  columns:
    type:
    - 'null'
    - type: array
      items: string
      inputBinding:
        prefix: --columns=
        separate: false
    label: Score columns
    doc: The first is tested against the others.
    inputBinding: {}
  rival_thresholds:
    type:
    - 'null'
    - type: array
      items: double
      inputBinding:
        prefix: --rival-thresholds=
        separate: false
    label: The rivals' thresholds
    doc: One each. By default every row is a link.
    inputBinding: {}
  combine:
    type:
    - 'null'
    - type: enum
      symbols:
      - mean
      - max
      - sum
    label: Several elements in a tested one
    doc: By default ABC's sum, rE2G's mean, else the max.
    inputBinding:
      prefix: --combine=
      separate: false
  baits:
    type: File?
    label: Baits
    doc: A loop could be found if an end is on one.
    inputBinding:
      prefix: --baits
  tested:
    type: File?
    label: Tested regions
    doc: Or if both ends are in them.
    inputBinding:
      prefix: --tested
  any_distance:
    type: boolean?
    label: Count pairs that are shorter or longer than every loop
    inputBinding:
      prefix: --any-distance
  slop:
    type: long
    default: 0
    label: Widen anchors by
    doc: Bases on each side.
    inputBinding:
      prefix: --slop=
      separate: false
  resolution:
    type: long?
    label: Contact bins
    doc: By default the finest of 5 kb or more.
    inputBinding:
      prefix: --resolution=
      separate: false
  contacts_contig:
    type: string?
    label: Contig of the contacts
    doc: For a list of two positions and a value.
    inputBinding:
      prefix: --contacts-contig=
      separate: false
  rounds:
    type: long
    default: 1000
    label: Bootstrap rounds
    inputBinding:
      prefix: --rounds=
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
    default: metrics.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_curves:
    type: boolean?
    label: 'Also write: Curves'
    inputBinding:
      prefix: --out-curves=curves.tsv

outputs:
  out:
    type: File
    label: Figures
    outputBinding:
      glob: $(inputs.out_name)
  out_curves:
    type: File?
    label: Curves
    outputBinding:
      glob: curves.tsv
