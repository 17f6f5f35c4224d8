<macros>
    <import>release.xml</import>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">25.0</token>

    <xml name="topics">
        <edam_topics>
            <edam_topic>topic_0204</edam_topic>
            <edam_topic>topic_3173</edam_topic>
        </edam_topics>
    </xml>
    <xml name="requirements" tokens="cores,memory">
        <requirements>
            <requirement type="package" version="@TOOL_VERSION@">distal</requirement>
            <container type="docker">@IMAGE@</container>
            <resource type="cores_min">@CORES@</resource>
            <resource type="ram_min">@MEMORY@</resource>
        </requirements>
    </xml>
    <xml name="citations">
        <citations>
            <citation type="doi">10.1093/nar/gkv865</citation>
            <citation type="doi">10.1371/journal.pcbi.1007436</citation>
        </citations>
    </xml>

    <!-- Galaxy's own sanitizer would turn a name such as TNFα into TNFX. Commands pass these texts through $quoted. -->
    <xml name="text_as_typed">
        <sanitizer sanitize="false"/>
    </xml>
    <xml name="required_text">
        <expand macro="text_as_typed"/>
        <validator type="empty_field"/>
    </xml>
    <xml name="name_text">
        <expand macro="text_as_typed"/>
        <validator type="regex" message="Give a name, without an equals sign">^[^=]*[^=\s][^=]*$</validator>
    </xml>
    <xml name="table_format" tokens="name,label,parquet">
        <param name="@NAME@" type="select" label="@LABEL@">
            <option value="tsv">Tab-separated text, to read here or in a spreadsheet</option>
            <option value="parquet" selected="@PARQUET@">Parquet, smaller and faster for the next Distal tool</option>
        </param>
    </xml>

    <!-- Every command stands between @BEGIN@ and @END@. Users' text reaches the shell only through $quoted and $linked.
         $linked gives a dataset a link under its name in the history, so that messages and reports show that name. -->
    <token name="@BEGIN@"><![CDATA[
#import re
#import shlex
#set global $links_to_make = {}

#def quoted($text)
    #return shlex.quote(str($text))
#end def

#def comma_separated($text)
    #return [item.strip() for item in str($text or '').split(',') if item.strip()]
#end def

#def linked($dataset)
    #set $name = re.sub(r'[^A-Za-z0-9.+-]+', '_', str($dataset.element_identifier)).strip('._-')[:100] or 'dataset'
    #set $link = 'inputs/' + $name
    #while $links_to_make.setdefault($link, str($dataset)) != str($dataset)
        #set $link = 'inputs/%d_%s' % (len($links_to_make) + 1, $name)
        #set $name = '_' + $name
    #end while
    #return $quoted($link)
#end def

#def all_datasets($datasets, $collection)
    #return [each for group in ($datasets, $collection) if group for each in group if each]
#end def

#def named_datasets($choice)
    #set $pairs = []
    #if $choice.way == 'each'
        #for $entry in $choice.entries
            #set $naming = $entry.get('assay', $entry)
            #for $dataset in $entry.files
                #silent $pairs.append(($naming.get('name') or $naming.known, $dataset))
            #end for
        #end for
    #elif $choice.collection
        #for $identifier in $choice.collection.keys()
            #silent $pairs.append((str($identifier).split(':')[0].replace('=', '_'), $choice.collection[$identifier]))
        #end for
    #end if
    #return $pairs
#end def

#capture command_text
]]></token>
    <token name="@END@"><![CDATA[
#end capture
mkdir inputs &&
#for $link_name, $link_target in $links_to_make.items()
    ln -s $quoted($link_target) $quoted($link_name) &&
#end for
$command_text
]]></token>

    <token name="@EXAMPLE_DATA@">The files are simulated. They come from `distal example` and from the other tools' examples.</token>
    <token name="@ABOUT@"><![CDATA[**About Distal**

Distal tells which enhancers act on which genes in a cell type. This tool is one step; the workflow *Distal predict*
runs all steps from tracks to links. Coordinates are as in BED: they start at 0, and the end is excluded.]]></token>
</macros>
