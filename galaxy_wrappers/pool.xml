<!-- Written by `make generate` from distal/commands/pool.py. -->
<tool id="distal_pool" name="Distal pool" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>give several samples one set of elements and one form of a model, so that their maps compare</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-pool --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-pool
            #for $dataset in $elements
                --elements $linked($dataset)
            #end for
            #for $dataset in $all_datasets($plans, $advanced.plans_collection)
                --plans $linked($dataset)
            #end for
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            --out 'out.$out_format'
            #if $write_model
                --out-model 'model.json'
            #end if
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--elements" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" multiple="true" label="Elements of each sample" help="From Distal elements, or BED."/>
        <param argument="--plans" type="data" format="json" multiple="true" optional="true" label="Plan of each sample" help="From Distal plan; needed for the model."/>
        <param argument="--model" type="select" label="Model" help="The one that the plans were made for.">
            <option value="regulation" selected="true">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param name="model_file" type="data" format="json" optional="true" label="Or a model file from the history" help="Used in place of the model above."/>
        <expand macro="table_format" name="out_format" label="Format of the output: elements for all" parquet="false"/>
        <param name="write_model" type="boolean" checked="false" label="Also write: model for all"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param name="plans_collection" type="data_collection" collection_type="list" format="json" optional="true" label="Plan of each sample, as a collection" help="Used beside any datasets picked above."/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: elements for all">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
        <data name="out_model" format="json" from_work_dir="model.json" label="${tool.name} on ${on_string}: model for all">
            <filter>write_model</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="elements" value="elements.tsv,elements_from_reads.tsv"/>
            <param name="plans" value="plan.json"/>
            <param name="model_file" value="plan.json"/>
            <param name="out_format" value="tsv"/>
            <param name="write_model" value="true"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="element_id"/>
                </assert_contents>
            </output>
            <output name="out_model" ftype="json">
                <assert_contents>
                    <has_text text="distal-model"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Give several samples one set of elements and one form of a model, so that their maps compare.

Where the samples' elements overlap, the one that ranks highest in its own sample stays, so elements keep their
widths. The form of the model is the best one for which every sample has the inputs.

**Output: elements for all**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: its name

**Output: model for all**

**Example**

@EXAMPLE_DATA@

- Elements of each sample: `elements.tsv`, `elements_from_reads.tsv`
- Plan of each sample: `plan.json`
- Model: `plan.json`

The same in a terminal:

    distal pool --elements elements.tsv elements_from_reads.tsv --plans plan.json \
        --model plan.json --out pooled_elements.tsv --out-model pooled_model.json

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
