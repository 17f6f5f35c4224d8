<!-- Written by `make generate` from distal/commands/compare.py. -->
<tool id="distal_compare" name="Distal compare" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>tell shared links from specific ones, in two to hundreds of cell types</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-compare --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-compare
            #for $its_name, $dataset in $named_datasets($links)
                --links=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($scores)
                --scores=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($elements)
                --elements=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($genes)
                --genes=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($loops)
                --loops=$quoted($its_name)=$linked($dataset)
            #end for
            #if str($threshold)
                --threshold='$threshold'
            #end if
            #if $advanced.score_column
                --score-column=$quoted($advanced.score_column)
            #end if
            --margin='$margin'
            --out 'classes.tsv'
            #if $write_links
                --out-links 'out_links.$advanced.out_links_format'
            #end if
            #if $write_similarity
                --out-similarity 'similarity.tsv'
            #end if
            #if $write_counts
                --out-counts 'cell_type_counts.tsv'
            #end if
            #if $write_f_scores
                --out-f-scores 'f_scores.tsv'
            #end if
        #if $write_links
            && mv 'out_links.$advanced.out_links_format' '$out_links'
        #end if
        @END@
    ]]></command>
    <inputs>
        <conditional name="links">
            <param name="way" type="select" label="Links of each cell type" help="From Distal, ABC, ENCODE-rE2G, EAGLE or RIPPLE. A file without a name takes that of its file or folder.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Links" min="1" default="1">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" label="Links of each cell type, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <conditional name="scores">
            <param name="way" type="select" label="Scores of each cell type" help="Of all its pairs. With them, a pair that falls just short of a link counts as shared.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Scores" min="0" default="0">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Scores of each cell type, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <conditional name="elements">
            <param name="way" type="select" label="Elements of each cell type" help="All its elements, linked or not: elements.tsv of distal run, or BED.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Elements" min="0" default="0">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="bed,encodepeak,interval,tabular,bedgraph,parquet,csv" optional="true" label="Elements of each cell type, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <conditional name="genes">
            <param name="way" type="select" label="Genes of each cell type" help="With tracks and expression: genes.tsv of distal run. One table for several gives only the genes' places.">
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
                <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Genes of each cell type, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <conditional name="loops">
            <param name="way" type="select" label="Loops of each cell type" help="For the F-scores.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Loops" min="0" default="0">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="tabular,bed,interval,tsv,csv,txt" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="tabular,bed,interval,tsv,csv,txt" optional="true" label="Loops of each cell type, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <param argument="--threshold" type="float" value="" optional="true" label="Least score of a link" help="By default every row of the links counts."/>
        <param argument="--margin" type="float" value="1.0" min="0" max="10" label="Margin" help="The next best pairs that count as shared, per link. RIPPLE's is 1."/>
        <param name="write_links" type="boolean" checked="false" label="Also write: compared links"/>
        <param name="write_similarity" type="boolean" checked="false" label="Also write: similarity"/>
        <param name="write_counts" type="boolean" checked="false" label="Also write: cell types per link"/>
        <param name="write_f_scores" type="boolean" checked="false" label="Also write: F-scores against loops"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--score-column" type="text" value="" optional="true" label="Score column" help="If it has no usual heading.">
                <expand macro="text_as_typed"/>
            </param>
            <expand macro="table_format" name="out_links_format" label="Format of the output: compared links" parquet="false"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="classes.tsv" label="${tool.name} on ${on_string}: classes of link"/>
        <data name="out_links" format="tabular" label="${tool.name} on ${on_string}: compared links">
            <filter>write_links</filter>
            <change_format>
                <when input="advanced.out_links_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
        <data name="out_similarity" format="tabular" from_work_dir="similarity.tsv" label="${tool.name} on ${on_string}: similarity">
            <filter>write_similarity</filter>
        </data>
        <data name="out_counts" format="tabular" from_work_dir="cell_type_counts.tsv" label="${tool.name} on ${on_string}: cell types per link">
            <filter>write_counts</filter>
        </data>
        <data name="out_f_scores" format="tabular" from_work_dir="f_scores.tsv" label="${tool.name} on ${on_string}: F-scores against loops">
            <filter>write_f_scores</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="5">
            <conditional name="links">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="cell01"/>
                    <param name="files" value="cell01.links.tsv"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell02"/>
                    <param name="files" value="cell02.links.tsv"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell03"/>
                    <param name="files" value="cell03.links.tsv"/>
                </repeat>
            </conditional>
            <conditional name="elements">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="cell01"/>
                    <param name="files" value="cell01.elements.tsv"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell02"/>
                    <param name="files" value="cell02.elements.tsv"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell03"/>
                    <param name="files" value="cell03.elements.tsv"/>
                </repeat>
            </conditional>
            <conditional name="genes">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="cell01"/>
                    <param name="files" value="cell01.genes.tsv"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell02"/>
                    <param name="files" value="cell02.genes.tsv"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell03"/>
                    <param name="files" value="cell03.genes.tsv"/>
                </repeat>
            </conditional>
            <conditional name="loops">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="cell01"/>
                    <param name="files" value="cell01.loops.bedpe"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell02"/>
                    <param name="files" value="cell02.loops.bedpe"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="cell03"/>
                    <param name="files" value="cell03.loops.bedpe"/>
                </repeat>
            </conditional>
            <param name="write_links" value="true"/>
            <param name="write_similarity" value="true"/>
            <param name="write_counts" value="true"/>
            <param name="write_f_scores" value="true"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="shared"/>
                    <has_text text="enhancer_off"/>
                </assert_contents>
            </output>
            <output name="out_links" ftype="tabular">
                <assert_contents>
                    <has_text text="cell_types"/>
                    <has_text text="GENE"/>
                </assert_contents>
            </output>
            <output name="out_similarity" ftype="tabular">
                <assert_contents>
                    <has_text text="cell03"/>
                </assert_contents>
            </output>
            <output name="out_counts" ftype="tabular">
                <assert_contents>
                    <has_text text="cell_types"/>
                </assert_contents>
            </output>
            <output name="out_f_scores" ftype="tabular">
                <assert_contents>
                    <has_text text="distance_f_score"/>
                    <has_text text="both_on"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Tell shared links from specific ones, in two to hundreds of cell types.

Two links match if they have one gene and their elements overlap. With each cell type's elements and genes, a
specific link is classed by which of its ends are off in the other. Give the scores too if you have them: a
threshold alone makes noise look specific.

**Output: classes of link**

- *cell_type, other*: the links of one cell type, as they are in another
- *class*: shared, both_off, enhancer_off, promoter_off or both_on; specific if the ends' state is not known
- *links, share*: their number, and their share of the cell type's links
- *within_margin*: how many of the shared ones fall just short of a link in the other

**Output: compared links**

- *chrom, start, end, gene_id, symbol, tss*: the link
- *cell_type, score*: whose it is
- *cell_types*: how many cell types share it, its own too
- *class_in_NAME*: its class in each cell type, for up to 20

**Output: similarity**

- *cell_type*: rows and columns are in clustered order
- *one per cell type*: Jaccard's index

**Output: cell types per link**

- *cell_types, links, share*: how many distinct links are in one cell type, in two, and so on

**Output: F-scores against loops**

- *cell_type, other, class*: as in the classes
- *predicted, measured, agreeing*: pairs in the class by the links, by the loops, and by both
- *f_score, distance_f_score*: of the links, and of as many nearest pairs

**Example**

@EXAMPLE_DATA@

- Links of each cell type: `cell01.links.tsv` as cell01, `cell02.links.tsv` as cell02, `cell03.links.tsv` as cell03
- Elements of each cell type: `cell01.elements.tsv` as cell01, `cell02.elements.tsv` as cell02, `cell03.elements.tsv` as cell03
- Genes of each cell type: `cell01.genes.tsv` as cell01, `cell02.genes.tsv` as cell02, `cell03.genes.tsv` as cell03
- Loops of each cell type: `cell01.loops.bedpe` as cell01, `cell02.loops.bedpe` as cell02, `cell03.loops.bedpe` as cell03

The same in a terminal:

    distal compare --links cell01=cell01.links.tsv --links cell02=cell02.links.tsv \
        --links cell03=cell03.links.tsv --elements cell01=cell01.elements.tsv \
        --elements cell02=cell02.elements.tsv --elements cell03=cell03.elements.tsv \
        --genes cell01=cell01.genes.tsv --genes cell02=cell02.genes.tsv \
        --genes cell03=cell03.genes.tsv --loops cell01=cell01.loops.bedpe \
        --loops cell02=cell02.loops.bedpe --loops cell03=cell03.loops.bedpe \
        --out classes.tsv --out-links compared_links.tsv \
        --out-similarity similarity.tsv --out-counts cell_type_counts.tsv \
        --out-f-scores f_scores.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
        <citation type="doi">10.1371/journal.pcbi.1007436</citation>
    </citations>
</tool>
