# Written by `make generate` from cwl/workflows/ensembles.cwl.
class: GalaxyWorkflow
label: Distal ensembles
doc: From labelled features of several cell types to one model each, and for each cell type left out, the accuracy
  of the single models and of their percentile, spectral and pooled ensembles. It also trains the pooled model of
  all.
license: MIT
release: 0.1.0
creator:
- class: Organization
  name: The Distal project
inputs:
  Labelled features:
    doc: One table per cell type, such as the train workflow's training pairs.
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
  Names of the cell types:
    doc: In the tables' order; by default the files'.
    optional: true
    type: string
    position:
      left: 0
      top: 160
  Recipe:
    doc: A model from the train workflow. With it, the pooled model can run from tracks.
    optional: true
    type: string
    restrictOnConnections: true
    position:
      left: 0
      top: 320
  Recipe, as a file:
    doc: A model that you trained, in place of a shipped one.
    optional: true
    type: data
    format:
    - json
    position:
      left: 0
      top: 480
  Learner:
    doc: Learner.
    optional: false
    default: ripple
    type: string
    restrictOnConnections: true
    position:
      left: 0
      top: 640
  Random seed:
    doc: Random seed.
    optional: false
    default: 0
    type: int
    position:
      left: 0
      top: 800
outputs:
  comparison:
    outputSource: leave_out/out
  pooled_model:
    outputSource: pool/out
steps:
  leave_out:
    doc: Measure how models carry over to a cell type that they never saw.
    tool_id: distal_transfer
    tool_version: 0.1.0+galaxy0
    state:
      features:
        __class__: ConnectedValue
      names:
        __class__: ConnectedValue
      advanced:
        columns: null
        seed:
          __class__: ConnectedValue
      learner:
        __class__: ConnectedValue
      folds: 5
    in:
      features:
        source: Labelled features
      names:
        source: Names of the cell types
      learner:
        source: Learner
      advanced|seed:
        source: Random seed
    out:
      out:
        rename: Accuracy for each cell type left out
    position:
      left: 320
      top: 0
  pool:
    doc: Train a model on labelled feature tables, and judge it on held-out chromosomes.
    tool_id: distal_train
    tool_version: 0.1.0+galaxy0
    state:
      features:
        __class__: ConnectedValue
      learner:
        __class__: ConnectedValue
      model_file:
        __class__: ConnectedValue
      model:
        __class__: ConnectedValue
      testable: null
      advanced:
        testable_collection: null
        columns: null
        folds_by: chromosome
        trained_on: null
        seed:
          __class__: ConnectedValue
        out_scores_format: parquet
      folds: null
      recall: null
      write_scores: false
      write_importances: false
    in:
      features:
        source: Labelled features
      learner:
        source: Learner
      model_file:
        source: Recipe, as a file
      model:
        source: Recipe
      advanced|seed:
        source: Random seed
    out:
      out:
        rename: Pooled model
    position:
      left: 320
      top: 600
