# Written by `make generate` from predict.cwl.
name: Sample
type: record
doc: A cell type and its own files.

fields:
  name:
    type: string
  tracks:
    type: types.yml#NamedFile[]?
    label: Tracks
    doc: Peaks, bigWig, bedGraph or reads, each named after its assay. Files with one name are replicates.
  expression:
    type: File[]?
    label: Expression
    doc: TPM, FPKM or counts. Several files are replicates.
  expression_column:
    type: string?
    label: Expression column
    doc: The sample to use, if the file has several.
  contacts:
    type: File?
    label: Contact map
    doc: 'For the abc model: .hic, .cool, .mcool, or BEDPE with a value.'
