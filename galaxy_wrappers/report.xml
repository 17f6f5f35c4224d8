<!-- Written by `make generate` from distal/commands/report.py. -->
<tool id="distal_report" name="Distal report" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>write one self-contained HTML page about links, a model, or a comparison of cell types</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-report --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-report
            #if $links
                --links $linked($links)
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if $scores
                --scores $linked($scores)
            #end if
            #if $elements
                --elements $linked($elements)
            #end if
            #if $genes
                --genes $linked($genes)
            #end if
            #if $measured
                --measured $linked($measured)
            #end if
            #for $dataset in $all_datasets($tables, $advanced.tables_collection)
                --tables $linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($maps)
                --map=$quoted($its_name)=$linked($dataset)
            #end for
            #for $its_name, $dataset in $named_datasets($advanced.map_genes)
                --places=$quoted($its_name)=$linked($dataset)
            #end for
            #if str($threshold)
                --threshold='$threshold'
            #end if
            #if $title
                --title=$quoted($title)
            #end if
            #if $locus
                --locus=$quoted($locus)
            #end if
            #if $advanced.score_column
                --score-column=$quoted($advanced.score_column)
            #end if
            --out 'report.html'
            #if $write_pdf
                --out-pdf 'report.pdf'
            #end if
        @END@
    ]]></command>
    <inputs>
        <param argument="--links" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Links" help="Ours, or ABC's, ENCODE-rE2G's, EAGLE's or RIPPLE's."/>
        <param name="model_file" type="data" format="json" optional="true" label="Model" help="The run's model file, which records its inputs."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--scores" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Scores of all pairs" help="For their distribution."/>
        <param argument="--elements" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Elements" help="With a column per track, from Distal extract."/>
        <param argument="--genes" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Genes table" help="From Distal genes, or with promoter signal."/>
        <param argument="--measured" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Measured pairs" help="A CRISPR screen or labelled pairs, for the locus view."/>
        <param argument="--tables" type="data" format="tabular,parquet,tsv,csv" multiple="true" optional="true" label="Tables to draw" help="From validate, network and compare."/>
        <conditional name="maps">
            <param name="way" type="select" label="Links of several cell types" help="In place of one file of links.">
                <option value="each" selected="true">Pick datasets and name them</option>
                <option value="collection">Take them from a collection</option>
            </param>
            <when value="each">
                <repeat name="entries" title="Map" min="0" default="0">
                    <param name="name" type="text" label="Name">
                        <expand macro="name_text"/>
                    </param>
                    <param name="files" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Datasets"/>
                </repeat>
            </when>
            <when value="collection">
                <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Links of several cell types, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
            </when>
        </conditional>
        <param argument="--threshold" type="float" value="" optional="true" label="Threshold" help="The least score of a link, if not the model's. Lower rows are left out."/>
        <param argument="--title" type="text" value="" optional="true" label="Title">
            <expand macro="text_as_typed"/>
        </param>
        <param argument="--locus" type="text" value="" optional="true" label="Locus to open on" help="A gene, or chr:start-end.">
            <expand macro="text_as_typed"/>
        </param>
        <param name="write_pdf" type="boolean" checked="false" label="Also write: report as PDF"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <conditional name="map_genes">
                <param name="way" type="select" label="Genes of those cell types" help="Their genes tables, which say where the genes lie.">
                    <option value="each" selected="true">Pick datasets and name them</option>
                    <option value="collection">Take them from a collection</option>
                </param>
                <when value="each">
                    <repeat name="entries" title="Places" min="0" default="0">
                        <param name="name" type="text" label="Name">
                            <expand macro="name_text"/>
                        </param>
                        <param name="files" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Datasets"/>
                    </repeat>
                </when>
                <when value="collection">
                    <param name="collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Genes of those cell types, as a collection" help="Give a list collection. Each element's name counts, up to any colon."/>
                </when>
            </conditional>
            <param argument="--score-column" type="text" value="" optional="true" label="Score column of the links">
                <expand macro="text_as_typed"/>
            </param>
            <param name="tables_collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="Tables to draw, as a collection" help="Used beside any datasets picked above."/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="html" from_work_dir="report.html" label="${tool.name} on ${on_string}: report"/>
        <data name="out_pdf" format="pdf" from_work_dir="report.pdf" label="${tool.name} on ${on_string}: report as PDF">
            <filter>write_pdf</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="links" value="links.tsv"/>
            <param name="model_file" value="model.json"/>
            <param name="scores" value="scores.tsv"/>
            <param name="elements" value="element_signal.tsv"/>
            <param name="genes" value="gene_signal.tsv"/>
            <param name="measured" value="crispr.tsv"/>
            <param name="write_pdf" value="true"/>
            <output name="out" ftype="html">
                <assert_contents>
                    <has_text text="Links per gene"/>
                    <has_text text="Signal at promoters"/>
                    <has_text text="locus-view"/>
                </assert_contents>
            </output>
            <output name="out_pdf" ftype="pdf">
                <assert_contents>
                    <has_text text="%PDF"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="model_file" value="model.json"/>
            <param name="tables" value="metrics.tsv,curves.tsv"/>
            <param name="write_pdf" value="false"/>
            <output name="out" ftype="html">
                <assert_contents>
                    <has_text text="Precision and recall"/>
                    <has_text text="distance alone"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="tables" value="similarity.tsv,classes.tsv,subnetwork_kinds.tsv"/>
            <conditional name="maps">
                <param name="way" value="each"/>
                <repeat name="entries">
                    <param name="name" value="predicted"/>
                    <param name="files" value="links.tsv"/>
                </repeat>
                <repeat name="entries">
                    <param name="name" value="planted"/>
                    <param name="files" value="planted_links.tsv"/>
                </repeat>
            </conditional>
            <param name="write_pdf" value="false"/>
            <section name="advanced">
                <conditional name="map_genes">
                    <param name="way" value="each"/>
                    <repeat name="entries">
                        <param name="name" value="predicted"/>
                        <param name="files" value="genes.tsv"/>
                    </repeat>
                    <repeat name="entries">
                        <param name="name" value="planted"/>
                        <param name="files" value="genes.tsv"/>
                    </repeat>
                </conditional>
            </section>
            <output name="out" ftype="html">
                <assert_contents>
                    <has_text text="Similarity"/>
                    <has_text text="Subnetworks"/>
                    <has_text text="locus-view"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Write one self-contained HTML page about links, a model, or a comparison of cell types.

Give any of the inputs, and the page has a part for each: a summary in plain words, a locus view, a table of links,
figures, and methods. The PDF has all but the locus view and the table of links.

**Output: report**

**Output: report as PDF**

**Example**

@EXAMPLE_DATA@

- Links: `links.tsv`
- Model: `model.json`
- Scores of all pairs: `scores.tsv`
- Elements: `element_signal.tsv`
- Genes table: `gene_signal.tsv`
- Measured pairs: `crispr.tsv`

The same in a terminal:

    distal report --links links.tsv --model model.json --scores scores.tsv \
        --elements element_signal.tsv --genes gene_signal.tsv --measured crispr.tsv \
        --out report.html --out-pdf report.pdf

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
