# Written by `make generate` from cwl/workflows/train.cwl.
class: GalaxyWorkflow
label: Distal train
doc: From a cell type's tracks and measured interactions to a model, calibrated and judged on all testable pairs
  of held-out chromosomes.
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
  Measured loops:
    doc: BEDPE, HiCCUPS, ibed or FitHiChIP. For several, see the next field.
    optional: true
    type: data
    format:
    - tabular
    - bed
    - interval
    - tsv
    - csv
    - txt
    position:
      left: 0
      top: 800
  Measured loops, as a collection:
    doc: For more than one file.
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
      top: 960
  CRISPR screen:
    doc: Instead of loops, in the layout of the ENCODE benchmark.
    optional: true
    type: data
    format:
    - tabular
    - bed
    - interval
    - tsv
    - csv
    - txt
    position:
      left: 0
      top: 1120
  Baits:
    doc: 'For a capture assay: a testable pair has an end on one.'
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
      top: 1280
  Tested regions:
    doc: 'For 5C: a testable pair has both ends in them.'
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
  Label only within the loops' range:
    doc: Pairs nearer than the shortest loop, or farther than the longest, stay unlabelled.
    optional: false
    default: true
    type: boolean
    position:
      left: 0
      top: 1600
  Recipe:
    doc: The shipped model whose features, sampling and learner to use.
    optional: false
    default: ripple
    type: string
    restrictOnConnections: true
    position:
      left: 0
      top: 1760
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
      top: 1920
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
      top: 2080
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
      top: 2240
  Your own pairs:
    doc: Without loops, their column label is used.
    optional: true
    type: data
    format:
    - tabular
    - parquet
    - tsv
    - csv
    position:
      left: 0
      top: 2400
  Negatives per positive:
    doc: The recipe's by default; 0 keeps all.
    optional: true
    type: float
    position:
      left: 0
      top: 2560
  Folds by chromosome:
    doc: Up to 10 by default.
    optional: true
    type: int
    position:
      left: 0
      top: 2720
  Recall at the threshold:
    doc: By default it has the best F1.
    optional: true
    type: float
    position:
      left: 0
      top: 2880
  What the data is:
    doc: Kept in the model file.
    optional: true
    type: string
    position:
      left: 0
      top: 3040
  Measure the importance of each feature and track:
    doc: Measure the importance of each feature and track.
    optional: false
    default: true
    type: boolean
    position:
      left: 0
      top: 3200
  Random seed:
    doc: Random seed.
    optional: false
    default: 0
    type: int
    position:
      left: 0
      top: 3360
outputs:
  report:
    outputSource: write_report/out
  model:
    outputSource: train/out
  held_out_scores:
    outputSource: train/out_scores
  importance_table:
    outputSource: train/out_importances
  training_features:
    outputSource: sample/out
  validation:
    outputSource: validate/out
  curves:
    outputSource: validate/out_curves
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
        contacts: null
        recipe:
          __class__: ConnectedValue
      expression_column:
        __class__: ConnectedValue
      elements:
        __class__: ConnectedValue
      pairs:
        __class__: ConnectedValue
      panel:
        __class__: ConnectedValue
      gene_list: null
      gene_names: null
      model_file: null
      model: regulation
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
      advanced|recipe:
        source: Recipe
    out:
      out:
        hide: true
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
        hide: true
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
        hide: true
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
      gene_list: null
      gene_names: null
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
      model_file:
        source: plan/out
    out:
      out:
        hide: true
    position:
      left: 1600
      top: 0
  label:
    doc: Label pairs by measured interactions.
    tool_id: distal_label
    tool_version: 0.1.0+galaxy0
    state:
      pairs:
        __class__: ConnectedValue
      loops:
        __class__: ConnectedValue
      advanced:
        loops_collection:
          __class__: ConnectedValue
        slop: 0
      crispr:
        __class__: ConnectedValue
      eqtls: null
      genes:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      baits:
        __class__: ConnectedValue
      tested:
        __class__: ConnectedValue
      min_distance: null
      max_distance: null
      range_from_loops:
        __class__: ConnectedValue
      drop_untested: true
      out_format: parquet
    in:
      pairs:
        source: pair_up/out
      loops:
        source: Measured loops
      advanced|loops_collection:
        source: Measured loops, as a collection
      crispr:
        source: CRISPR screen
      genes:
        source: genes/out
      model_file:
        source: plan/out
      baits:
        source: Baits
      tested:
        source: Tested regions
      range_from_loops:
        source: Label only within the loops' range
    out:
      out:
        hide: true
    position:
      left: 1920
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
        contacts: null
        encoding: null
        values: null
        extras: null
        scale: null
      model_file:
        __class__: ConnectedValue
      model: null
      sets: null
      out_format: parquet
      write_recipe: true
    in:
      pairs:
        source: label/out
      elements:
        source: element_signal/out
      genes:
        source: promoter_signal/out
      tracks|collection:
        source: Tracks
      panel:
        source: Panel
      model_file:
        source: plan/out
    out:
      out:
        hide: true
      out_recipe:
        hide: true
    position:
      left: 2240
      top: 0
  sample:
    doc: Keep the positive pairs, and draw negatives to match them.
    tool_id: distal_sample
    tool_version: 0.1.0+galaxy0
    state:
      pairs:
        __class__: ConnectedValue
      elements:
        __class__: ConnectedValue
      genes:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model: null
      ratio:
        __class__: ConnectedValue
      match: null
      among: null
      advanced:
        bin_size: null
        seed:
          __class__: ConnectedValue
      out_format: parquet
    in:
      pairs:
        source: features/out
      elements:
        source: candidates/out
      genes:
        source: genes/out
      model_file:
        source: plan/out
      ratio:
        source: Negatives per positive
      advanced|seed:
        source: Random seed
    out:
      out:
        rename: Training pairs with features
    position:
      left: 2560
      top: 0
  train:
    doc: Train a model on labelled feature tables, and judge it on held-out chromosomes.
    tool_id: distal_train
    tool_version: 0.1.0+galaxy0
    state:
      features:
        __class__: ConnectedValue
      learner: null
      model_file:
        __class__: ConnectedValue
      model: null
      testable:
        __class__: ConnectedValue
      advanced:
        testable_collection: null
        columns: null
        folds_by: chromosome
        trained_on:
          __class__: ConnectedValue
        seed:
          __class__: ConnectedValue
        out_scores_format: parquet
      folds:
        __class__: ConnectedValue
      recall:
        __class__: ConnectedValue
      write_scores: true
      write_importances:
        __class__: ConnectedValue
    in:
      features:
        source: sample/out
      model_file:
        source: features/out_recipe
      testable:
        source: features/out
      folds:
        source: Folds by chromosome
      recall:
        source: Recall at the threshold
      advanced|trained_on:
        source: What the data is
      advanced|seed:
        source: Random seed
      write_importances:
        source: Measure the importance of each feature and track
    out:
      out:
        rename: Model
      out_scores:
        rename: Scores of held-out chromosomes
      out_importances:
        rename: Importances
    position:
      left: 2880
      top: 0
  validate:
    doc: Judge scores, ours or anyone's, against measurements, beside the distance baseline.
    tool_id: distal_validate
    tool_version: 0.1.0+galaxy0
    state:
      scores:
        __class__: ConnectedValue
      rivals:
        collection: null
        way: collection
      crispr: null
      loops: null
      advanced:
        loops_collection: null
        eqtls_collection: null
        columns: null
        rival_thresholds: null
        combine: null
        baits: null
        tested: null
        any_distance: false
        slop: 0
        resolution: null
        contacts_contig: null
        rounds: 1000
        seed:
          __class__: ConnectedValue
      eqtls: null
      contacts: null
      tracks:
        collection: null
        way: collection
      genes: null
      model_file:
        __class__: ConnectedValue
      model: null
      threshold: null
      write_curves: true
    in:
      scores:
        source: train/out_scores
      model_file:
        source: train/out
      advanced|seed:
        source: Random seed
    out:
      out:
        rename: Accuracy on held-out chromosomes
      out_curves:
        rename: Precision-recall and ROC curves
    position:
      left: 3200
      top: 0
  write_report:
    doc: Write one self-contained HTML page about links, a model, or a comparison of cell types.
    tool_id: distal_report
    tool_version: 0.1.0+galaxy0
    state:
      links: null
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
      tables:
        __class__: ConnectedValue
      advanced:
        tables_collection: null
        map_genes:
          collection: null
          way: collection
        score_column: null
      maps:
        collection: null
        way: collection
      threshold: null
      title: null
      locus: null
      write_pdf: false
    in:
      model_file:
        source: train/out
      scores:
        source: train/out_scores
      elements:
        source: element_signal/out
      genes:
        source: promoter_signal/out
      tables:
        source:
        - validate/out
        - validate/out_curves
    out:
      out:
        rename: Report
    position:
      left: 3520
      top: 0
