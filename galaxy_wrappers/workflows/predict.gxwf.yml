# Written by `make generate` from cwl/workflows/predict.cwl.
class: GalaxyWorkflow
label: Distal predict
doc: From a cell type's tracks and a gene annotation to a score for every element-gene pair, and the links among
  them.
license: MIT
release: 0.1.0
creator:
- class: Organization
  name: The Distal project
inputs:
  Tracks:
    doc: 'Peaks, bigWig, bedGraph or reads, each named after its assay. Files with one name are replicates. Give
      a list collection whose elements carry the names, such as "H3K27ac". What follows a colon is ignored, so that
      files can share a name: "ATAC: rep1", "ATAC: rep2".'
    optional: true
    type: collection
    collection_type: list
    format:
    - bed
    - encodepeak
    - interval
    - tabular
    - bedgraph
    - bigwig
    - bigbed
    - bam
    - unsorted.bam
    - cram
    - tabular.gz
    position:
      left: 0
      top: 0
  Gene annotation:
    doc: GTF, GFF3, BED or a table.
    optional: false
    type: data
    format:
    - gtf
    - gff3
    - gff
    - gtf.gz
    - gff3.gz
    - bed
    - tabular
    - csv
    position:
      left: 0
      top: 160
  Expression:
    doc: TPM, FPKM or counts. Several files are replicates. For several, see the next field.
    optional: true
    type: data
    format:
    - tabular
    - tsv
    - csv
    - txt
    position:
      left: 0
      top: 320
  Expression, as a collection:
    doc: For more than one file.
    optional: true
    type: collection
    collection_type: list
    format:
    - tabular
    - tsv
    - csv
    - txt
    position:
      left: 0
      top: 480
  Expression column:
    doc: The sample to use, if the file has several.
    optional: true
    type: string
    position:
      left: 0
      top: 640
  Model:
    doc: A shipped model's name or a model file.
    optional: false
    default: regulation
    type: string
    restrictOnConnections: true
    position:
      left: 0
      top: 800
  Model, as a file:
    doc: A model that you trained, in place of a shipped one.
    optional: true
    type: data
    format:
    - json
    position:
      left: 0
      top: 960
  Panel:
    doc: From Distal panel, for EAGLE's correlations.
    optional: true
    type: data
    format:
    - tabular
    - parquet
    - tsv
    - csv
    position:
      left: 0
      top: 1120
  Contact map:
    doc: 'For the abc model: .hic, .cool, .mcool, or BEDPE with a value.'
    optional: true
    type: data
    format:
    - cool
    - mcool
    - hic
    - tabular
    - bed
    - txt
    position:
      left: 0
      top: 1280
  Your own elements:
    doc: By default they come from accessibility or H3K27ac.
    optional: true
    type: data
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
      top: 1440
  Blocklist:
    doc: Elements that touch it are left out.
    optional: true
    type: data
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
      top: 1600
  File of genes of interest:
    doc: Ids or symbols.
    optional: true
    type: data
    format:
    - txt
    - tabular
    - csv
    position:
      left: 0
      top: 1760
  Genes of interest:
    doc: Ids or symbols, apart by commas or blanks.
    optional: true
    type: string
    position:
      left: 0
      top: 1920
  Your own pairs:
    doc: Score these rows instead of all pairs.
    optional: true
    type: data
    format:
    - tabular
    - parquet
    - tsv
    - csv
    position:
      left: 0
      top: 2080
  Threshold:
    doc: The least score of a link; the model's by default.
    optional: true
    type: float
    position:
      left: 0
      top: 2240
  Reasons per link:
    doc: Name this many features that moved each link's score most.
    optional: false
    default: 0
    type: int
    position:
      left: 0
      top: 2400
  Title of the report:
    doc: Title of the report.
    optional: true
    type: string
    position:
      left: 0
      top: 2560
  Also write the report's summary as PDF:
    doc: Also write the report's summary as PDF.
    optional: false
    default: false
    type: boolean
    position:
      left: 0
      top: 2720
outputs:
  report:
    outputSource: write_report/out
  report_pdf:
    outputSource: write_report/out_pdf
  links:
    outputSource: export/out
  links_bedpe:
    outputSource: export/out_bedpe
  links_interact:
    outputSource: export/out_interact
  gene_answers:
    outputSource: query/out
  scores:
    outputSource: predict/out
  element_table:
    outputSource: element_signal/out
  gene_table:
    outputSource: promoter_signal/out
  model_used:
    outputSource: plan/out
steps:
  plan:
    doc: Choose the form of a model that fits the inputs, and check that they agree.
    tool_id: distal_plan
    tool_version: 0.1.0+galaxy0
    state:
      tracks:
        collection:
          __class__: ConnectedValue
        way: collection
      annotation:
        __class__: ConnectedValue
      expression:
        __class__: ConnectedValue
      advanced:
        expression_collection:
          __class__: ConnectedValue
        contacts:
          __class__: ConnectedValue
        recipe: null
      expression_column:
        __class__: ConnectedValue
      elements:
        __class__: ConnectedValue
      pairs:
        __class__: ConnectedValue
      panel:
        __class__: ConnectedValue
      gene_list:
        __class__: ConnectedValue
      gene_names:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model:
        __class__: ConnectedValue
    in:
      tracks|collection:
        source: Tracks
      annotation:
        source: Gene annotation
      expression:
        source: Expression
      advanced|expression_collection:
        source: Expression, as a collection
      expression_column:
        source: Expression column
      elements:
        source: Your own elements
      pairs:
        source: Your own pairs
      panel:
        source: Panel
      advanced|contacts:
        source: Contact map
      gene_list:
        source: File of genes of interest
      gene_names:
        source: Genes of interest
      model_file:
        source: Model, as a file
      model:
        source: Model
    out:
      out:
        rename: Model for this run
    position:
      left: 320
      top: 0
  genes:
    doc: Turn an annotation into one row per gene, with its TSS, promoter and expression.
    tool_id: distal_genes
    tool_version: 0.1.0+galaxy0
    state:
      annotation:
        __class__: ConnectedValue
      expression:
        __class__: ConnectedValue
      advanced:
        expression_collection:
          __class__: ConnectedValue
      expression_column:
        __class__: ConnectedValue
      tracks:
        collection:
          __class__: ConnectedValue
        way: collection
      model_file:
        __class__: ConnectedValue
      model: null
      tss: null
      upstream: null
      downstream: null
      gene_types: null
      out_format: tsv
    in:
      annotation:
        source: Gene annotation
      expression:
        source: Expression
      advanced|expression_collection:
        source: Expression, as a collection
      expression_column:
        source: Expression column
      tracks|collection:
        source: Tracks
      model_file:
        source: plan/out
    out:
      out:
        hide: true
    position:
      left: 640
      top: 0
  candidates:
    doc: Make candidate elements from tracks, from the states of a segmentation, or as tiles.
    tool_id: distal_elements
    tool_version: 0.1.0+galaxy0
    state:
      tracks:
        collection:
          __class__: ConnectedValue
        way: collection
      regions:
        __class__: ConnectedValue
      advanced:
        segmentation: null
        states: null
        chrom_sizes: null
        tile_size: null
        consensus_share: null
        summits: null
      genes:
        __class__: ConnectedValue
      blocklist:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      source: null
      widen_to: null
      cut_to: null
      min_length: null
      tss_distance: null
      out_format: tsv
    in:
      tracks|collection:
        source: Tracks
      regions:
        source: Your own elements
      genes:
        source: genes/out
      blocklist:
        source: Blocklist
      model_file:
        source: plan/out
    out:
      out:
        hide: true
    position:
      left: 960
      top: 0
  element_signal:
    doc: 'Measure tracks over regions: one column per track.'
    tool_id: distal_extract
    tool_version: 0.1.0+galaxy0
    state:
      regions:
        __class__: ConnectedValue
      tracks:
        collection:
          __class__: ConnectedValue
        way: collection
      model_file:
        __class__: ConnectedValue
      model: null
      span: region
      statistic: null
      advanced:
        peak_value: null
        replicates: null
      out_format: tsv
    in:
      regions:
        source: candidates/out
      tracks|collection:
        source: Tracks
      model_file:
        source: plan/out
    out:
      out:
        rename: Elements with signal
    position:
      left: 1280
      top: 0
  promoter_signal:
    doc: 'Measure tracks over regions: one column per track.'
    tool_id: distal_extract
    tool_version: 0.1.0+galaxy0
    state:
      regions:
        __class__: ConnectedValue
      tracks:
        collection:
          __class__: ConnectedValue
        way: collection
      model_file:
        __class__: ConnectedValue
      model: null
      span: promoter
      statistic: null
      advanced:
        peak_value: null
        replicates: null
      out_format: tsv
    in:
      regions:
        source: genes/out
      tracks|collection:
        source: Tracks
      model_file:
        source: plan/out
    out:
      out:
        rename: Genes with promoter signal
    position:
      left: 960
      top: 600
  pair_up:
    doc: List every element-gene pair within a distance, or check and complete your own pairs.
    tool_id: distal_pairs
    tool_version: 0.1.0+galaxy0
    state:
      elements:
        __class__: ConnectedValue
      genes:
        __class__: ConnectedValue
      pairs:
        __class__: ConnectedValue
      gene_list:
        __class__: ConnectedValue
      gene_names:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      max_distance: null
      keep: null
      out_format: parquet
    in:
      elements:
        source: element_signal/out
      genes:
        source: promoter_signal/out
      pairs:
        source: Your own pairs
      gene_list:
        source: File of genes of interest
      gene_names:
        source: Genes of interest
      model_file:
        source: plan/out
    out:
      out:
        hide: true
    position:
      left: 1600
      top: 0
  features:
    doc: 'Compute the features of pairs: the named sets, or what a model needs.'
    tool_id: distal_features
    tool_version: 0.1.0+galaxy0
    state:
      pairs:
        __class__: ConnectedValue
      elements:
        __class__: ConnectedValue
      genes:
        __class__: ConnectedValue
      tracks:
        collection:
          __class__: ConnectedValue
        way: collection
      panel:
        __class__: ConnectedValue
      advanced:
        contacts:
          __class__: ConnectedValue
        encoding: null
        values: null
        extras: null
        scale: null
      model_file:
        __class__: ConnectedValue
      model: null
      sets: null
      out_format: parquet
      write_recipe: false
    in:
      pairs:
        source: pair_up/out
      elements:
        source: element_signal/out
      genes:
        source: promoter_signal/out
      tracks|collection:
        source: Tracks
      panel:
        source: Panel
      advanced|contacts:
        source: Contact map
      model_file:
        source: plan/out
    out:
      out:
        hide: true
    position:
      left: 1920
      top: 0
  predict:
    doc: Score a feature table with one or more models.
    tool_id: distal_predict
    tool_version: 0.1.0+galaxy0
    state:
      features:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      explain:
        __class__: ConnectedValue
      advanced:
        keep_features: false
      out_format: parquet
    in:
      features:
        source: features/out
      model_file:
        source: plan/out
      explain:
        source: Reasons per link
    out:
      out:
        rename: Scores of all pairs
    position:
      left: 2240
      top: 0
  export:
    doc: 'Turn scores into links: the pairs at or above a threshold.'
    tool_id: distal_export
    tool_version: 0.1.0+galaxy0
    state:
      scores:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      threshold:
        __class__: ConnectedValue
      advanced:
        keep_silent: false
        keep_promoters: false
        keep_inactive: false
        cell_type: sample
      write_bedpe: true
      write_interact: true
      write_encode: false
    in:
      scores:
        source: predict/out
      model_file:
        source: plan/out
      threshold:
        source: Threshold
    out:
      out:
        rename: Links
      out_bedpe:
        rename: Links as BEDPE
      out_interact:
        rename: Links as a UCSC interact track
    position:
      left: 2560
      top: 0
  query:
    doc: Look up the links of genes, regions or variants, in one or many cell types.
    tool_id: distal_query
    tool_version: 0.1.0+galaxy0
    state:
      gene_names:
        __class__: ConnectedValue
      gene_list:
        __class__: ConnectedValue
      loci: null
      variants: null
      background: null
      links:
        collection: null
        way: collection
      elements:
        collection: null
        way: collection
      genes:
        __class__: ConnectedValue
      scores:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      threshold:
        __class__: ConnectedValue
      advanced:
        score_column: null
      chrom_sizes: null
      write_ranking: false
      write_enrichment: false
    in:
      gene_names:
        source: Genes of interest
      gene_list:
        source: File of genes of interest
      genes:
        source: promoter_signal/out
      scores:
        source: predict/out
      model_file:
        source: plan/out
      threshold:
        source: Threshold
    out:
      out:
        rename: 'Genes of interest: their links, or why they have none'
    position:
      left: 2560
      top: 600
  write_report:
    doc: Write one self-contained HTML page about links, a model, or a comparison of cell types.
    tool_id: distal_report
    tool_version: 0.1.0+galaxy0
    state:
      links:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      scores:
        __class__: ConnectedValue
      elements:
        __class__: ConnectedValue
      genes:
        __class__: ConnectedValue
      measured: null
      tables: null
      advanced:
        tables_collection: null
        map_genes:
          collection: null
          way: collection
        score_column: null
      maps:
        collection: null
        way: collection
      threshold:
        __class__: ConnectedValue
      title:
        __class__: ConnectedValue
      locus: null
      write_pdf:
        __class__: ConnectedValue
    in:
      links:
        source: export/out
      model_file:
        source: plan/out
      scores:
        source: predict/out
      elements:
        source: element_signal/out
      genes:
        source: promoter_signal/out
      threshold:
        source: Threshold
      title:
        source: Title of the report
      write_pdf:
        source: Also write the report's summary as PDF
    out:
      out:
        rename: Report
      out_pdf:
        rename: Summary as PDF
    position:
      left: 2880
      top: 0
