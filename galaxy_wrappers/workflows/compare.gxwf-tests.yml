# Written by `make generate` from cwl/workflows/compare.cwl.
- doc: The inputs of the tools' examples
  job:
    Links of each cell type:
      class: Collection
      collection_type: list
      elements:
      - identifier: 'cell01: cell01.links.tsv'
        class: File
        path: ../test-data/cell01.links.tsv
      - identifier: 'cell02: cell02.links.tsv'
        class: File
        path: ../test-data/cell02.links.tsv
  outputs:
    report:
      asserts:
      - that: has_size
        min: 1
    classes:
      asserts:
      - that: has_size
        min: 1
    compared_links:
      asserts:
      - that: has_size
        min: 1
    similarity:
      asserts:
      - that: has_size
        min: 1
    counts:
      asserts:
      - that: has_size
        min: 1
    f_scores:
      asserts:
      - that: has_size
        min: 1
    subnetworks:
      asserts:
      - that: has_size
        min: 1
    subnetwork_kinds:
      asserts:
      - that: has_size
        min: 1
    nodes:
      asserts:
      - that: has_size
        min: 1
    cluster_signal:
      asserts:
      - that: has_size
        min: 1
    cluster_links:
      asserts:
      - that: has_size
        min: 1
    track_enrichment:
      asserts:
      - that: has_size
        min: 1
    gene_set_enrichment:
      asserts:
      - that: has_size
        min: 1
    graph:
      asserts:
      - that: has_size
        min: 1
