# Written by `make generate` from cwl/workflows/compare.cwl.
- doc: Two cell types with their elements and genes, and gene sets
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
    Elements of each cell type:
      class: Collection
      collection_type: list
      elements:
      - identifier: 'cell01: cell01.elements.tsv'
        class: File
        path: ../test-data/cell01.elements.tsv
      - identifier: 'cell02: cell02.elements.tsv'
        class: File
        path: ../test-data/cell02.elements.tsv
    Genes of each cell type:
      class: Collection
      collection_type: list
      elements:
      - identifier: 'cell01: cell01.genes.tsv'
        class: File
        path: ../test-data/cell01.genes.tsv
      - identifier: 'cell02: cell02.genes.tsv'
        class: File
        path: ../test-data/cell02.genes.tsv
    Gene sets:
      class: File
      path: ../test-data/gene_sets.gmt
  outputs:
    report:
      asserts:
      - that: has_text
        text: <html
      - that: has_text
        text: cell02
    classes:
      asserts:
      - that: has_text
        text: cell01
      - that: has_text
        text: cell02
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
      - that: has_text
        text: cell01
      - that: has_text
        text: cell02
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
