<!-- Written by `make generate` from distal/commands/fragments.py. -->
<tool id="distal_fragments" name="Distal fragments" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>keep the single-cell fragments of one cluster</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-fragments --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-fragments
            --fragments $linked($fragments)
            --clusters $linked($clusters)
            --cluster=$quoted($cluster)
            --out 'fragments.tsv'
        @END@
    ]]></command>
    <inputs>
        <param argument="--fragments" type="data" format="bed,encodepeak,interval,tabular,bedgraph,bigwig,bigbed,bam,unsorted.bam,cram,tabular.gz" label="Fragments" help="Single-cell, with the barcode in column 4."/>
        <param argument="--clusters" type="data" format="txt,tabular,csv" label="Clusters" help="A table of barcode and cluster."/>
        <param argument="--cluster" type="text" value="" optional="false" label="Cluster to keep">
            <expand macro="required_text"/>
        </param>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="fragments.tsv" label="${tool.name} on ${on_string}: the cluster's fragments"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="fragments" value="ATAC.fragments.tsv"/>
            <param name="clusters" value="clusters.tsv"/>
            <param name="cluster" value="cluster1"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="chr1"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Keep the single-cell fragments of one cluster.

The result is an ATAC track like any other, and gives that cluster's map.

**Output: the cluster's fragments**

- *as in the input*: contig, start, end, barcode and number of reads, without a header

**Example**

@EXAMPLE_DATA@

- Fragments: `ATAC.fragments.tsv`
- Clusters: `clusters.tsv`
- Cluster to keep: `cluster1`

The same in a terminal:

    distal fragments --fragments ATAC.fragments.tsv --clusters clusters.tsv \
        --cluster cluster1 --out cluster1.fragments.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
