<!-- Written by `make generate`. -->
<toolbox tool_path="${tool_conf_dir}">
    <section id="distal" name="Distal">
        <tool file="fragments.xml"/>
        <tool file="plan.xml"/>
        <tool file="genes.xml"/>
        <tool file="elements.xml"/>
        <tool file="pool.xml"/>
        <tool file="extract.xml"/>
        <tool file="panel.xml"/>
        <tool file="pairs.xml"/>
        <tool file="label.xml"/>
        <tool file="sample.xml"/>
        <tool file="features.xml"/>
        <tool file="train.xml"/>
        <tool file="select.xml"/>
        <tool file="predict.xml"/>
        <tool file="ensemble.xml"/>
        <tool file="transfer.xml"/>
        <tool file="export.xml"/>
        <tool file="validate.xml"/>
        <tool file="network.xml"/>
        <tool file="compare.xml"/>
        <tool file="query.xml"/>
        <tool file="report.xml"/>
    </section>
</toolbox>
