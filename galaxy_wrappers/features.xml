<!-- Written by `make generate` from distal/commands/features.py. -->
<tool id="distal_features" name="Distal features" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>compute the features of pairs: the named sets, or what a model needs</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="2048"/>
    <version_command>distal-features --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-features
            --pairs $linked($pairs)
            #if $elements
                --elements $linked($elements)
            #end if
            #if $genes
                --genes $linked($genes)
            #end if
            #for $its_name, $dataset in $named_datasets($tracks)
                --track=$quoted($its_name)=$linked($dataset)
            #end for
            #if $panel
                --panel $linked($panel)
            #end if
            #if $advanced.contacts
                --contacts $linked($advanced.contacts)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #for $item in $comma_separated($sets)
                --sets=$quoted($item)
            #end for
            #if $advanced.encoding
                --encoding='$advanced.encoding'
            #end if
            #if $advanced.values
                --values='$advanced.values'
            #end if
            #if $advanced.extras
                --extras='$advanced.extras'
            #end if
            #if $advanced.scale
                --scale='$advanced.scale'
            #end if
            --out 'out.$out_format'
            #if $write_recipe
                --out-recipe 'recipe.json'
            #end if
            --threads "\${GALAXY_SLOTS:-1}"
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--pairs" type="data" format="tabular,parquet,tsv,csv" label="Pairs" help="From Distal pairs, or your own."/>
        <param argument="--elements" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Elements" help="All of the genome's, best with signal from Distal extract."/>
        <param argument="--genes" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Genes table" help="From Distal genes."/>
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
        <param argument="--panel" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Panel" help="From Distal panel, for EAGLE's correlations."/>
        <param name="model_file" type="data" format="json" optional="true" label="Model" help="Make exactly the features that it needs."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--sets" type="select" multiple="true" optional="true" label="Feature sets" help="Without a model; ripple by default.">
            <option value="regulation">Regulation</option>
            <option value="contact">Contact</option>
            <option value="ripple">RIPPLE</option>
            <option value="eagle">EAGLE</option>
            <option value="abc">ABC</option>
        </param>
        <expand macro="table_format" name="out_format" label="Format of the output: features" parquet="true"/>
        <param name="write_recipe" type="boolean" checked="false" label="Also write: recipe of these features" help="For Distal train."/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--contacts" type="data" format="cool,mcool,hic,tabular,bed,txt" optional="true" label="Contact map" help="For the abc model: .hic, .cool, .mcool, or BEDPE with a value."/>
            <param argument="--encoding" type="select" optional="true" label="RIPPLE's encoding" help="Both ends (concat) by default.">
                <option value="concat">Concat</option>
                <option value="product">Product</option>
            </param>
            <param argument="--values" type="select" optional="true" label="RIPPLE's values" help="Binary by default.">
                <option value="binary">Binary</option>
                <option value="continuous">Continuous</option>
            </param>
            <param argument="--extras" type="select" optional="true" label="RIPPLE's extra features" help="Correlation by default, and expression if there is any.">
                <option value="both">Both</option>
                <option value="correlation">Correlation</option>
                <option value="expression">Expression</option>
                <option value="none">None</option>
            </param>
            <param argument="--scale" type="select" optional="true" label="EAGLE's scale" help="Standard by default, whatever the units; raw takes the values as given.">
                <option value="standard">Standard</option>
                <option value="raw">Raw</option>
            </param>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: features">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
        <data name="out_recipe" format="json" from_work_dir="recipe.json" label="${tool.name} on ${on_string}: recipe of these features">
            <filter>write_recipe</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="pairs" value="sampled.tsv"/>
            <param name="elements" value="element_signal.tsv"/>
            <param name="genes" value="gene_signal.tsv"/>
            <param name="model_file" value="plan.json"/>
            <param name="out_format" value="tsv"/>
            <param name="write_recipe" value="true"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="DNase_E"/>
                    <has_text text="CTCF_P"/>
                    <has_text text="Correlation"/>
                </assert_contents>
            </output>
            <output name="out_recipe" ftype="json">
                <assert_contents>
                    <has_text text="distal-model"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="pairs" value="sampled.tsv"/>
            <param name="genes" value="genes.tsv"/>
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
            <param name="sets" value="regulation"/>
            <param name="out_format" value="tsv"/>
            <param name="write_recipe" value="false"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="activity_share"/>
                    <has_text text="CTCF_between"/>
                    <has_text text="silent_gene"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="pairs" value="sampled.tsv"/>
            <param name="elements" value="elements.tsv"/>
            <param name="genes" value="genes.tsv"/>
            <param name="panel" value="panel_table.tsv"/>
            <param name="sets" value="eagle"/>
            <param name="out_format" value="tsv"/>
            <param name="write_recipe" value="false"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="EWS"/>
                    <has_text text="WEEC"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Compute the features of pairs: the named sets, or what a model needs.

The sets regulation and contact read the tracks and the genes. The others take signal from the columns that
Distal extract added to the elements and genes, and measure in the tracks whatever those lack.

**Output: features**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: the element's name
- *gene_id, symbol, tss*: the gene and its transcription start site
- *distance*: from the element's midpoint to the TSS
- *one per feature*: see the manual's page on methods

**Output: recipe of these features**

For Distal train.

**Example**

@EXAMPLE_DATA@

- Pairs: `sampled.tsv`
- Elements: `element_signal.tsv`
- Genes table: `gene_signal.tsv`
- Model: `plan.json`

The same in a terminal:

    distal features --pairs sampled.tsv --elements element_signal.tsv \
        --genes gene_signal.tsv --model plan.json --out features.tsv \
        --out-recipe recipe.json

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
        <citation type="doi">10.1371/journal.pcbi.1007436</citation>
    </citations>
</tool>
