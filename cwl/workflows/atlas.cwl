#!/usr/bin/env cwl-runner
cwlVersion: v1.2
class: Workflow
label: "Distal: make an atlas"
doc: >-
  From many cell types' tracks and expression to their panel, and to EAGLE's map of each. With fewer than 10 cell types,
  the maps are made without the correlations.

requirements:
  ScatterFeatureRequirement: {}
  StepInputExpressionRequirement: {}
  SubworkflowFeatureRequirement: {}
  SchemaDefRequirement:
    types:
    - $import: types.yml
    - $import: sample.yml

inputs:
  samples: {type: "sample.yml#Sample[]", label: Samples, doc: Each with its tracks and its expression.}
  annotation: {type: File, label: Gene annotation, doc: "GTF, GFF3, BED or a table."}
  model: {type: [string, File], default: eagle, label: Model, doc: A shipped model's name or a model file.}
  blocklist: {type: File?, label: Blocklist, doc: Elements that touch it are left out.}
  gene_list: {type: File?, label: File of genes of interest}
  gene_names: {type: string?, label: Genes of interest, doc: "Ids or symbols, apart by commas or blanks."}
  threshold: {type: double?, label: Threshold, doc: The least score of a link; the model's by default.}

outputs:
  panel: {type: File, label: Panel, outputSource: join/out}
  maps:
    type: Directory[]
    label: A folder for each sample, with the outputs of the predict workflow
    outputSource: map/maps
  links: {type: "Any[]", label: The links in those folders, doc: A NamedFile for each sample., outputSource: map/links}

steps:
  expression:
    run: ../tools/genes.cwl
    scatter: sample
    in:
      sample: samples
      annotation: annotation
      expression: {valueFrom: $(inputs.sample.expression)}
      expression_column: {valueFrom: $(inputs.sample.expression_column)}
      model: model
    out: [out]
  enhancers:
    run: ../tools/elements.cwl
    scatter: [sample, genes]
    scatterMethod: dotproduct
    in:
      sample: samples
      tracks: {valueFrom: $(inputs.sample.tracks)}
      genes: expression/out
      blocklist: blocklist
      model: model
    out: [out]
  name:
    run:
      class: CommandLineTool
      doc: Put a sample's name on its two tables, which CWL without JavaScript can do only in a step.
      hints:
        ResourceRequirement: {coresMin: 1, ramMin: 128}
      baseCommand: [cp, --]
      arguments: [$(inputs.elements.path), $(inputs.genes.path), .]
      inputs: {name: string, elements: File, genes: File}
      outputs:
        named_elements:
          type:
            type: record
            fields:
              name: {type: string, outputBinding: {outputEval: $(inputs.name)}}
              file: {type: File, outputBinding: {glob: $(inputs.elements.basename)}}
        named_genes:
          type:
            type: record
            fields:
              name: {type: string, outputBinding: {outputEval: $(inputs.name)}}
              file: {type: File, outputBinding: {glob: $(inputs.genes.basename)}}
    scatter: [name, elements, genes]
    scatterMethod: dotproduct
    in:
      name: {source: samples, valueFrom: $(self.name)}
      elements: enhancers/out
      genes: expression/out
    out: [named_elements, named_genes]
  join:
    run: ../tools/panel.cwl
    in:
      # The records have a NamedFile's fields but not its name, which cwltool lets pass only through `valueFrom`.
      samples: {source: name/named_elements, valueFrom: $(self)}
      genes: {source: name/named_genes, valueFrom: $(self)}
      annotation: annotation
    out: [out]
  map:
    run: separate_samples.cwl
    in:
      samples: samples
      annotation: annotation
      model: model
      panel: join/out
      blocklist: blocklist
      gene_list: gene_list
      gene_names: gene_names
      threshold: threshold
    out: [maps, links]
