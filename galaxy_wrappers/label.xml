<!-- Written by `make generate` from distal/commands/label.py. -->
<tool id="distal_label" name="Distal label" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>label pairs by measured interactions</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-label --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-label
            --pairs $linked($pairs)
            #for $dataset in $all_datasets($loops, $advanced.loops_collection)
                --loops $linked($dataset)
            #end for
            #if $crispr
                --crispr $linked($crispr)
            #end if
            #if $eqtls
                --eqtls $linked($eqtls)
            #end if
            #if $genes
                --genes $linked($genes)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if $baits
                --baits $linked($baits)
            #end if
            #if $tested
                --tested $linked($tested)
            #end if
            #if str($min_distance)
                --min-distance='$min_distance'
            #end if
            #if str($max_distance)
                --max-distance='$max_distance'
            #end if
            $range_from_loops
            --slop='$advanced.slop'
            $drop_untested
            --out 'out.$out_format'
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--pairs" type="data" format="tabular,parquet,tsv,csv" label="Pairs" help="From Distal pairs."/>
        <param argument="--loops" type="data" format="tabular,bed,interval,tsv,csv,txt" multiple="true" optional="true" label="Loops" help="BEDPE, HiCCUPS, ibed or FitHiChIP."/>
        <param argument="--crispr" type="data" format="tabular,bed,interval,tsv,csv,txt" optional="true" label="CRISPR screen" help="In the layout of the ENCODE benchmark."/>
        <param argument="--eqtls" type="data" format="tabular,bed,interval,tsv,csv,txt" optional="true" label="eQTLs" help="Variant-gene pairs, as GTEx writes them."/>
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
        <param argument="--baits" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Baits" help="A testable pair has an end on one."/>
        <param argument="--tested" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Tested regions" help="A testable pair has both ends in them."/>
        <param argument="--min-distance" type="integer" value="" min="0" optional="true" label="Least distance that the assay sees"/>
        <param argument="--max-distance" type="integer" value="" min="0" optional="true" label="Greatest distance that the assay sees"/>
        <param argument="--range-from-loops" type="boolean" truevalue="--range-from-loops" falsevalue="" checked="false" label="Take those distances from the shortest and longest loop"/>
        <param argument="--drop-untested" type="boolean" truevalue="--drop-untested" falsevalue="" checked="false" label="Leave out the pairs without a label"/>
        <expand macro="table_format" name="out_format" label="Format of the output: labelled pairs" parquet="true"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--slop" type="integer" value="0" min="0" label="Widen anchors by" help="Bases on each side."/>
            <param name="loops_collection" type="data_collection" collection_type="list" format="tabular,bed,interval,tsv,csv,txt" optional="true" label="Loops, as a collection" help="Used beside any datasets picked above."/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: labelled pairs">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="pairs" value="pairs.tsv"/>
            <param name="loops" value="loops.bedpe"/>
            <param name="genes" value="genes.tsv"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="label"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="pairs" value="pairs.tsv"/>
            <param name="crispr" value="crispr.tsv"/>
            <param name="drop_untested" value="true"/>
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

Label pairs by measured interactions.

A pair is positive if its element lies on one anchor of a loop and its promoter on the other, if silencing the
element lowered the gene, or if the element holds an eQTL of the gene. A pair that the assay could not have found
has no label. Without measurements, the table's own labels are kept.

**Output: labelled pairs**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: the element's name
- *gene_id, symbol, tss*: the gene and its transcription start site
- *distance*: from the element's midpoint to the TSS
- *label*: 1 if measured, 0 if not, empty if the assay could not have found it

**Example**

@EXAMPLE_DATA@

- Pairs: `pairs.tsv`
- Loops: `loops.bedpe`
- Genes table: `genes.tsv`

The same in a terminal:

    distal label --pairs pairs.tsv --loops loops.bedpe --genes genes.tsv \
        --out labelled.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
