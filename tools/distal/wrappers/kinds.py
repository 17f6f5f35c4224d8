"""The kinds of file that tools read and write."""

from distal.wrappers.declaration import Kind

_INTERVALS = ("bed", "encodepeak", "interval", "tabular")

TABLE = Kind(("tabular", "parquet", "tsv", "csv"), "data_2526")
SPREADSHEET = Kind(("tabular",), "data_2526")
REGIONS = Kind((*_INTERVALS, "bedgraph", "parquet", "csv"), "data_3002")
TRACK = Kind((*_INTERVALS, "bedgraph", "bigwig", "bigbed", "bam", "unsorted.bam", "cram", "tabular.gz"), "data_3002")
ANNOTATION = Kind(("gtf", "gff3", "gff", "gtf.gz", "gff3.gz", "bed", "tabular", "csv"), "data_0916")
EXPRESSION = Kind(("tabular", "tsv", "csv", "txt"), "data_2603")
INTERACTIONS = Kind(("tabular", "bed", "interval", "tsv", "csv", "txt"), "data_0906")
CONTACTS = Kind(("cool", "mcool", "hic", "tabular", "bed", "txt"), "data_0906")
LIST = Kind(("txt", "tabular", "csv"), "data_1025")
MODEL = Kind(("json",), "data_0950")
BEDPE = Kind(("tabular",), "data_0906")
BROWSER_TRACK = Kind(("bed",), "data_3002")
