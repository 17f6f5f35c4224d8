name: distal
owner: distal
description: Which enhancers act on which genes in a cell type
long_description: |
  Distal links enhancers to genes from the tracks that a lab already has: peaks, coverage or reads of accessibility,
  histone marks and bound proteins. Its tools make candidate pairs, score them with a shipped model or one that you
  train, and validate, compare and query the links.
categories:
  - Epigenetics
  - ChIP-seq
type: unrestricted
exclude:
  - galaxy.mk
  - local/**
  - workflows/**
  - tool_conf.xml
  - sanitize_allowlist.txt
auto_tool_repositories:
  name_template: "{{ tool_id }}"
  description_template: "{{ tool_name }}, a step in linking enhancers to genes"
suite:
  name: suite_distal
  description: Which enhancers act on which genes in a cell type
