<!-- Written by `make generate` from distal/commands/plan.py. -->
<tool id="distal_plan" name="Distal plan" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>choose the form of a model that fits the inputs, and check that they agree</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-plan --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-plan
            #for $its_name, $dataset in $named_datasets($tracks)
                --track=$quoted($its_name)=$linked($dataset)
            #end for
            --annotation $linked($annotation)
            #for $dataset in $all_datasets($expression, $advanced.expression_collection)
                --expression $linked($dataset)
            #end for
            #if $expression_column
                --expression-column=$quoted($expression_column)
            #end if
            #if $elements
                --elements $linked($elements)
            #end if
            #if $pairs
                --pairs $linked($pairs)
            #end if
            #if $panel
                --panel $linked($panel)
            #end if
            #if $advanced.contacts
                --contacts $linked($advanced.contacts)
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
            #if $advanced.recipe
                --recipe='$advanced.recipe'
            #end if
            --out 'plan.json'
        @END@
    ]]></command>
    <inputs>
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
        <param argument="--annotation" type="data" format="gtf,gff3,gff,gtf.gz,gff3.gz,bed,tabular,csv" label="Gene annotation" help="GTF, GFF3, BED or a table."/>
        <param argument="--expression" type="data" format="tabular,tsv,csv,txt" multiple="true" optional="true" label="Expression" help="TPM, FPKM or counts, by gene or transcript. Several files are replicates."/>
        <param argument="--expression-column" type="text" value="" optional="true" label="Expression column" help="The sample to use, if the file has several.">
            <expand macro="text_as_typed"/>
        </param>
        <param argument="--elements" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Your own elements" help="BED or a table."/>
        <param argument="--pairs" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Your own pairs" help="chrom start end gene_id tss."/>
        <param argument="--panel" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Panel" help="From Distal panel, for EAGLE's correlations."/>
        <param argument="--gene-list" type="data" format="txt,tabular,csv" optional="true" label="File of genes of interest" help="Ids or symbols."/>
        <param argument="--gene-names" type="text" value="" optional="true" label="Genes of interest" help="Ids or symbols, apart by commas or blanks.">
            <expand macro="text_as_typed"/>
        </param>
        <param argument="--model" type="select" label="Model" help="A shipped model or a model file.">
            <option value="regulation" selected="true">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param name="model_file" type="data" format="json" optional="true" label="Or a model file from the history" help="Used in place of the model above."/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--contacts" type="data" format="cool,mcool,hic,tabular,bed,txt" optional="true" label="Contact map" help="For the abc model: .hic, .cool, .mcool, or BEDPE with a value."/>
            <param argument="--recipe" type="select" optional="true" label="Recipe to train" help="Plan the training of a new model instead.">
                <option value="regulation">Regulation</option>
                <option value="contact">Contact</option>
                <option value="ripple">RIPPLE</option>
                <option value="eagle">EAGLE</option>
            </param>
            <param name="expression_collection" type="data_collection" collection_type="list" format="tabular,tsv,csv,txt" optional="true" label="Expression, as a collection" help="Used beside any datasets picked above."/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="json" from_work_dir="plan.json" label="${tool.name} on ${on_string}: model for this run"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <conditional name="tracks">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <conditional name="assay">
                        <param name="known" value="DNase"/>
                    </conditional>
                    <param name="files" value="DNase.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <conditional name="assay">
                        <param name="known" value="CTCF"/>
                    </conditional>
                    <param name="files" value="CTCF.narrowPeak"/>
                </repeat>
                <repeat name="entries">
                    <conditional name="assay">
                        <param name="known" value="H3K27ac"/>
                    </conditional>
                    <param name="files" value="H3K27ac.broadPeak"/>
                </repeat>
            </conditional>
            <param name="annotation" value="annotation.gtf"/>
            <param name="expression" value="expression.tsv"/>
            <section name="advanced">
                <param name="recipe" value="ripple"/>
            </section>
            <output name="out" ftype="json">
                <assert_contents>
                    <has_text text="distal-model"/>
                    <has_text text="H3K27ac"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Choose the form of a model that fits the inputs, and check that they agree.

It writes the model file from which the other steps take their settings, with a record of the inputs.

**Output: model for this run**

**Example**

@EXAMPLE_DATA@

- Tracks: `DNase.narrowPeak` as DNase, `CTCF.narrowPeak` as CTCF, `H3K27ac.broadPeak` as H3K27ac
- Gene annotation: `annotation.gtf`
- Expression: `expression.tsv`
- Recipe to train: `ripple`

The same in a terminal:

    distal plan --track DNase=DNase.narrowPeak --track CTCF=CTCF.narrowPeak \
        --track H3K27ac=H3K27ac.broadPeak --annotation annotation.gtf \
        --expression expression.tsv --recipe ripple --out plan.json

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
