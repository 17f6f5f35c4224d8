# Written by `make generate` from cwl/workflows/ensembles.cwl.
- doc: The inputs of the tools' examples
  job:
    Labelled features:
      class: Collection
      collection_type: list
      elements:
      - identifier: features.tsv
        class: File
        path: ../test-data/features.tsv
      - identifier: features.tsv 2
        class: File
        path: ../test-data/features.tsv
      - identifier: features.tsv 3
        class: File
        path: ../test-data/features.tsv
  outputs:
    comparison:
      asserts:
      - that: has_size
        min: 1
    pooled_model:
      asserts:
      - that: has_size
        min: 1
