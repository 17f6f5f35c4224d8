<!-- Written by `make generate` from distal/commands/extract.py. -->
<tool id="distal_extract" name="Distal extract" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>measure tracks over regions: one column per track</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="2048"/>
    <version_command>distal-extract --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-extract
            --regions $linked($regions)
            #for $its_name, $dataset in $named_datasets($tracks)
                --track=$quoted($its_name)=$linked($dataset)
            #end for
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            --span='$span'
            #if $statistic
                --statistic='$statistic'
            #end if
            #if $advanced.peak_value
                --peak-value='$advanced.peak_value'
            #end if
            #if $advanced.replicates
                --replicates='$advanced.replicates'
            #end if
            --out 'out.$out_format'
            --threads "\${GALAXY_SLOTS:-1}"
        && mv 'out.$out_format' '$out'
        @END@
    ]]></command>
    <inputs>
        <param argument="--regions" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" label="Regions" help="BED, or a table of elements or genes."/>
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
        <param argument="--span" type="select" label="What to measure" help="The region itself, or a genes table's promoter.">
            <option value="region" selected="true">Region</option>
            <option value="promoter">Promoter</option>
        </param>
        <param argument="--statistic" type="select" optional="true" label="Statistic" help="By default (auto) the maximum of peaks, the mean of coverage, and the count of reads.">
            <option value="auto">Auto</option>
            <option value="presence">Presence</option>
            <option value="max">Max</option>
            <option value="mean">Mean</option>
            <option value="sum">Sum</option>
            <option value="count">Count</option>
        </param>
        <expand macro="table_format" name="out_format" label="Format of the output: regions with signal" parquet="false"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--peak-value" type="select" optional="true" label="A peak's value" help="Its signal by default. RIPPLE takes the q or p value.">
                <option value="signal">Signal</option>
                <option value="significance">Significance</option>
            </param>
            <param argument="--replicates" type="select" optional="true" label="Replicates" help="By default they are brought to one scale and averaged.">
                <option value="mean">Mean</option>
                <option value="max">Max</option>
                <option value="sum">Sum</option>
            </param>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: regions with signal">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="regions" value="elements.tsv"/>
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
            <param name="model_file" value="plan.json"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="element_id"/>
                    <has_text text="CTCF"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="regions" value="genes.tsv"/>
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
            <param name="model_file" value="plan.json"/>
            <param name="span" value="promoter"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="tss"/>
                    <has_text text="DNase"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Measure tracks over regions: one column per track.

With a model, only the tracks that it reads are measured.

**Output: regions with signal**

- *the regions' columns*: as they were
- *one per track*: its value in the region; 0 means no signal

**Example**

@EXAMPLE_DATA@

- Regions: `elements.tsv`
- Tracks: `DNase.narrowPeak` as DNase, `CTCF.narrowPeak` as CTCF, `H3K27ac.broadPeak` as H3K27ac
- Model to take the settings from: `plan.json`

The same in a terminal:

    distal extract --regions elements.tsv --track DNase=DNase.narrowPeak \
        --track CTCF=CTCF.narrowPeak --track H3K27ac=H3K27ac.broadPeak \
        --model plan.json --out element_signal.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
