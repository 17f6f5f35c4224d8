#!/usr/bin/env cwl-runner
# Written by `make generate` from distal/commands/network.py.
cwlVersion: v1.2
class: CommandLineTool
label: distal network
doc: Find subnetworks of links, cluster their ends, and test both for enrichment. The links alone give the subnetworks.
  Clusters and the tracks' enrichment need tables of elements and genes with a column per track. Cell types that
  are given together are clustered together, so their cluster ids match.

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
    coresMax: 1
    ramMin: 2048

baseCommand: distal-network

inputs:
  links:
    type:
      type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --links=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Links of each cell type
    doc: From Distal, ABC, ENCODE-rE2G, EAGLE or RIPPLE. A file without a name takes that of its file or folder.
    inputBinding: {}
  elements:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --elements=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Elements of each cell type
    doc: 'All its elements, linked or not: elements.tsv of `distal run`, or BED.'
    inputBinding: {}
  genes:
    type:
    - 'null'
    - type: array
      items: ../workflows/types.yml#NamedFile
      inputBinding:
        prefix: --genes=
        separate: false
        valueFrom: $(self.name)=$(self.file.path)
    label: Genes of each cell type
    doc: 'With tracks and expression: genes.tsv of `distal run`. One table for several gives only the genes'' places.'
    inputBinding: {}
  gene_sets:
    type: File?
    label: Gene sets
    doc: GMT, by symbol or id.
    inputBinding:
      prefix: --gene-sets
  threshold:
    type: double?
    label: Least score of a link
    doc: By default every row of the links counts.
    inputBinding:
      prefix: --threshold=
      separate: false
  score_column:
    type: string?
    label: Score column
    doc: If it has no usual heading.
    inputBinding:
      prefix: --score-column=
      separate: false
  clusters:
    type: long
    default: 5
    label: Clusters
    doc: Of elements, and as many of promoters.
    inputBinding:
      prefix: --clusters=
      separate: false
  min_genes:
    type: long
    default: 3
    label: Least genes in a group that is tested for gene sets
    inputBinding:
      prefix: --min-genes=
      separate: false
  shifts:
    type: long
    default: 200
    label: Shifts along the genome
    doc: For the neighbours' null.
    inputBinding:
      prefix: --shifts=
      separate: false
  seed:
    type: long
    default: 0
    label: Random seed
    inputBinding:
      prefix: --seed=
      separate: false
  out_name:
    type: string
    default: subnetworks.tsv
    label: Name of the file `out`
    inputBinding:
      prefix: --out=
      separate: false
  write_kinds:
    type: boolean?
    label: 'Also write: Kinds of subnetwork'
    inputBinding:
      prefix: --out-kinds=subnetwork_kinds.tsv
  write_nodes:
    type: boolean?
    label: 'Also write: Linked elements and promoters'
    inputBinding:
      prefix: --out-nodes=nodes.tsv
  write_clusters:
    type: boolean?
    label: 'Also write: Clusters'
    inputBinding:
      prefix: --out-clusters=clusters.tsv
  write_cluster_links:
    type: boolean?
    label: 'Also write: Links between clusters'
    inputBinding:
      prefix: --out-cluster-links=cluster_links.tsv
  write_tracks:
    type: boolean?
    label: 'Also write: Tracks at linked ends'
    inputBinding:
      prefix: --out-tracks=track_enrichment.tsv
  write_gene_sets:
    type: boolean?
    label: 'Also write: Enriched gene sets'
    inputBinding:
      prefix: --out-gene-sets=gene_set_enrichment.tsv
  write_graph:
    type: boolean?
    label: 'Also write: Network for Cytoscape'
    inputBinding:
      prefix: --out-graph=network.graphml

outputs:
  out:
    type: File
    label: Subnetworks
    outputBinding:
      glob: $(inputs.out_name)
  out_kinds:
    type: File?
    label: Kinds of subnetwork
    outputBinding:
      glob: subnetwork_kinds.tsv
  out_nodes:
    type: File?
    label: Linked elements and promoters
    outputBinding:
      glob: nodes.tsv
  out_clusters:
    type: File?
    label: Clusters
    outputBinding:
      glob: clusters.tsv
  out_cluster_links:
    type: File?
    label: Links between clusters
    outputBinding:
      glob: cluster_links.tsv
  out_tracks:
    type: File?
    label: Tracks at linked ends
    outputBinding:
      glob: track_enrichment.tsv
  out_gene_sets:
    type: File?
    label: Enriched gene sets
    outputBinding:
      glob: gene_set_enrichment.tsv
  out_graph:
    type: File?
    label: Network for Cytoscape
    outputBinding:
      glob: network.graphml
