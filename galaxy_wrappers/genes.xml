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
            #for $its_name, $dataset in $named_datasets($tracks)
                --track=$quoted($its_name)=$linked($dataset)
            #end for
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if $tss
                --tss='$tss'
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
        <conditional name="tracks">
            <param name="way" type="select" label="Tracks" help="Peaks, bigWig, bedGraph or reads, each named after its assay. Files with one name are replicates.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Track" min="0" default="0">
                    <conditional name="assay">
                        <param name="known" type="select" label="Assay">
                            <option value="DNase">DNase</option>
                            <option value="ATAC">ATAC</option>
                            <option value="H3K27ac">H3K27ac</option>
                            <option value="H3K4me1">H3K4me1</option>
                            <option value="H3K4me2">H3K4me2</option>
                            <option value="H3K4me3">H3K4me3</option>
                            <option value="H3K9ac">H3K9ac</option>
                            <option value="H3K27me3">H3K27me3</option>
                            <option value="H3K36me3">H3K36me3</option>
                            <option value="H3K79me2">H3K79me2</option>
                            <option value="H4K20me1">H4K20me1</option>
                            <option value="CTCF">CTCF</option>
                            <option value="RAD21">RAD21</option>
                            <option value="SMC3">SMC3</option>
                            <option value="POLR2A">POLR2A</option>
                            <option value="TBP">TBP</option>
                            <option value="TAF1">TAF1</option>
                            <option value="EP300">EP300</option>
                            <option value="MYC">MYC</option>
                            <option value="MAX">MAX</option>
                            <option value="JUND">JUND</option>
                            <option value="USF2">USF2</option>
                            <option value="other">Another one, which I name</option>
                        </param>
                        <when value="DNase"/>
                        <when value="ATAC"/>
                        <when value="H3K27ac"/>
                        <when value="H3K4me1"/>
                        <when value="H3K4me2"/>
                        <when value="H3K4me3"/>
                        <when value="H3K9ac"/>
                        <when value="H3K27me3"/>
                        <when value="H3K36me3"/>
                        <when value="H3K79me2"/>
                        <when value="H4K20me1"/>
                        <when value="CTCF"/>
                        <when value="RAD21"/>
                        <when value="SMC3"/>
                        <when value="POLR2A"/>
                        <when value="TBP"/>
                        <when value="TAF1"/>
                        <when value="EP300"/>
                        <when value="MYC"/>
                        <when value="MAX"/>
                        <when value="JUND"/>
                        <when value="USF2"/>
                        <when value="other">
                            <param name="name" type="text" label="Name">
                                <expand macro="name_text"/>
                            </param>
                        </when>
                    </conditional>
                    <param name="files" type="data" format="bed,encodepeak,interval,tabular,bedgraph,bigwig,bigbed,bam,unsorted.bam,cram,tabular.gz" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="bed,encodepeak,interval,tabular,bedgraph,bigwig,bigbed,bam,unsorted.bam,cram,tabular.gz" optional="true" label="Tracks, as a collection" help="Give a list collection whose elements carry the names, such as &quot;H3K27ac&quot;. What follows a colon is ignored, so that files can share a name: &quot;ATAC: rep1&quot;, &quot;ATAC: rep2&quot;."/>
            </when>
        </conditional>
        <param name="model_file" type="data" format="json" optional="true" label="Model to take the settings from" help="Usually from Distal plan. Options win over it."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--tss" type="select" optional="true" label="Which TSS" help="With accessibility or H3K27ac among the tracks, the one in use by default.">
            <option value="outermost">Outermost</option>
            <option value="in_use">In use</option>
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

Expression is joined by id, symbol or transcript. Of a gene's transcripts, the tracks choose the one whose promoter
is most active.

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
