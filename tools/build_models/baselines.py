"""The formulas `abc` and `distance`. They learn nothing but a threshold: 70% recall of the K562 CRISPR links."""

from pathlib import Path

from msgspec.structs import replace

from build_models.genes import REFSEQ
from build_models.regulation import CRISPR, RECALL
from build_models.steps import peak_tracks, ship
from build_models.tables import Prepared
from distal.formats.tables import read_table
from distal.models import calibration, recipes, store
from distal.models.model import Additive, Model, Threshold
from distal.models.planning import Offer
from distal.models.scoring import predict
from distal.recipe import DistanceSettings, ElementSettings, FlagSettings, Recipe

ITSELF = Additive(weights=(1.0,))
ABC = "Activity times contact, as a share of that of all elements within 5 Mb of the gene"
DISTANCE = "Closeness alone: 10 kb / (10 kb + distance)"


def _threshold(model: Model, data: Path, work: Path, names: tuple[str, ...]) -> Threshold:
    work.mkdir(parents=True, exist_ok=True)
    store.write_model(work / "formula.json", model)
    ready = Prepared.of(work, peak_tracks(data, "K562", names), data / REFSEQ, model=work / "formula.json")
    tested = read_table(
        ready.features("crispr", ready.labelled("crispr", max_distance=1_000_000, crispr=data / CRISPR))
    )
    among = "the pairs that CRISPR screens tested in K562, from ENCODE's peaks without Hi-C"
    return calibration.choose_threshold(predict(tested, model), tested["label"].to_numpy(int), RECALL, among)


def build(data: Path, work: Path) -> None:
    forms = {}
    for names in (("DNase",), ("DNase", "H3K27ac")):
        title, recipe = "+".join(names), recipes.abc(Offer(names))
        model = Model(name="abc", description=ABC, recipe=recipe, features=("abc_score",), scorer=ITSELF)
        forms[title] = model = replace(model, variant=title, threshold=_threshold(model, data, work / title, names))
        with_map = recipes.abc(Offer(names, contacts=True))
        forms[f"{title}+contacts"] = replace(model, variant=f"{title}, contact map", recipe=with_map)
    ship("abc", forms)

    recipe = Recipe(elements=ElementSettings(widen_to=500), features=(DistanceSettings(), FlagSettings()))
    model = Model(name="distance", description=DISTANCE, recipe=recipe, features=("closeness",), scorer=ITSELF)
    ship("distance", {"distance": replace(model, threshold=_threshold(model, data, work / "distance", ("DNase",)))})
