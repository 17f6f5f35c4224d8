<!-- Written by `make generate` from distal/commands/export.py. -->
<tool id="distal_export" name="Distal export" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>turn scores into links: the pairs at or above a threshold</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-export --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-export
            --scores $linked($scores)
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #if str($threshold)
                --threshold='$threshold'
            #end if
            $advanced.keep_silent
            $advanced.keep_promoters
            $advanced.keep_inactive
            --out 'links.tsv'
            #if $write_bedpe
                --out-bedpe 'links.bedpe'
            #end if
            #if $write_interact
                --out-interact 'links.interact.bed'
            #end if
            #if $write_encode
                --out-encode 'links.encode.tsv'
            #end if
            --cell-type=$quoted($advanced.cell_type)
        @END@
    ]]></command>
    <inputs>
        <param argument="--scores" type="data" format="tabular,parquet,tsv,csv" label="Scores" help="From Distal predict."/>
        <param name="model_file" type="data" format="json" optional="true" label="Model to take the threshold from" help="The one that made the scores."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--threshold" type="float" value="" optional="true" label="Threshold" help="The least score of a link; the model's by default."/>
        <param name="write_bedpe" type="boolean" checked="false" label="Also write: links as BEDPE"/>
        <param name="write_interact" type="boolean" checked="false" label="Also write: links as a UCSC interact track"/>
        <param name="write_encode" type="boolean" checked="false" label="Also write: links in ENCODE's columns"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--keep-silent" type="boolean" truevalue="--keep-silent" falsevalue="" checked="false" label="Keep links to silent genes"/>
            <param argument="--keep-promoters" type="boolean" truevalue="--keep-promoters" falsevalue="" checked="false" label="Keep links from elements at a promoter"/>
            <param argument="--keep-inactive" type="boolean" truevalue="--keep-inactive" falsevalue="" checked="false" label="Keep links from elements without a peak"/>
            <param argument="--cell-type" type="text" value="sample" optional="false" label="Cell type" help="For ENCODE's column CellType.">
                <expand macro="required_text"/>
            </param>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="links.tsv" label="${tool.name} on ${on_string}: links"/>
        <data name="out_bedpe" format="tabular" from_work_dir="links.bedpe" label="${tool.name} on ${on_string}: links as BEDPE">
            <filter>write_bedpe</filter>
        </data>
        <data name="out_interact" format="bed" from_work_dir="links.interact.bed" label="${tool.name} on ${on_string}: links as a UCSC interact track">
            <filter>write_interact</filter>
        </data>
        <data name="out_encode" format="tabular" from_work_dir="links.encode.tsv" label="${tool.name} on ${on_string}: links in ENCODE's columns">
            <filter>write_encode</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <param name="scores" value="scores.tsv"/>
            <param name="model_file" value="model.json"/>
            <param name="write_bedpe" value="true"/>
            <param name="write_interact" value="true"/>
            <param name="write_encode" value="true"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="symbol"/>
                    <has_text text="score"/>
                </assert_contents>
            </output>
            <output name="out_bedpe" ftype="tabular">
                <assert_contents>
                    <has_text text="GENE"/>
                </assert_contents>
            </output>
            <output name="out_interact" ftype="bed">
                <assert_contents>
                    <has_text text="type=interact"/>
                </assert_contents>
            </output>
            <output name="out_encode" ftype="tabular">
                <assert_contents>
                    <has_text text="TargetGene"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Turn scores into links: the pairs at or above a threshold.

Pairs that are flagged for a silent gene, or for an element at a promoter or without a peak, are left out unless
you keep them.

**Output: links**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: the element's name
- *gene_id, symbol, tss*: the gene and its transcription start site
- *distance*: from the element's midpoint to the TSS
- *score*: at or above the threshold

**Output: links as BEDPE**

**Output: links as a UCSC interact track**

**Output: links in ENCODE's columns**

**Example**

@EXAMPLE_DATA@

- Scores: `scores.tsv`
- Model to take the threshold from: `model.json`

The same in a terminal:

    distal export --scores scores.tsv --model model.json --out links.tsv \
        --out-bedpe links.bedpe --out-interact links.interact.bed \
        --out-encode links.encode.tsv

@ABOUT@
    ]]></help>
    <expand macro="citations"/>
</tool>
