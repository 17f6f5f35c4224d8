<!-- Written by `make generate` from distal/commands/genes.py. -->
<tool id="distal_genes" name="Distal genes" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>turn an annotation into one row per gene, with its TSS, promoter and expression</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-genes --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-genes
            --annotation $linked($annotation)
            #for $dataset in $all_datasets($expression, $advanced.expression_collection)
                --expression $linked($dataset)
            #end for
            #if $expression_column
                --expression-column=$quoted($expression_column)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if str($upstream)
                --upstream='$upstream'
            #end if
            #if str($downstream)
                --downstream='$downstream'
            #end if
            #if $gene_types
                --gene-types='$gene_types'
            #end if
            --out 'out.$out_format'
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--annotation" type="data" format="gtf,gff3,gff,gtf.gz,gff3.gz,bed,tabular,csv" label="Gene annotation" help="GTF, GFF3, BED or a table."/>
        <param argument="--expression" type="data" format="tabular,tsv,csv,txt" multiple="true" optional="true" label="Expression" help="TPM, FPKM or counts, by gene or transcript. Several files are replicates."/>
        <param argument="--expression-column" type="text" value="" optional="true" label="Expression column" help="The sample to use, if the file has several.">
            <expand macro="text_as_typed"/>
        </param>
        <param name="model_file" type="data" format="json" optional="true" label="Model to take the settings from" help="Usually from Distal plan. Options win over it."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
        </param>
        <param argument="--upstream" type="integer" value="" min="0" optional="true" label="Promoter bases upstream" help="2,500 by default; EAGLE has 5,000."/>
        <param argument="--downstream" type="integer" value="" min="0" optional="true" label="Promoter bases downstream" help="2,500 by default; EAGLE has 500."/>
        <param argument="--gene-types" type="select" optional="true" label="Gene types" help="Protein-coding and long non-coding genes by default.">
            <option value="coding_and_lncrna">Coding and lncRNA</option>
            <option value="coding">Coding</option>
            <option value="all">All</option>
        </param>
        <expand macro="table_format" name="out_format" label="Format of the output: genes" parquet="false"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param name="expression_collection" type="data_collection" collection_type="list" format="tabular,tsv,csv,txt" optional="true" label="Expression, as a collection" help="Used beside any datasets picked above."/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: genes">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="annotation" value="annotation.gtf"/>
            <param name="expression" value="expression.tsv"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="promoter_start"/>
                    <has_text text="expression"/>
                    <has_text text="GENE1"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Turn an annotation into one row per gene, with its TSS, promoter and expression.

Expression is joined by id, symbol or transcript.

**Output: genes**

- *chrom, start, end, strand*: the gene, in BED coordinates
- *gene_id, symbol, gene_type*: as in the annotation
- *tss*: the transcription start site
- *promoter_start, promoter_end*: the promoter
- *expression*: if given; empty for a gene that the expression lacks

**Example**

@EXAMPLE_DATA@

- Gene annotation: `annotation.gtf`
- Expression: `expression.tsv`

The same in a terminal:

    distal genes --annotation annotation.gtf --expression expression.tsv \
        --out genes.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
