<!-- Written by `make generate` from distal/commands/sample.py. -->
<tool id="distal_sample" name="Distal sample" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>keep the positive pairs, and draw negatives to match them</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-sample --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-sample
            --pairs $linked($pairs)
            #if $elements
                --elements $linked($elements)
            #end if
            #if $genes
                --genes $linked($genes)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if str($ratio)
                --ratio='$ratio'
            #end if
            #if $match
                --match='$match'
            #end if
            #if $among
                --among='$among'
            #end if
            #if str($advanced.bin_size)
                --bin-size='$advanced.bin_size'
            #end if
            --seed='$advanced.seed'
            --out 'out.$out_format'
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--pairs" type="data" format="tabular,parquet,tsv,csv" label="Labelled pairs" help="From Distal label, with or without features."/>
        <param argument="--elements" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Elements" help="To tell which are active."/>
        <param argument="--genes" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Genes table" help="From Distal genes."/>
        <param name="model_file" type="data" format="json" optional="true" label="Model to take the settings from" help="Usually from Distal plan. Options win over it."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--ratio" type="float" value="" min="0" optional="true" label="Negatives per positive" help="1 by default; 0 keeps all."/>
        <param argument="--match" type="select" optional="true" label="Match negatives by" help="Distance by default. Expression needs the genes.">
            <option value="distance">Distance</option>
            <option value="distance_and_expression">Distance and expression</option>
            <option value="random">Random</option>
        </param>
        <param argument="--among" type="select" optional="true" label="Pairs to draw from" help="All by default. EAGLE takes active enhancers with expressed genes.">
            <option value="all">All</option>
            <option value="active">Active</option>
        </param>
        <expand macro="table_format" name="out_format" label="Format of the output: training pairs" parquet="true"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--bin-size" type="integer" value="" min="1" optional="true" label="Distance bin" help="10,000 bases by default."/>
            <param argument="--seed" type="integer" value="0" min="0" label="Random seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: training pairs">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="pairs" value="labelled.tsv"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="label"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Keep the positive pairs, and draw negatives to match them.

Matched for expression, a negative's gene is expressed (1 RPKM or more) if its positive's is. A pair is active
if its gene has any expression and, where the elements are given, it overlaps one that has signal.

**Output: training pairs**

**Example**

@EXAMPLE_DATA@

- Labelled pairs: `labelled.tsv`

The same in a terminal:

    distal sample --pairs labelled.tsv --out sampled.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
