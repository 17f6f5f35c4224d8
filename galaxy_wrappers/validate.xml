<!-- Written by `make generate` from distal/commands/validate.py. -->
<tool id="distal_validate" name="Distal validate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>judge scores, ours or anyone's, against measurements, beside the distance baseline</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="2048"/>
    <version_command>distal-validate --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-validate
            --scores $linked($scores)
            #for $its_name, $dataset in $named_datasets($rivals)
                --rivals=$quoted($its_name)=$linked($dataset)
            #end for
            #if $crispr
                --crispr $linked($crispr)
            #end if
            #for $dataset in $all_datasets($loops, $advanced.loops_collection)
                --loops $linked($dataset)
            #end for
            #for $dataset in $all_datasets($eqtls, $advanced.eqtls_collection)
                --eqtls $linked($dataset)
            #end for
            #if $contacts
                --contacts $linked($contacts)
            #end if
            #for $its_name, $dataset in $named_datasets($tracks)
                --track=$quoted($its_name)=$linked($dataset)
            #end for
            #if $genes
                --genes $linked($genes)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if str($threshold)
                --threshold='$threshold'
            #end if
            #for $item in $comma_separated($advanced.columns)
                --columns=$quoted($item)
            #end for
            #for $item in $comma_separated($advanced.rival_thresholds)
                --rival-thresholds=$quoted($item)
            #end for
            #if $advanced.combine
                --combine='$advanced.combine'
            #end if
            #if $advanced.baits
                --baits $linked($advanced.baits)
            #end if
            #if $advanced.tested
                --tested $linked($advanced.tested)
            #end if
            $advanced.any_distance
            --slop='$advanced.slop'
            #if str($advanced.resolution)
                --resolution='$advanced.resolution'
            #end if
            #if $advanced.contacts_contig
                --contacts-contig=$quoted($advanced.contacts_contig)
            #end if
            --rounds='$advanced.rounds'
            --seed='$advanced.seed'
            --out 'metrics.tsv'
            #if $write_curves
                --out-curves 'curves.tsv'
            #end if
            --threads "\${GALAXY_SLOTS:-1}"
        @END@
    ]]></command>
    <inputs>
        <param argument="--scores" type="data" format="tabular,parquet,tsv,csv" label="Scores" help="Ours, or ABC's, ENCODE-rE2G's, EAGLE's or RIPPLE's."/>
        <conditional name="rivals">
            <param name="way" type="select" label="Rival maps" help="To set beside the scores.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Rivals" min="0" default="0">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Rival maps, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <param argument="--crispr" type="data" format="tabular,parquet,tsv,csv" optional="true" label="CRISPR screen" help="As in the field's benchmark."/>
        <param argument="--loops" type="data" format="tabular,bed,interval,tsv,csv,txt" multiple="true" optional="true" label="Loops" help="BEDPE, HiCCUPS, ibed or FitHiChIP; each is one test."/>
        <param argument="--eqtls" type="data" format="tabular,bed,interval,tsv,csv,txt" multiple="true" optional="true" label="eQTLs" help="GTEx pairs; each is one test."/>
        <param argument="--contacts" type="data" format="cool,mcool,hic,tabular,bed,txt" optional="true" label="Contact map" help=".hic, .cool, .mcool, or BEDPE with a value."/>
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
        <param argument="--genes" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Genes table" help="From Distal genes."/>
        <param name="model_file" type="data" format="json" optional="true" label="Model that made the scores" help="For its threshold, promoters and tracks."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--threshold" type="float" value="" optional="true" label="Threshold" help="The least score of a link; the model's by default."/>
        <param name="write_curves" type="boolean" checked="false" label="Also write: curves"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--columns" type="text" value="" optional="true" label="Score columns" help="The first is tested against the others. Separate several with commas.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--rival-thresholds" type="text" value="" optional="true" label="The rivals' thresholds" help="One each. By default every row is a link. Separate several with commas.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--combine" type="select" optional="true" label="Several elements in a tested one" help="By default ABC's sum, rE2G's mean, else the max.">
                <option value="mean">Mean</option>
                <option value="max">Max</option>
                <option value="sum">Sum</option>
            </param>
            <param argument="--baits" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Baits" help="A loop could be found if an end is on one."/>
            <param argument="--tested" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Tested regions" help="Or if both ends are in them."/>
            <param argument="--any-distance" type="boolean" truevalue="--any-distance" falsevalue="" checked="false" label="Count pairs that are shorter or longer than every loop"/>
            <param argument="--slop" type="integer" value="0" min="0" label="Widen anchors by" help="Bases on each side."/>
            <param argument="--resolution" type="integer" value="" min="1" optional="true" label="Contact bins" help="By default the finest of 5 kb or more."/>
            <param argument="--contacts-contig" type="text" value="" optional="true" label="Contig of the contacts" help="For a list of two positions and a value.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--rounds" type="integer" value="1000" min="0" max="10000" label="Bootstrap rounds"/>
            <param argument="--seed" type="integer" value="0" min="0" label="Random seed"/>
            <param name="loops_collection" type="data_collection" collection_type="list" format="tabular,bed,interval,tsv,csv,txt" optional="true" label="Loops, as a collection" help="Used beside any datasets picked above."/>
            <param name="eqtls_collection" type="data_collection" collection_type="list" format="tabular,bed,interval,tsv,csv,txt" optional="true" label="eQTLs, as a collection" help="Used beside any datasets picked above."/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="metrics.tsv" label="${tool.name} on ${on_string}: figures"/>
        <data name="out_curves" format="tabular" from_work_dir="curves.tsv" label="${tool.name} on ${on_string}: curves">
            <filter>write_curves</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="scores" value="held_out.tsv"/>
            <param name="write_curves" value="true"/>
            <section name="advanced">
                <param name="rounds" value="100"/>
            </section>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="auroc"/>
                    <has_text text="distance"/>
                </assert_contents>
            </output>
            <output name="out_curves" ftype="tabular">
                <assert_contents>
                    <has_text text="precision"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="scores" value="scores.tsv"/>
            <conditional name="rivals">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="links"/>
                    <param name="files" value="links.tsv"/>
                </repeat>
            </conditional>
            <param name="crispr" value="crispr.tsv"/>
            <param name="loops" value="loops.bedpe"/>
            <param name="eqtls" value="eqtls.tsv"/>
            <param name="contacts" value="contacts.cool"/>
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
                        <param name="known" value="H3K4me3"/>
                    </conditional>
                    <param name="files" value="H3K4me3.broadPeak"/>
                </repeat>
            </conditional>
            <param name="genes" value="genes.tsv"/>
            <param name="model_file" value="model.json"/>
            <param name="write_curves" value="false"/>
            <section name="advanced">
                <param name="rounds" value="20"/>
            </section>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="crispr"/>
                    <has_text text="fold_enrichment"/>
                    <has_text text="eqtls"/>
                    <has_text text="median_top"/>
                    <has_text text="promoter_signal"/>
                    <has_text text="model input"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Judge scores, ours or anyone's, against measurements, beside the distance baseline.

The table's own labels and a CRISPR screen give accuracy. Loops, eQTLs and tracks give the enrichment of the links,
and a contact map the counts of the best against the worst tenth. Each comes with a distance-matched control.

**Output: figures**

- *evidence, dataset*: labels, crispr, loops, eqtls, contacts, element_signal or promoter_signal; its file or track
- *predictor*: a score column, a rival map, or the baseline `distance`
- *versus*: if filled, the row is the predictor's figure less this one's
- *subset*: all pairs, a distance band, a ratio of positives to negatives, or distance-matched
- *metric, value*: the figure
- *low, high, p_value*: its 95% bootstrap interval; the test of no difference or no enrichment
- *n, positives*: the pairs or links behind the figure, and those of them that the measurement supports
- *note*: `model input` for a track that the model read, and which so cannot validate it

**Output: curves**

- *evidence, predictor*: as in the figures
- *threshold, precision, recall, false_positive_rate*: a point of the precision-recall and ROC curves

**Example**

@EXAMPLE_DATA@

- Scores: `held_out.tsv`
- Bootstrap rounds: `100`

The same in a terminal:

    distal validate --scores held_out.tsv --rounds 100 --out metrics.tsv \
        --out-curves curves.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
        <citation type="doi">10.1371/journal.pcbi.1007436</citation>
    </citations>
</tool>
