# Written by `make generate` from cwl/workflows/compare.cwl.
class: GalaxyWorkflow
label: Distal compare
doc: From several cell types' links to their networks, their shared and specific links, and a report.
license: MIT
release: 0.1.0
creator:
- class: Organization
  name: The Distal project
inputs:
  Links of each cell type:
    doc: Two or more, from Distal or another predictor, each named after its cell type. Give a list collection.
      Each element's name counts, up to any colon.
    optional: false
    type: collection
    collection_type: list
    format:
    - tabular
    - parquet
    - tsv
    - csv
    position:
      left: 0
      top: 0
  Scores of each cell type:
    doc: With them, a pair that falls just short of a link counts as shared. Give a list collection. Each element's
      name counts, up to any colon.
    optional: true
    type: collection
    collection_type: list
    format:
    - tabular
    - parquet
    - tsv
    - csv
    position:
      left: 0
      top: 160
  Elements of each cell type:
    doc: With the genes, they give the clusters and tell why a link is specific. Give a list collection. Each element's
      name counts, up to any colon.
    optional: true
    type: collection
    collection_type: list
    format:
    - bed
    - encodepeak
    - interval
    - tabular
    - bedgraph
    - parquet
    - csv
    position:
      left: 0
      top: 320
  Genes of each cell type:
    doc: With their tracks and expression. Give a list collection. Each element's name counts, up to any colon.
    optional: true
    type: collection
    collection_type: list
    format:
    - tabular
    - parquet
    - tsv
    - csv
    position:
      left: 0
      top: 480
  Loops of each cell type:
    doc: For the F-scores of the classes. Give a list collection. Each element's name counts, up to any colon.
    optional: true
    type: collection
    collection_type: list
    format:
    - tabular
    - bed
    - interval
    - tsv
    - csv
    - txt
    position:
      left: 0
      top: 640
  Gene sets:
    doc: GMT, by symbol or id.
    optional: true
    type: data
    format:
    - tabular
    - txt
    position:
      left: 0
      top: 800
  Least score of a link:
    doc: By default every row of the links counts.
    optional: true
    type: float
    position:
      left: 0
      top: 960
  Clusters:
    doc: Of elements, and as many of promoters.
    optional: false
    default: 5
    type: int
    position:
      left: 0
      top: 1120
outputs:
  report:
    outputSource: summary/out
  classes:
    outputSource: compare/out
  compared_links:
    outputSource: compare/out_links
  similarity:
    outputSource: compare/out_similarity
  counts:
    outputSource: compare/out_counts
  f_scores:
    outputSource: compare/out_f_scores
  subnetworks:
    outputSource: network/out
  subnetwork_kinds:
    outputSource: network/out_kinds
  nodes:
    outputSource: network/out_nodes
  cluster_signal:
    outputSource: network/out_clusters
  cluster_links:
    outputSource: network/out_cluster_links
  track_enrichment:
    outputSource: network/out_tracks
  gene_set_enrichment:
    outputSource: network/out_gene_sets
  graph:
    outputSource: network/out_graph
steps:
  network:
    doc: Find subnetworks of links, cluster their ends, and test both for enrichment.
    tool_id: distal_network
    tool_version: 0.1.0+galaxy0
    state:
      links:
        collection:
          __class__: ConnectedValue
        way: collection
      elements:
        collection:
          __class__: ConnectedValue
        way: collection
      genes:
        collection:
          __class__: ConnectedValue
        way: collection
      gene_sets:
        __class__: ConnectedValue
      threshold:
        __class__: ConnectedValue
      advanced:
        score_column: null
        shifts: 200
        seed: 0
      clusters:
        __class__: ConnectedValue
      min_genes: 3
      write_kinds: true
      write_nodes: true
      write_clusters: true
      write_cluster_links: true
      write_tracks: true
      write_gene_sets: true
      write_graph: true
    in:
      links|collection:
        source: Links of each cell type
      elements|collection:
        source: Elements of each cell type
      genes|collection:
        source: Genes of each cell type
      gene_sets:
        source: Gene sets
      threshold:
        source: Least score of a link
      clusters:
        source: Clusters
    out:
      out:
        rename: Subnetworks
      out_kinds:
        rename: Kinds of subnetwork
      out_nodes:
        rename: Linked elements and promoters
      out_clusters:
        rename: Tracks of each cluster
      out_cluster_links:
        rename: Links between clusters
      out_tracks:
        rename: Tracks at linked ends
      out_gene_sets:
        rename: Enriched gene sets
      out_graph:
        rename: Network for Cytoscape
    position:
      left: 320
      top: 0
  compare:
    doc: Tell shared links from specific ones, in two to hundreds of cell types.
    tool_id: distal_compare
    tool_version: 0.1.0+galaxy0
    state:
      links:
        collection:
          __class__: ConnectedValue
        way: collection
      scores:
        collection:
          __class__: ConnectedValue
        way: collection
      elements:
        collection:
          __class__: ConnectedValue
        way: collection
      genes:
        collection:
          __class__: ConnectedValue
        way: collection
      loops:
        collection:
          __class__: ConnectedValue
        way: collection
      threshold:
        __class__: ConnectedValue
      advanced:
        score_column: null
        out_links_format: tsv
      margin: 1.0
      write_links: true
      write_similarity: true
      write_counts: true
      write_f_scores: true
    in:
      links|collection:
        source: Links of each cell type
      scores|collection:
        source: Scores of each cell type
      elements|collection:
        source: Elements of each cell type
      genes|collection:
        source: Genes of each cell type
      loops|collection:
        source: Loops of each cell type
      threshold:
        source: Least score of a link
    out:
      out:
        rename: Classes of link
      out_links:
        rename: Links with their class in each cell type
      out_similarity:
        rename: Similarity of the cell types
      out_counts:
        rename: Cell types per link
      out_f_scores:
        rename: F-scores against loops
    position:
      left: 320
      top: 600
  summary:
    doc: Write one self-contained HTML page about links, a model, or a comparison of cell types.
    tool_id: distal_report
    tool_version: 0.1.0+galaxy0
    state:
      links: null
      model_file: null
      model: null
      scores: null
      elements: null
      genes: null
      measured: null
      tables:
        __class__: ConnectedValue
      advanced:
        tables_collection: null
        map_genes:
          collection:
            __class__: ConnectedValue
          way: collection
        score_column: null
      maps:
        collection:
          __class__: ConnectedValue
        way: collection
      threshold:
        __class__: ConnectedValue
      title: Cell types compared
      locus: null
      write_pdf: false
    in:
      tables:
        source:
        - compare/out
        - compare/out_similarity
        - compare/out_counts
        - compare/out_f_scores
        - network/out_kinds
        - network/out_clusters
        - network/out_cluster_links
        - network/out_tracks
        - network/out_gene_sets
      maps|collection:
        source: Links of each cell type
      advanced|map_genes|collection:
        source: Genes of each cell type
      threshold:
        source: Least score of a link
    out:
      out:
        rename: Report
    position:
      left: 640
      top: 0
