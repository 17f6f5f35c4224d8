"""The named choices of the tools. They stand apart so that `--help` imports nothing heavy."""

from typing import Literal

GeneTypes = Literal["coding_and_lncrna", "coding", "all"]
ElementSource = Literal["peaks", "segmentation", "tiles", "consensus", "summits"]
Statistic = Literal["auto", "presence", "max", "mean", "sum", "count"]
PeakValue = Literal["signal", "significance"]
Replicates = Literal["mean", "max", "sum"]
Keep = Literal["all", "with_signal"]
Matching = Literal["distance", "distance_and_expression", "random"]
Among = Literal["all", "active"]

FeatureSetName = Literal["ripple", "eagle"]
Need = Literal["expression", "element_signal", "panel"]
RippleEncoding = Literal["concat", "product"]
RippleValues = Literal["binary", "continuous"]
RippleExtras = Literal["both", "correlation", "expression", "none"]
EagleScale = Literal["standard", "raw"]

LearnerName = Literal["ripple", "eagle", "boosted", "tree", "lasso", "logistic", "lda"]
FoldsBy = Literal["chromosome", "row"]
EnsembleMethod = Literal["percentile", "spectral"]

RecipeName = Literal["ripple", "eagle"]
SHIPPED_MODELS = {
    "ripple": "RIPPLE: chromatin contacts, from ten tracks and expression",
    "eagle": "EAGLE: RNA polymerase II contacts, from enhancers and expression, with or without a panel",
}
DEFAULT_MODEL = "ripple"
