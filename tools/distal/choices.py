"""The named choices of the tools. They stand apart so that `--help` imports nothing heavy."""

from typing import Literal

GeneTypes = Literal["coding_and_lncrna", "coding", "all"]
TssRule = Literal["outermost", "in_use"]
ElementSource = Literal["peaks", "segmentation", "tiles", "consensus", "summits"]
Statistic = Literal["auto", "presence", "max", "mean", "sum", "count"]
PeakValue = Literal["signal", "significance"]
Replicates = Literal["mean", "max", "sum"]
Keep = Literal["all", "with_signal"]
Matching = Literal["distance", "distance_and_expression", "random"]
Among = Literal["all", "active"]

FeatureSetName = Literal["regulation", "contact", "ripple", "eagle", "abc"]
Need = Literal["expression", "element_signal", "panel", "contacts", "known_genes"]
KnownColumn = Literal[
    "length", "expression_median", "expression_spread", "expression_low", "promoter", "promoter_spread", "neighbourhood"
]
RippleEncoding = Literal["concat", "product"]
RippleValues = Literal["binary", "continuous"]
RippleExtras = Literal["both", "correlation", "expression", "none"]
EagleScale = Literal["standard", "raw"]

LearnerName = Literal["regulation", "contact", "ripple", "eagle", "boosted", "tree", "lasso", "logistic", "lda"]
FoldsBy = Literal["chromosome", "row"]
EnsembleMethod = Literal["percentile", "spectral"]

RecipeName = Literal["regulation", "contact", "ripple", "eagle"]
SHIPPED_MODELS = {
    "regulation": "Regulation: the chance that silencing the element lowers the gene's expression",
    "contact": "Contact: the chance of a chromatin loop between the element and the promoter",
    "ripple": "RIPPLE: chromatin contacts, from ten tracks and expression",
    "eagle": "EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel",
    "abc": "ABC: the activity-by-contact formula, with or without Hi-C",
    "distance": "Distance alone: the baseline",
}
DEFAULT_MODEL = "regulation"
