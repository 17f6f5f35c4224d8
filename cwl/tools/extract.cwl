#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/extract.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal extract
doc: 'Measure tracks over regions: one column per track. With a model, only the tracks that it reads are measured.'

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

baseCommand: distal-extract

arguments:
- prefix: --threads
  valueFrom: $(runtime.cores)

inputs:
  regions:
    type: File
    label: Regions
    doc: BED, or a table of elements or genes.
    inputBinding:
      prefix: --regions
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
  span:
    type:
      type: enum
      symbols:
      - region
      - promoter
    default: region
    label: What to measure
    doc: The region itself, or a genes table's promoter.
    inputBinding:
      prefix: --span=
      separate: false
  statistic:
    type:
    - 'null'
    - type: enum
      symbols:
      - auto
      - presence
      - max
      - mean
      - sum
      - count
    label: Statistic
    doc: By default (auto) the maximum of peaks, the mean of coverage, and the count of reads.
    inputBinding:
      prefix: --statistic=
      separate: false
  peak_value:
    type:
    - 'null'
    - type: enum
      symbols:
      - signal
      - significance
    label: A peak's value
    doc: Its signal by default. RIPPLE takes the q or p value.
    inputBinding:
      prefix: --peak-value=
      separate: false
  replicates:
    type:
    - 'null'
    - type: enum
      symbols:
      - mean
      - max
      - sum
    label: Replicates
    doc: By default they are brought to one scale and averaged.
    inputBinding:
      prefix: --replicates=
      separate: false
  out_name:
    type: string
    default: signal.tsv
    label: Name of the file `out`; the suffix (.tsv, .tsv.gz, .parquet) sets the format
    inputBinding:
      prefix: --out=
      separate: false

outputs:
  out:
    type: File
    label: Regions with signal
    outputBinding:
      glob: $(inputs.out_name)
