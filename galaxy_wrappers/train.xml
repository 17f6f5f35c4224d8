<!-- Written by `make generate` from distal/commands/train.py. -->
<tool id="distal_train" name="Distal train" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>train a model on labelled feature tables, and judge it on held-out chromosomes</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="2" memory="4096"/>
    <version_command>distal-train --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-train
            #for $dataset in $features
                --features $linked($dataset)
            #end for
            #if $learner
                --learner='$learner'
            #end if
            #if $model_file
                --model $linked($model_file)
            #elif $model
                --model='$model'
            #end if
            #for $dataset in $all_datasets($testable, $advanced.testable_collection)
                --testable $linked($dataset)
            #end for
            #for $item in $comma_separated($advanced.columns)
                --columns=$quoted($item)
            #end for
            #if str($folds)
                --folds='$folds'
            #end if
            --folds-by='$advanced.folds_by'
            #if str($recall)
                --recall='$recall'
            #end if
            #if $advanced.trained_on
                --trained-on=$quoted($advanced.trained_on)
            #end if
            --seed='$advanced.seed'
            --out 'model.json'
            #if $write_scores
                --out-scores 'out_scores.$advanced.out_scores_format'
            #end if
            #if $write_importances
                --out-importances 'importances.tsv'
            #end if
            --threads "\${GALAXY_SLOTS:-1}"
        #if $write_scores
            && mv 'out_scores.$advanced.out_scores_format' '$out_scores'
        #end if
        @END@
    ]]></command>
    <inputs>
        <param argument="--features" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Labelled features" help="Several tables are pooled."/>
        <param argument="--learner" type="select" optional="true" label="Learner" help="By default the recipe's, else ripple.">
            <option value="regulation">Regulation</option>
            <option value="contact">Contact</option>
            <option value="ripple">RIPPLE</option>
            <option value="eagle">EAGLE</option>
            <option value="boosted">Boosted</option>
            <option value="tree">Tree</option>
            <option value="lasso">Lasso</option>
            <option value="logistic">Logistic</option>
            <option value="lda">LDA</option>
        </param>
        <param name="model_file" type="data" format="json" optional="true" label="Recipe" help="From Distal plan or Distal features. With it, the model can run from tracks."/>
        <param argument="--model" type="select" optional="true" label="Or a shipped model" help="Used if you pick no file above.">
            <option value="regulation">regulation (Regulation: the chance that silencing the element lowers the gene's expression)</option>
            <option value="contact">contact (Contact: the chance of a chromatin loop between the element and the promoter)</option>
            <option value="ripple">ripple (RIPPLE: chromatin contacts, from ten tracks and expression)</option>
            <option value="eagle">eagle (EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel)</option>
            <option value="abc">abc (ABC: the activity-by-contact formula, with or without Hi-C)</option>
            <option value="distance">distance (Distance alone: the baseline)</option>
        </param>
        <param argument="--testable" type="data" format="tabular,parquet,tsv,csv" multiple="true" optional="true" label="All testable pairs" help="With features and labels, to calibrate and set the threshold."/>
        <param argument="--folds" type="integer" value="" min="0" optional="true" label="Folds" help="Up to 10 by default; 0 skips cross-validation."/>
        <param argument="--recall" type="float" value="" min="0" max="1" optional="true" label="Recall at the threshold" help="By default it has the best F1."/>
        <param name="write_scores" type="boolean" checked="false" label="Also write: out-of-fold scores"/>
        <param name="write_importances" type="boolean" checked="false" label="Also write: importances"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--columns" type="text" value="" optional="true" label="Feature columns" help="By default all numeric ones but a pair's own. Separate several with commas.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--folds-by" type="select" label="Folds by" help="Folds by row overstate accuracy; they reproduce papers.">
                <option value="chromosome" selected="true">Chromosome</option>
                <option value="row">Row</option>
            </param>
            <param argument="--trained-on" type="text" value="" optional="true" label="What the data is" help="Kept in the model file.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--seed" type="integer" value="0" min="0" label="Random seed"/>
            <param name="testable_collection" type="data_collection" collection_type="list" format="tabular,parquet,tsv,csv" optional="true" label="All testable pairs, as a collection" help="Used beside any datasets picked above."/>
            <expand macro="table_format" name="out_scores_format" label="Format of the output: out-of-fold scores" parquet="false"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="json" from_work_dir="model.json" label="${tool.name} on ${on_string}: model"/>
        <data name="out_scores" format="tabular" label="${tool.name} on ${on_string}: out-of-fold scores">
            <filter>write_scores</filter>
            <change_format>
                <when input="advanced.out_scores_format" value="parquet" format="parquet"/>
            </change_format>
        </data>
        <data name="out_importances" format="tabular" from_work_dir="importances.tsv" label="${tool.name} on ${on_string}: importances">
            <filter>write_importances</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="features" value="features.tsv"/>
            <param name="learner" value="ripple"/>
            <param name="model_file" value="recipe.json"/>
            <param name="folds" value="2"/>
            <param name="write_scores" value="true"/>
            <param name="write_importances" value="true"/>
            <output name="out" ftype="json">
                <assert_contents>
                    <has_text text="distal-model"/>
                    <has_text text="trees"/>
                </assert_contents>
            </output>
            <output name="out_scores" ftype="tabular">
                <assert_contents>
                    <has_text text="fold"/>
                    <has_text text="score"/>
                </assert_contents>
            </output>
            <output name="out_importances" ftype="tabular">
                <assert_contents>
                    <has_text text="DNase_E"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Train a model on labelled feature tables, and judge it on held-out chromosomes.

Rows without a label are left out. Sampled negatives give only a rank; a score is a probability if all testable
pairs are given too.

**Output: model**

**Output: out-of-fold scores**

- *chrom, start, end*: the element, in BED coordinates
- *element_id*: the element's name
- *gene_id, symbol, tss*: the gene and its transcription start site
- *distance*: from the element's midpoint to the TSS
- *label*: as given
- *fold*: its fold
- *score*: by the model without that fold

**Output: importances**

- *kind, name*: a feature, or a track with all its features
- *importance*: the fall in out-of-fold AUPR when it is shuffled
- *spread*: the standard deviation over five shuffles

**Example**

@EXAMPLE_DATA@

- Labelled features: `features.tsv`
- Learner: `ripple`
- Recipe: `recipe.json`
- Folds: `2`

The same in a terminal:

    distal train --features features.tsv --learner ripple --model recipe.json --folds 2 \
        --out model.json --out-scores held_out.tsv --out-importances importances.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
        <citation type="doi">10.1371/journal.pcbi.1007436</citation>
    </citations>
</tool>
