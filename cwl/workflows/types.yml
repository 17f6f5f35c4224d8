name: NamedFile
type: record
doc: A file and what it is, such as the assay of a track. Files with one name are replicates.
fields:
  name: string
  file: File
