<!-- Written by `make generate` from distal/commands/select.py. -->
<tool id="distal_select" name="Distal select" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>find a small set of tracks that predicts well in all cell types</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="topics"/>
    <edam_operations>
        <edam_operation>operation_2403</edam_operation>
    </edam_operations>
    <expand macro="requirements" cores="1" memory="2048"/>
    <version_command>distal-select --version</version_command>
    <command detect_errors="exit_code"><![CDATA[
        @BEGIN@
        distal-select
            #for $dataset in $features
                --features $linked($dataset)
            #end for
            #for $item in $comma_separated($names)
                --names=$quoted($item)
            #end for
            #for $item in $comma_separated($advanced.columns)
                --columns=$quoted($item)
            #end for
            --tolerance='$tolerance'
            #for $item in $comma_separated($compare_with)
                --compare-with=$quoted($item)
            #end for
            --top='$advanced.top'
            --trees='$advanced.trees'
            --folds='$advanced.folds'
            --seed='$advanced.seed'
            --out 'chosen_tracks.tsv'
            #if $write_sets
                --out-sets 'tried_sets.tsv'
            #end if
        @END@
    ]]></command>
    <inputs>
        <param argument="--features" type="data" format="tabular,parquet,tsv,csv" multiple="true" label="Labelled features" help="One table per cell type."/>
        <param argument="--names" type="text" value="" optional="true" label="Names of the cell types" help="In the tables' order; by default the files'. Separate several with commas.">
            <expand macro="text_as_typed"/>
        </param>
        <param argument="--tolerance" type="float" value="0.005" min="0" max="1" label="Tolerance" help="A track must be worth this much AUPR."/>
        <param argument="--compare-with" type="text" value="" optional="true" label="A set to compare with" help="Tracks; it is measured too. Separate several with commas.">
            <expand macro="text_as_typed"/>
        </param>
        <param name="write_sets" type="boolean" checked="false" label="Also write: accuracy of each set"/>
        <section name="advanced" title="Advanced options" expanded="false">
            <param argument="--columns" type="text" value="" optional="true" label="Feature columns" help="By default all numeric ones but a pair's own. Separate several with commas.">
                <expand macro="text_as_typed"/>
            </param>
            <param argument="--top" type="integer" value="20" min="1" label="Features that each method keeps"/>
            <param argument="--trees" type="integer" value="100" min="1" max="5000" label="Trees in a forest"/>
            <param argument="--folds" type="integer" value="5" min="2" label="Folds for the forests" help="By chromosome."/>
            <param argument="--seed" type="integer" value="0" min="0" label="Random seed"/>
        </section>
    </inputs>
    <outputs>
        <data name="out" format="tabular" from_work_dir="chosen_tracks.tsv" label="${tool.name} on ${on_string}: tracks"/>
        <data name="out_sets" format="tabular" from_work_dir="tried_sets.tsv" label="${tool.name} on ${on_string}: accuracy of each set">
            <filter>write_sets</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="features" value="features.tsv"/>
            <param name="write_sets" value="true"/>
            <section name="advanced">
                <param name="trees" value="10"/>
                <param name="folds" value="2"/>
            </section>
            <output name="out" ftype="tabular">
                <assert_contents>
                    <has_text text="group_lasso"/>
                    <has_text text="CTCF"/>
                </assert_contents>
            </output>
            <output name="out_sets" ftype="tabular">
                <assert_contents>
                    <has_text text="test_aupr"/>
                    <has_text text="intersection"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help format="markdown"><![CDATA[
**What it does**

Find a small set of tracks that predicts well in all cell types.

A multi-task group lasso and random forests each choose among RIPPLE's features. The tracks that both choose are
refined by removing and adding tracks, alone or with those correlated with them. A quarter of the chromosomes is
set aside to judge the result.

**Output: tracks**

- *track*: a track, or expression
- *chosen, group_lasso, forests*: 1 if it is in the final set, in the group lasso's, in the forests'
- *weight*: the summed size of its features' weights in the group lasso
- *importance*: the summed permutation importance of its features, averaged over the cell types

**Output: accuracy of each set**

- *step, size, tracks*: a set that was tried
- *aupr, aupr_NAME*: by cross-validation, averaged and by cell type; the search saw it, so it flatters the winner
- *test_aupr*: averaged over the cell types, on chromosomes that had no part in the choice

**Example**

@EXAMPLE_DATA@

- Labelled features: `features.tsv`
- Trees in a forest: `10`
- Folds for the forests: `2`

The same in a terminal:

    distal select --features features.tsv --trees 10 --folds 2 --out chosen_tracks.tsv \
        --out-sets tried_sets.tsv

@ABOUT@
    ]]></help>
    <citations>
        <citation type="doi">10.1093/nar/gkv865</citation>
    </citations>
</tool>
