<!-- Written by `make generate`. -->
<macros>
    <token name="@TOOL_VERSION@">0.1.0</token>
    <token name="@IMAGE@">localhost/distal:0.1.0</token>
</macros>
