<!-- Written by `make generate` from distal/commands/predict.py. -->
<tool id="distal_predict" name="Distal predict" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>score a feature table with one or more models</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="2048"/>
    <version_command>distal-predict --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-predict
            --features $linked($features)
            #for $item in $comma_separated($model)
                --model=$quoted($item)
            #end for
            #if $model_file
                #for $dataset in $model_file
                    --model $linked($dataset)
                #end for
            #end if
            --explain='$explain'
            $advanced.keep_features
            --out 'out.$out_format'
            --threads "\${GALAXY_SLOTS:-1}"
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--features" type="data" format="tabular,parquet,tsv,csv" label="Features" help="From Distal features."/>
        <param name="model_file" type="data" format="json" multiple="true" optional="true" label="Models" help="Shipped models or model files."/>
        <param argument="--model" type="select" multiple="true" optional="true" label="Or a shipped model" help="Used beside any files above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--explain" type="integer" value="0" min="0" label="Reasons per link" help="Name this many features that moved each link's score most."/>
        <expand macro="table_format" name="out_format" label="Format of the output: scores" parquet="true"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--keep-features" type="boolean" truevalue="--keep-features" falsevalue="" checked="false" label="Keep the features in the output"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: scores">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="features" value="features.tsv"/>
            <param name="model_file" value="model.json"/>
            <param name="explain" value="3"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="score"/>
                    <has_text text="reasons"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="features" value="features.tsv"/>
            <param name="model_file" value="model.json,model.json"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="score_ripple_2"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Score a feature table with one or more models.

The output has the table's rows in their order, and its columns but for the features that the models read.

**Output: scores**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: the element's name
- *gene_id, symbol, tss*: the gene and its transcription start site
- *distance*: from the element's midpoint to the TSS
- *score*: with several models, score_NAME for each
- *reasons*: on request: the features that moved a link's score most

**Example**

@EXAMPLE_DATA@

- Features: `features.tsv`
- Models: `model.json`
- Reasons per link: `3`

The same in a terminal:

    distal predict --features features.tsv --model model.json --explain 3 \
        --out scores.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
