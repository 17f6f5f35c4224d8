# Written by `make generate` from cwl/workflows/predict.cwl.
- doc: 'A typical lab: two ATAC replicates as peaks and bigWigs, SEACR peaks, a salmon table, and a list of genes'
  job:
    Tracks:
      class: Collection
      collection_type: list
      elements:
      - identifier: 'ATAC: ATAC_rep1.narrowPeak'
        class: File
        path: ../test-data/ATAC_rep1.narrowPeak
      - identifier: 'ATAC: ATAC_rep1.bigWig'
        class: File
        path: ../test-data/ATAC_rep1.bigWig
      - identifier: 'ATAC: ATAC_rep2.narrowPeak'
        class: File
        path: ../test-data/ATAC_rep2.narrowPeak
      - identifier: 'ATAC: ATAC_rep2.bigWig'
        class: File
        path: ../test-data/ATAC_rep2.bigWig
      - identifier: 'H3K27ac: H3K27ac.seacr.bed'
        class: File
        path: ../test-data/H3K27ac.seacr.bed
    Gene annotation:
      class: File
      path: ../test-data/annotation.gtf
    Expression:
      class: File
      path: ../test-data/salmon.sf
    File of genes of interest:
      class: File
      path: ../test-data/gene_list.txt
  outputs:
    report:
      asserts:
      - that: has_text
        text: <html
    links:
      asserts:
      - that: has_text
        text: symbol
      - that: has_text
        text: score
      - that: has_text
        text: GENE
    links_bedpe:
      asserts:
      - that: has_text
        text: GENE
    links_interact:
      asserts:
      - that: has_text
        text: type=interact
    gene_answers:
      asserts:
      - that: has_size
        min: 1
    scores:
      asserts:
      - that: has_size
        min: 1
    element_table:
      asserts:
      - that: has_text
        text: ATAC
      - that: has_text
        text: H3K27ac
    gene_table:
      asserts:
      - that: has_text
        text: expression
    model_used:
      asserts:
      - that: has_size
        min: 1
