<!-- Written by `make generate` from distal/commands/ensemble.py. -->
<tool id="distal_ensemble" name="Distal ensemble" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>combine several models' scores into one, or the models into one model</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="2048"/>
    <version_command>distal-ensemble --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-ensemble
            #if $scores
                --scores $linked($scores)
            #end if
            #for $item in $comma_separated($advanced.columns)
                --columns=$quoted($item)
            #end for
            --method='$method'
            #for $item in $comma_separated($advanced.model)
                --model=$quoted($item)
            #end for
            #if $advanced.model_file
                #for $dataset in $advanced.model_file
                    --model $linked($dataset)
                #end for
            #end if
            #if $advanced.features
                --features $linked($advanced.features)
            #end if
            --threshold='$advanced.threshold'
            #if $write_out
                --out 'out.$advanced.out_format'
            #end if
            #if $write_model
                --out-model 'ensemble.json'
            #end if
            --threads "\${GALAXY_SLOTS:-1}"
        #if $write_out
            && mv 'out.$advanced.out_format' '$out'
        #end if
        @END@
    ]]></command>
    <inputs>
        <param argument="--scores" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Scores" help="From Distal predict with several models."/>
        <param argument="--method" type="select" label="Method" help="Mean percentile, or spectral weights.">
            <option value="percentile" selected="true">Percentile</option>
            <option value="spectral">Spectral</option>
        </param>
        <param name="write_out" type="boolean" checked="true" label="Write: combined scores"/>
        <param name="write_model" type="boolean" checked="false" label="Write: joined model"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--columns" type="text" value="" optional="true" label="Score columns" help="By default all named score_... Separate several with commas.">
                <expand macro="text_as_typed"/>
            </param>
            <param name="model_file" type="data" format="json" multiple="true" optional="true" label="Models to join into one model"/>
            <param argument="--model" type="select" multiple="true" optional="true" label="Or a shipped model" help="Used beside any files above.">
                <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
                <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
                <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
                <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
                <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
                <option value="distance">distance (Distance alone: the baseline)</option>
            </param>
            <param argument="--features" type="data" format="tabular,parquet,tsv,csv" optional="true" label="Reference features" help="The pairs that a joined model ranks among."/>
            <param argument="--threshold" type="float" value="0.9" min="0" max="1" label="The joined model's threshold"/>
            <expand macro="table_format" name="out_format" label="Format of the output: combined scores" parquet="false"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" label="${tool.name} on ${on_string}: combined scores">
            <filter>write_out</filter>
            <change_format>
                <when input="advanced.out_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
        <data name="out_model" format="json" from_work_dir="ensemble.json" label="${tool.name} on ${on_string}: joined model">
            <filter>write_model</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="scores" value="two_scores.tsv"/>
            <param name="method" value="spectral"/>
            <param name="write_out" value="true"/>
            <param name="write_model" value="false"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="score"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="write_out" value="false"/>
            <param name="write_model" value="true"/>
            <section name="advanced">
                <param name="model_file" value="model.json,model.json"/>
                <param name="features" value="features.tsv"/>
            </section>
            <output name="out_model" ftype="json">
                <assert_contents>
                    <has_text text="percentiles"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Combine several models' scores into one, or the models into one model.

Scores are ranked within the table, as in the RIPPLE paper. A joined model ranks among its reference pairs instead,
so that a pair's score does not depend on the others.

**Output: combined scores**

**Output: joined model**

**Example**

@EXAMPLE_DATA@

- Scores: `two_scores.tsv`
- Method: `spectral`

The same in a terminal:

    distal ensemble --scores two_scores.tsv --method spectral --out ensemble.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
    </citations>
</tool>
