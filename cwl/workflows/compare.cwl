#!/usr/bin/env cwl-runner
cwlVersion: v1.2
class: Workflow
label: "Distal: compare cell types"
doc: From several cell types' links to their networks, their shared and specific links, and a report.

requirements:
  MultipleInputFeatureRequirement: {}
  SchemaDefRequirement:
    types:
    - $import: types.yml

inputs:
  links:
    type: types.yml#NamedFile[]
    label: Links of each cell type
    doc: Two or more, from Distal or another predictor, each named after its cell type.
  scores:
    type: types.yml#NamedFile[]?
    label: Scores of each cell type
    doc: With them, a pair that falls just short of a link counts as shared.
  elements:
    type: types.yml#NamedFile[]?
    label: Elements of each cell type
    doc: With the genes, they give the clusters and tell why a link is specific.
  genes: {type: "types.yml#NamedFile[]?", label: Genes of each cell type, doc: With their tracks and expression.}
  loops: {type: "types.yml#NamedFile[]?", label: Loops of each cell type, doc: For the F-scores of the classes.}
  gene_sets: {type: File?, label: Gene sets, doc: "GMT, by symbol or id."}
  threshold: {type: double?, label: Least score of a link, doc: By default every row of the links counts.}
  clusters: {type: long, default: 5, label: Clusters, doc: "Of elements, and as many of promoters."}

outputs:
  report: {type: File, label: Report, outputSource: summary/out}
  classes: {type: File, label: Classes of link, outputSource: compare/out}
  compared_links: {type: File?, label: Links with their class in each cell type, outputSource: compare/out_links}
  similarity: {type: File?, label: Similarity of the cell types, outputSource: compare/out_similarity}
  counts: {type: File?, label: Cell types per link, outputSource: compare/out_counts}
  f_scores: {type: File?, label: F-scores against loops, outputSource: compare/out_f_scores}
  subnetworks: {type: File, label: Subnetworks, outputSource: network/out}
  subnetwork_kinds: {type: File?, label: Kinds of subnetwork, outputSource: network/out_kinds}
  nodes: {type: File?, label: Linked elements and promoters, outputSource: network/out_nodes}
  cluster_signal: {type: File?, label: Tracks of each cluster, outputSource: network/out_clusters}
  cluster_links: {type: File?, label: Links between clusters, outputSource: network/out_cluster_links}
  track_enrichment: {type: File?, label: Tracks at linked ends, outputSource: network/out_tracks}
  gene_set_enrichment: {type: File?, label: Enriched gene sets, outputSource: network/out_gene_sets}
  graph: {type: File?, label: Network for Cytoscape, outputSource: network/out_graph}

steps:
  network:
    run: ../tools/network.cwl
    in:
      links: links
      elements: elements
      genes: genes
      gene_sets: gene_sets
      threshold: threshold
      clusters: clusters
      write_kinds: {default: true}
      write_nodes: {default: true}
      write_clusters: {default: true}
      write_cluster_links: {default: true}
      write_tracks: {default: true}
      write_gene_sets: {default: true}
      write_graph: {default: true}
    out: [out, out_kinds, out_nodes, out_clusters, out_cluster_links, out_tracks, out_gene_sets, out_graph]
  compare:
    run: ../tools/compare.cwl
    in:
      links: links
      scores: scores
      elements: elements
      genes: genes
      loops: loops
      threshold: threshold
      write_links: {default: true}
      write_similarity: {default: true}
      write_counts: {default: true}
      write_f_scores: {default: true}
    out: [out, out_links, out_similarity, out_counts, out_f_scores]
  summary:
    run: ../tools/report.cwl
    in:
      title: {default: Cell types compared}
      maps: links
      map_genes: genes
      threshold: threshold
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
        pickValue: all_non_null
    out: [out]
