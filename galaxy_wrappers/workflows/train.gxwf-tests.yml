# Written by `make generate` from cwl/workflows/train.cwl.
- doc: Peaks and loops
  job:
    Tracks:
      class: Collection
      collection_type: list
      elements:
      - identifier: 'DNase: DNase.narrowPeak'
        class: File
        path: ../test-data/DNase.narrowPeak
      - identifier: 'CTCF: CTCF.narrowPeak'
        class: File
        path: ../test-data/CTCF.narrowPeak
      - identifier: 'H3K27ac: H3K27ac.broadPeak'
        class: File
        path: ../test-data/H3K27ac.broadPeak
    Gene annotation:
      class: File
      path: ../test-data/annotation.gtf
    Expression:
      class: File
      path: ../test-data/expression.tsv
    Measured loops:
      class: File
      path: ../test-data/loops.bedpe
    Folds by chromosome: 2
  outputs:
    report:
      asserts:
      - that: has_size
        min: 1
    model:
      asserts:
      - that: has_text
        text: distal-model
      - that: has_text
        text: trees
    held_out_scores:
      asserts:
      - that: has_text
        text: fold
      - that: has_text
        text: score
    training_features:
      asserts:
      - that: has_size
        min: 1
    validation:
      asserts:
      - that: has_size
        min: 1
    curves:
      asserts:
      - that: has_size
        min: 1
