<!-- Written by `make generate` from distal/commands/query.py. -->
<tool id="distal_query" name="Distal query" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>look up the links of genes, regions or variants, in one or many cell types</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-query --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-query
            #if $gene_names
                --gene-names=$quoted($gene_names)
            #end if
            #if $gene_list
                --gene-list $linked($gene_list)
            #end if
            #if $loci
                --loci=$quoted($loci)
            #end if
            #if $variants
                --variants $linked($variants)
            #end if
            #if $background
                --background $linked($background)
            #end if
            #for $its_name, $dataset in $named_datasets($links)
                --links=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($elements)
                --elements=$quoted($its_name)=$linked($dataset)
            #end for
            #if $genes
                --genes $linked($genes)
            #end if
            #if $scores
                --scores $linked($scores)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if str($threshold)
                --threshold='$threshold'
            #end if
            #if $advanced.score_column
                --score-column=$quoted($advanced.score_column)
            #end if
            #if $chrom_sizes
                --chrom-sizes $linked($chrom_sizes)
            #end if
            --out 'query.tsv'
            #if $write_ranking
                --out-ranking 'credible_genes.tsv'
            #end if
            #if $write_enrichment
                --out-enrichment 'variant_enrichment.tsv'
            #end if
        @END@
    ]]></command>
    <inputs>
        <param argument="--gene-names" type="text" value="" optional="true" label="Genes of interest" help="Ids or symbols, apart by commas or blanks.">
            <expand macro="text_as_typed"/>
        </param>
        <param argument="--gene-list" type="data" format="txt,tabular,csv" optional="true" label="File of genes of interest" help="Ids or symbols."/>
        <param argument="--loci" type="text" value="" optional="true" label="Positions or regions" help="Such as chr8:128413305 or chr8:128400000-128420000, from 1.">
            <expand macro="text_as_typed"/>
        </param>
        <param argument="--variants" type="data" format="vcf,vcf_bgzip,bed,interval,tabular,tsv,csv,txt" optional="true" label="Variants or regions" help="VCF, BED, a list of chr:pos, or credible sets: chrom, pos, pip."/>
        <param argument="--background" type="data" format="vcf,vcf_bgzip,bed,interval,tabular,tsv,csv,txt" optional="true" label="Background variants" help="For each cell type's enrichment."/>
        <conditional name="links">
            <param name="way" type="select" label="Links of each cell type" help="From Distal, ABC, ENCODE-rE2G, EAGLE or RIPPLE. A file without a name takes that of its file or folder.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Links" min="0" default="0">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Links of each cell type, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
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
        <param argument="--genes" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Genes table" help="For nearest genes, promoters and unknown names."/>
        <param argument="--scores" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Scores of one cell type" help="They tell why a gene has no link, and can replace links."/>
        <param name="model_file" type="data" format="json" optional="true" label="Model to take the threshold from" help="For scores without links."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--threshold" type="float" value="" optional="true" label="Least score of a link" help="By default every row of the links counts."/>
        <param argument="--chrom-sizes" type="data" format="len,tabular,txt" optional="true" label="Contig lengths of the links' assembly" help="To check the variants against."/>
        <param name="write_ranking" type="boolean" checked="false" label="Also write: genes of credible sets"/>
        <param name="write_enrichment" type="boolean" checked="false" label="Also write: enrichment of the variants"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--score-column" type="text" value="" optional="true" label="Score column" help="If it has no usual heading.">
                <expand macro="text_as_typed"/>
            </param>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="query.tsv" label="${tool.name} on ${on_string}: answers"/>
        <data name="out_ranking" format="tabular" from_work_dir="credible_genes.tsv" label="${tool.name} on ${on_string}: genes of credible sets">
            <filter>write_ranking</filter>
        </data>
        <data name="out_enrichment" format="tabular" from_work_dir="variant_enrichment.tsv" label="${tool.name} on ${on_string}: enrichment of the variants">
            <filter>write_enrichment</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="variants" value="credible_sets.tsv"/>
            <param name="background" value="background_variants.bed"/>
            <conditional name="links">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="sim"/>
                    <param name="files" value="links.tsv"/>
                </repeat>
            </conditional>
            <conditional name="elements">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="sim"/>
                    <param name="files" value="elements.tsv"/>
                </repeat>
            </conditional>
            <param name="genes" value="genes.tsv"/>
            <param name="chrom_sizes" value="chrom.sizes"/>
            <param name="write_ranking" value="true"/>
            <param name="write_enrichment" value="true"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="simvar1"/>
                    <has_text text="no element"/>
                </assert_contents>
            </output>
            <output name="out_ranking" ftype="tabular">
                <assert_contents>
                    <has_text text="set01"/>
                    <has_text text="GENE"/>
                </assert_contents>
            </output>
            <output name="out_enrichment" ftype="tabular">
                <assert_contents>
                    <has_text text="sim"/>
                    <has_text text="pip_fold"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="gene_names" value="GENE1,NOSUCH"/>
            <param name="genes" value="genes.tsv"/>
            <param name="scores" value="scores.tsv"/>
            <param name="model_file" value="model.json"/>
            <param name="write_ranking" value="false"/>
            <param name="write_enrichment" value="false"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="SIMG00001"/>
                    <has_text text="unknown gene"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Look up the links of genes, regions or variants, in one or many cell types.

What has no link stays in the answer, with the reason. Positions count from 1, except in BED, and must be of the
links' assembly. If nothing is asked, the answer is only a header.

**Output: answers**

- *query, locus*: the gene, variant or region as given, and its place counted from 1
- *cell_type, answer*: link, or the reason that there is none
- *chrom, start, end*: the element, in BED coordinates
- *element_id*: the element's name
- *gene_id, symbol, tss*: the gene and its transcription start site
- *distance*: from the element's midpoint to the TSS
- *score*: of the link, or of a gene's best pair
- *nearest_gene*: by TSS; it needs the genes table

**Output: genes of credible sets**

- *credible_set, rank, gene_id, symbol*: a set's genes, the likeliest first; empty for a set without a link
- *support*: the sum over the set's variants of posterior probability times score
- *cell_type, cell_types*: the cell type with most support, and how many have any
- *variant, pip, chrom, start, end, element_id, score*: the variant and the link that give most
- *lead_variant, lead_pip, nearest_gene*: for comparison: the set's likeliest variant, and the gene nearest to it

**Output: enrichment of the variants**

- *cell_type, linked_variants, variants, linked_background, background*: how many lie in a linked element
- *fold, pip_fold*: the variants' share over the background's; and with variants weighted by probability
- *p_value, q_value*: Fisher's one-sided test, and Benjamini-Hochberg over the cell types

**Example**

@EXAMPLE_DATA@

- Variants or regions: `credible_sets.tsv`
- Background variants: `background_variants.bed`
- Links of each cell type: `links.tsv` as sim
- Elements of each cell type: `elements.tsv` as sim
- Genes table: `genes.tsv`
- Contig lengths of the links' assembly: `chrom.sizes`

The same in a terminal:

    distal query --variants credible_sets.tsv --background background_variants.bed \
        --links sim=links.tsv --elements sim=elements.tsv --genes genes.tsv \
        --chrom-sizes chrom.sizes --out variant_links.tsv \
        --out-ranking credible_genes.tsv --out-enrichment variant_enrichment.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
