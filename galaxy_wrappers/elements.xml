<!-- Written by `make generate` from distal/commands/elements.py. -->
<tool id="distal_elements" name="Distal elements" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>make candidate elements from tracks, from the states of a segmentation, or as tiles</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-elements --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-elements
            #for $its_name, $dataset in $named_datasets($tracks)
                --track=$quoted($its_name)=$linked($dataset)
            #end for
            #if $regions
                --regions $linked($regions)
            #end if
            #if $advanced.segmentation
                #for $dataset in $advanced.segmentation
                    --segmentation $linked($dataset)
                #end for
            #end if
            #for $item in $comma_separated($advanced.states)
                --states=$quoted($item)
            #end for
            #if $advanced.chrom_sizes
                --chrom-sizes $linked($advanced.chrom_sizes)
            #end if
            #if str($advanced.tile_size)
                --tile-size='$advanced.tile_size'
            #end if
            #if $genes
                --genes $linked($genes)
            #end if
            #if $blocklist
                --blocklist $linked($blocklist)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if $source
                --source='$source'
            #end if
            #if str($advanced.consensus_share)
                --consensus-share='$advanced.consensus_share'
            #end if
            #if str($advanced.summits)
                --summits='$advanced.summits'
            #end if
            #if str($widen_to)
                --widen-to='$widen_to'
            #end if
            #if str($cut_to)
                --cut-to='$cut_to'
            #end if
            #if str($min_length)
                --min-length='$min_length'
            #end if
            #if str($tss_distance)
                --tss-distance='$tss_distance'
            #end if
            --out 'out.$out_format'
        && mv 'out.$out_format' '$out'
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
        <param argument="--regions" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Your own elements" help="Used as they are, unless an option below says more."/>
        <param argument="--genes" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Genes table" help="From Distal genes."/>
        <param argument="--blocklist" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Blocklist" help="Elements that touch it go."/>
        <param name="model_file" type="data" format="json" optional="true" label="Model to take the settings from" help="Usually from Distal plan. Options win over it."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--source" type="select" optional="true" label="Rule for tracks" help="Merged peaks by default; where assays agree, as in EAGLE; or around summits and promoters, as in ABC.">
            <option value="peaks">Peaks</option>
            <option value="consensus">Consensus</option>
            <option value="summits">Summits</option>
        </param>
        <param argument="--widen-to" type="integer" value="" min="0" optional="true" label="Widen to" help="Grow shorter peaks to this before merging."/>
        <param argument="--cut-to" type="integer" value="" min="0" optional="true" label="Cut to" help="Cut longer merged peaks into equal pieces of at most this."/>
        <param argument="--min-length" type="integer" value="" min="0" optional="true" label="Least length"/>
        <param argument="--tss-distance" type="integer" value="" min="0" optional="true" label="Least distance from every TSS" help="Needs the genes."/>
        <expand macro="table_format" name="out_format" label="Format of the output: elements" parquet="false"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--segmentation" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" multiple="true" optional="true" label="Segmentations" help="BED with the state in column 4."/>
            <param argument="--states" type="text" value="" optional="true" label="Enhancer states of the segmentations" help="Separate several with commas.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--chrom-sizes" type="data" format="txt,tabular,csv" optional="true" label="Chromosome sizes" help="Cut the genome into tiles."/>
            <param argument="--tile-size" type="integer" value="" min="1" optional="true" label="Tile size" help="5,000 by default."/>
            <param argument="--consensus-share" type="float" value="" min="0" max="1" optional="true" label="Share of assays that must agree" help="0.5 by default."/>
            <param argument="--summits" type="integer" value="" min="1" optional="true" label="Strongest summits to keep" help="150,000 by default."/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: elements">
            <change_format>
                <when input="out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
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
            </conditional>
            <param name="blocklist" value="blocklist.bed"/>
            <param name="widen_to" value="500"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="element_id"/>
                    <has_text text="signal"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <conditional name="tracks">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <conditional name="assay">
                        <param name="known" value="DNase"/>
                    </conditional>
                    <param name="files" value="DNase.bam"/>
                </repeat>
            </conditional>
            <param name="genes" value="genes.tsv"/>
            <param name="source" value="summits"/>
            <param name="out_format" value="tsv"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="element_id"/>
                    <has_text text="signal"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Make candidate elements from tracks, from the states of a segmentation, or as tiles.

Of several tracks, accessibility places the elements, else H3K27ac. The peaks of all its files are merged. If it
has only reads or coverage, peaks are called from them first.

A consensus keeps the stretches that lie in a peak in enough of the assays; marks of silenced chromatin and of gene
bodies have no vote. The rule for summits takes 500 bases around the strongest, and around each TSS of the genes.

**Output: elements**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: its name
- *signal*: its strength in the track that placed it

**Example**

@EXAMPLE_DATA@

- Tracks: `DNase.narrowPeak` as DNase
- Blocklist: `blocklist.bed`
- Widen to: `500`

The same in a terminal:

    distal elements --track DNase=DNase.narrowPeak --blocklist blocklist.bed \
        --widen-to 500 --out elements.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1371/journal.pcbi.1007436</citation>
    </citations>
</tool>
