<!-- Written by `make generate` from distal/commands/pairs.py. -->
<tool id="distal_pairs" name="Distal pairs" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>list every element-gene pair within a distance, or check and complete your own pairs</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-pairs --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-pairs
            #if $elements
                --elements $linked($elements)
            #end if
            #if $genes
                --genes $linked($genes)
            #end if
            #if $pairs
                --pairs $linked($pairs)
            #end if
            #if $gene_list
                --gene-list $linked($gene_list)
            #end if
            #if $gene_names
                --gene-names=$quoted($gene_names)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if str($max_distance)
                --max-distance='$max_distance'
            #end if
            #if $keep
                --keep='$keep'
            #end if
            --out 'out.$out_format'
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--elements" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Elements" help="From Distal elements, or BED."/>
        <param argument="--genes" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Genes table" help="From Distal genes."/>
        <param argument="--pairs" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Your own pairs" help="chrom start end gene_id tss. Every row is kept."/>
        <param argument="--gene-list" type="data" format="txt,tabular,csv" optional="true" label="File of genes of interest" help="Ids or symbols."/>
        <param argument="--gene-names" type="text" value="" optional="true" label="Genes of interest" help="Ids or symbols, apart by commas or blanks.">
            <expand macro="text_as_typed"/>
        </param>
        <param name="model_file" type="data" format="json" optional="true" label="Model to take the settings from" help="Usually from Distal plan. Options win over it."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--max-distance" type="integer" value="" min="0" optional="true" label="Greatest distance" help="1,000,000 by default."/>
        <param argument="--keep" type="select" optional="true" label="Regions to pair" help="All by default. RIPPLE keeps those with signal in a column from Distal extract.">
            <option value="all">All</option>
            <option value="with_signal">With signal</option>
        </param>
        <expand macro="table_format" name="out_format" label="Format of the output: pairs" parquet="true"/>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: pairs">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="elements" value="element_signal.tsv"/>
            <param name="genes" value="gene_signal.tsv"/>
            <param name="max_distance" value="200000"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="element_id"/>
                    <has_text text="distance"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

List every element-gene pair within a distance, or check and complete your own pairs.

The distance runs from the element's midpoint to the TSS.

**Output: pairs**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: the element's name
- *gene_id, symbol, tss*: the gene and its transcription start site
- *distance*: from the element's midpoint to the TSS

**Example**

@EXAMPLE_DATA@

- Elements: `element_signal.tsv`
- Genes table: `gene_signal.tsv`
- Greatest distance: `200000`

The same in a terminal:

    distal pairs --elements element_signal.tsv --genes gene_signal.tsv \
        --max-distance 200000 --out pairs.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
