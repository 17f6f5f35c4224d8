<!-- Written by `make generate` from distal/commands/panel.py. -->
<tool id="distal_panel" name="Distal panel" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>gather many cell types' activity and expression for EAGLE's correlations</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="4096"/>
    <version_command>distal-panel --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-panel
            #for $its_name, $dataset in $named_datasets($samples)
                --sample=$quoted($its_name)=$linked($dataset)
            #end for
            --annotation $linked($annotation)
            #if $expression
                --expression $linked($expression)
            #end if
            #for $its_name, $dataset in $named_datasets($advanced.genes)
                --genes=$quoted($its_name)=$linked($dataset)
            #end for
            #if $elements
                --elements $linked($elements)
            #end if
            --out 'out.$out_format'
            --threads "\${GALAXY_SLOTS:-1}"
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <conditional name="samples">
            <param name="way" type="select" label="Samples" help="Each cell type's accessibility or H3K27ac, named like its expression. Files with one name are replicates.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Sample" min="1" default="1">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="bed,encodepeak,interval,tabular,bedgraph,bigwig,bigbed,bam,unsorted.bam,cram,tabular.gz" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="bed,encodepeak,interval,tabular,bedgraph,bigwig,bigbed,bam,unsorted.bam,cram,tabular.gz" label="Samples, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <param argument="--annotation" type="data" format="gtf,gff3,gff,gtf.gz,gff3.gz,bed,tabular,csv" label="Gene annotation" help="GTF, GFF3, BED or a table."/>
        <param argument="--expression" type="data" format="tabular,tsv,csv,txt" optional="true" label="Expression" help="A matrix with a column per sample."/>
        <param argument="--elements" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Your own elements" help="By default the merged peaks of all samples."/>
        <expand macro="table_format" name="out_format" label="Format of the output: panel" parquet="true"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <conditional name="genes">
                <param name="way" type="select" label="Genes of each sample" help="From Distal genes with its expression, for samples that are in no matrix.">
                    <option value="each" selected="true">Pick datasets and name them</option>
                    <option value="collection">Take them from a collection</option>
                </param>
                <when value="each">
                    <repeat name="entries" title="Genes" min="0" default="0">
                        <param name="name" type="text" label="Name">
                            <expand macro="name_text"/>
                        </param>
                        <param name="files" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Datasets"/>
                    </repeat>
                </when>
                <when value="collection">
                    <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Genes of each sample, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
                </when>
            </conditional>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: panel">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <conditional name="samples">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="cell01"/>
                    <param name="files" value="cell01.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell02"/>
                    <param name="files" value="cell02.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell03"/>
                    <param name="files" value="cell03.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell04"/>
                    <param name="files" value="cell04.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell05"/>
                    <param name="files" value="cell05.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell06"/>
                    <param name="files" value="cell06.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell07"/>
                    <param name="files" value="cell07.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell08"/>
                    <param name="files" value="cell08.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell09"/>
                    <param name="files" value="cell09.DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell10"/>
                    <param name="files" value="cell10.DNase.narrowPeak"/>
                </repeat>
            </conditional>
            <param name="annotation" value="annotation.gtf"/>
            <param name="expression" value="expression_matrix.tsv"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="cell10"/>
                    <has_text text="element"/>
                    <has_text text="GENE1"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Gather many cell types' activity and expression for EAGLE's correlations.

The correlations need 10 samples or more. The cell type that you score need not be among them, and its elements
need not be the panel's.

**Output: panel**

- *kind*: element or gene
- *chrom, start, end*: its place, in BED coordinates
- *gene_id, symbol*: a gene's names; a dot for an element
- *one per sample*: an element's signal or a gene's expression, in the sample's own unit

**Example**

@EXAMPLE_DATA@

- Samples: `cell01.DNase.narrowPeak` as cell01, `cell02.DNase.narrowPeak` as cell02, `cell03.DNase.narrowPeak` as cell03, `cell04.DNase.narrowPeak` as cell04, `cell05.DNase.narrowPeak` as cell05, `cell06.DNase.narrowPeak` as cell06, `cell07.DNase.narrowPeak` as cell07, `cell08.DNase.narrowPeak` as cell08, `cell09.DNase.narrowPeak` as cell09, `cell10.DNase.narrowPeak` as cell10
- Gene annotation: `annotation.gtf`
- Expression: `expression_matrix.tsv`

The same in a terminal:

    distal panel --sample cell01=cell01.DNase.narrowPeak \
        --sample cell02=cell02.DNase.narrowPeak --sample cell03=cell03.DNase.narrowPeak \
        --sample cell04=cell04.DNase.narrowPeak --sample cell05=cell05.DNase.narrowPeak \
        --sample cell06=cell06.DNase.narrowPeak --sample cell07=cell07.DNase.narrowPeak \
        --sample cell08=cell08.DNase.narrowPeak --sample cell09=cell09.DNase.narrowPeak \
        --sample cell10=cell10.DNase.narrowPeak --annotation annotation.gtf \
        --expression expression_matrix.tsv --out panel_table.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1371/journal.pcbi.1007436</citation>
    </citations>
</tool>
