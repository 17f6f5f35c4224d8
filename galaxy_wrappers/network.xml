<!-- Written by `make generate` from distal/commands/network.py. -->
<tool id="distal_network" name="Distal network" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>find subnetworks of links, cluster their ends, and test both for enrichment</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-network --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-network
            #for $its_name, $dataset in $named_datasets($links)
                --links=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($elements)
                --elements=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($genes)
                --genes=$quoted($its_name)=$linked($dataset)
            #end for
            #if $gene_sets
                --gene-sets $linked($gene_sets)
            #end if
            #if str($threshold)
                --threshold='$threshold'
            #end if
            #if $advanced.score_column
                --score-column=$quoted($advanced.score_column)
            #end if
            --clusters='$clusters'
            --min-genes='$min_genes'
            --shifts='$advanced.shifts'
            --seed='$advanced.seed'
            --out 'subnetworks.tsv'
            #if $write_kinds
                --out-kinds 'subnetwork_kinds.tsv'
            #end if
            #if $write_nodes
                --out-nodes 'nodes.tsv'
            #end if
            #if $write_clusters
                --out-clusters 'clusters.tsv'
            #end if
            #if $write_cluster_links
                --out-cluster-links 'cluster_links.tsv'
            #end if
            #if $write_tracks
                --out-tracks 'track_enrichment.tsv'
            #end if
            #if $write_gene_sets
                --out-gene-sets 'gene_set_enrichment.tsv'
            #end if
            #if $write_graph
                --out-graph 'network.graphml'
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
        <param argument="--gene-sets" type="data" format="tabular,txt" optional="true" label="Gene sets" help="GMT, by symbol or id."/>
        <param argument="--threshold" type="float" value="" optional="true" label="Least score of a link" help="By default every row of the links counts."/>
        <param argument="--clusters" type="integer" value="5" min="1" max="100" label="Clusters" help="Of elements, and as many of promoters."/>
        <param argument="--min-genes" type="integer" value="3" min="2" label="Least genes in a group that is tested for gene sets"/>
        <param name="write_kinds" type="boolean" checked="false" label="Also write: kinds of subnetwork"/>
        <param name="write_nodes" type="boolean" checked="false" label="Also write: linked elements and promoters"/>
        <param name="write_clusters" type="boolean" checked="false" label="Also write: clusters"/>
        <param name="write_cluster_links" type="boolean" checked="false" label="Also write: links between clusters"/>
        <param name="write_tracks" type="boolean" checked="false" label="Also write: tracks at linked ends"/>
        <param name="write_gene_sets" type="boolean" checked="false" label="Also write: enriched gene sets"/>
        <param name="write_graph" type="boolean" checked="false" label="Also write: network for Cytoscape"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--score-column" type="text" value="" optional="true" label="Score column" help="If it has no usual heading.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--shifts" type="integer" value="200" min="1" max="10000" label="Shifts along the genome" help="For the neighbours' null."/>
            <param argument="--seed" type="integer" value="0" min="0" label="Random seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="subnetworks.tsv" label="${tool.name} on ${on_string}: subnetworks"/>
        <data name="out_kinds" format="tabular" from_work_dir="subnetwork_kinds.tsv" label="${tool.name} on ${on_string}: kinds of subnetwork">
            <filter>write_kinds</filter>
        </data>
        <data name="out_nodes" format="tabular" from_work_dir="nodes.tsv" label="${tool.name} on ${on_string}: linked elements and promoters">
            <filter>write_nodes</filter>
        </data>
        <data name="out_clusters" format="tabular" from_work_dir="clusters.tsv" label="${tool.name} on ${on_string}: clusters">
            <filter>write_clusters</filter>
        </data>
        <data name="out_cluster_links" format="tabular" from_work_dir="cluster_links.tsv" label="${tool.name} on ${on_string}: links between clusters">
            <filter>write_cluster_links</filter>
        </data>
        <data name="out_tracks" format="tabular" from_work_dir="track_enrichment.tsv" label="${tool.name} on ${on_string}: tracks at linked ends">
            <filter>write_tracks</filter>
        </data>
        <data name="out_gene_sets" format="tabular" from_work_dir="gene_set_enrichment.tsv" label="${tool.name} on ${on_string}: enriched gene sets">
            <filter>write_gene_sets</filter>
        </data>
        <data name="out_graph" format="xml" from_work_dir="network.graphml" label="${tool.name} on ${on_string}: network for Cytoscape">
            <filter>write_graph</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="8">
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
            </conditional>
            <param name="gene_sets" value="gene_sets.gmt"/>
            <param name="write_kinds" value="true"/>
            <param name="write_nodes" value="true"/>
            <param name="write_clusters" value="true"/>
            <param name="write_cluster_links" value="true"/>
            <param name="write_tracks" value="true"/>
            <param name="write_gene_sets" value="true"/>
            <param name="write_graph" value="true"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="multi_input"/>
                    <has_text text="GENE"/>
                </assert_contents>
            </output>
            <output name="out_kinds" ftype="tabular">
                <assert_contents>
                    <has_text text="multi_output"/>
                </assert_contents>
            </output>
            <output name="out_nodes" ftype="tabular">
                <assert_contents>
                    <has_text text="promoter"/>
                    <has_text text="GENE"/>
                </assert_contents>
            </output>
            <output name="out_clusters" ftype="tabular">
                <assert_contents>
                    <has_text text="element"/>
                    <has_text text="CTCF"/>
                </assert_contents>
            </output>
            <output name="out_cluster_links" ftype="tabular">
                <assert_contents>
                    <has_text text="expected"/>
                    <has_text text="cell02"/>
                </assert_contents>
            </output>
            <output name="out_tracks" ftype="tabular">
                <assert_contents>
                    <has_text text="promoter"/>
                    <has_text text="H3K27ac"/>
                </assert_contents>
            </output>
            <output name="out_gene_sets" ftype="tabular">
                <assert_contents>
                    <has_text text="neighbour_q_value"/>
                </assert_contents>
            </output>
            <output name="out_graph" ftype="xml">
                <assert_contents>
                    <has_text text="graphml"/>
                    <has_text text="GENE"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Find subnetworks of links, cluster their ends, and test both for enrichment.

The links alone give the subnetworks. Clusters and the tracks' enrichment need tables of elements and genes with a
column per track. Cell types that are given together are clustered together, so their cluster ids match.

**Output: subnetworks**

- *cell_type, subnetwork*: its number counts from 1, the one with most links first
- *kind*: single, multi_input (one promoter), multi_output (one element) or multi_input_multi_output
- *chrom, start, end*: its extent
- *elements, promoters, links, genes*: what it holds

**Output: kinds of subnetwork**

- *cell_type, kind, subnetworks*: the number of each kind
- *elements, promoters, links*: what they hold

**Output: linked elements and promoters**

- *cell_type, side, name*: an element or a promoter
- *chrom, start, end, gene_id*: the element, or the TSS and its gene
- *links, subnetwork, cluster*: its number of links, and where it belongs

**Output: clusters**

- *cell_type, side, cluster, members*: an id means one pattern in all cell types
- *track, signal*: the members' mean, from 0 to 1

**Output: links between clusters**

- *cell_type, element_cluster, promoter_cluster, links*: the links between two clusters
- *expected*: if ends paired at random
- *fold, p_value, q_value*: observed over expected, the hypergeometric test, and Benjamini-Hochberg

**Output: tracks at linked ends**

- *cell_type, side, track*: a track at elements or at promoters
- *linked_with_signal, linked, all_with_signal, all*: counts of regions
- *fold, p_value, q_value*: observed over expected, the hypergeometric test, and Benjamini-Hochberg

**Output: enriched gene sets**

- *cell_type, group_kind, group, gene_set*: a subnetwork or a promoter cluster, and a set
- *overlap, group_genes, set_genes, all_genes*: counts of genes that could have been linked
- *fold, p_value, q_value*: observed over expected, the hypergeometric test, and Benjamini-Hochberg
- *neighbour_q_value*: the false discovery rate when neighbouring genes stay together
- *genes*: the overlap

**Output: network for Cytoscape**

**Example**

@EXAMPLE_DATA@

- Links of each cell type: `cell01.links.tsv` as cell01, `cell02.links.tsv` as cell02
- Elements of each cell type: `cell01.elements.tsv` as cell01, `cell02.elements.tsv` as cell02
- Genes of each cell type: `cell01.genes.tsv` as cell01, `cell02.genes.tsv` as cell02
- Gene sets: `gene_sets.gmt`

The same in a terminal:

    distal network --links cell01=cell01.links.tsv --links cell02=cell02.links.tsv \
        --elements cell01=cell01.elements.tsv --elements cell02=cell02.elements.tsv \
        --genes cell01=cell01.genes.tsv --genes cell02=cell02.genes.tsv \
        --gene-sets gene_sets.gmt --out subnetworks.tsv \
        --out-kinds subnetwork_kinds.tsv --out-nodes nodes.tsv \
        --out-clusters end_clusters.tsv --out-cluster-links cluster_links.tsv \
        --out-tracks track_enrichment.tsv --out-gene-sets gene_set_enrichment.tsv \
        --out-graph network.graphml

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
    </citations>
</tool>
