<!-- Written by `make generate` from distal/commands/transfer.py. -->
<tool id="distal_transfer" name="Distal transfer" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>measure how models carry over to a cell type that they never saw</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="2048"/>
    <version_command>distal-transfer --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-transfer
            #for $dataset in $features
                --features $linked($dataset)
            #end for
            #for $item in $comma_separated($names)
                --names=$quoted($item)
            #end for
            #for $item in $comma_separated($advanced.columns)
                --columns=$quoted($item)
            #end for
            --learner='$learner'
            --folds='$folds'
            --seed='$advanced.seed'
            --out 'transfer.tsv'
            --threads "\${GALAXY_SLOTS:-1}"
        @END@
    ]]></command>
    <inputs>
        <param argument="--features" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Labelled features" help="One table per cell type."/>
        <param argument="--names" type="text" value="" optional="true" label="Names of the cell types" help="In the tables' order; by default the files'. Separate several with commas.">
            <expand macro="text_as_typed"/>
        </param>
        <param argument="--learner" type="select" label="Learner">
            <option value="regulation">Regulation</option>
            <option value="contact">Contact</option>
            <option value="ripple" selected="true">RIPPLE</option>
            <option value="eagle">EAGLE</option>
            <option value="boosted">Boosted</option>
            <option value="tree">Tree</option>
            <option value="lasso">Lasso</option>
            <option value="logistic">Logistic</option>
            <option value="lda">LDA</option>
        </param>
        <param argument="--folds" type="integer" value="5" min="2" label="Folds" help="By chromosome; fewer if there are fewer chromosomes."/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--columns" type="text" value="" optional="true" label="Feature columns" help="By default all numeric ones but a pair's own. Separate several with commas.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--seed" type="integer" value="0" min="0" label="Random seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="transfer.tsv" label="${tool.name} on ${on_string}: comparison"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="features" value="features.tsv,features.tsv,features.tsv"/>
            <param name="names" value="A,B,C"/>
            <param name="learner" value="lda"/>
            <param name="folds" value="2"/>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="percentile"/>
                    <has_text text="spectral"/>
                    <has_text text="pooled"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Measure how models carry over to a cell type that they never saw.

It trains one model per cell type and leaves each cell type out in turn. With three or more, it sets the single
models beside their percentile and spectral ensembles and a model of their pooled pairs.

**Output: comparison**

- *left_out*: the cell type whose pairs are scored
- *model*: another cell type's, an ensemble of all the others, or its own
- *aupr, auroc*: on chromosomes that the model saw in no cell type
- *distance_aupr, distance_auroc*: of distance alone
- *aupr_all_chromosomes*: by the RIPPLE paper's protocol: the model saw the same loci in other cell types

**Example**

@EXAMPLE_DATA@

- Labelled features: `features.tsv`, `features.tsv`, `features.tsv`
- Names of the cell types: `A`, `B`, `C`
- Learner: `lda`
- Folds: `2`

The same in a terminal:

    distal transfer --features features.tsv features.tsv features.tsv --names A B C \
        --learner lda --folds 2 --out transfer.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
    </citations>
</tool>
