import msgspec
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distal.choices import SHIPPED_MODELS
from distal.errors import InputError
from distal.genome.panel import LEAST_SAMPLES
from distal.genome.pooling import pool_elements
from distal.models import planning, store
from distal.models.model import InputFile, Model, Plan
from distal.models.pooling import best_for_all
from distal.recipe import Recipe

ELEMENT = st.tuples(st.sampled_from(["chr1", "chr2"]), st.integers(0, 60), st.integers(1, 15), st.integers(0, 5))


def table(rows):
    return pd.DataFrame([(c, s, s + w, v) for c, s, w, v in rows], columns=["chrom", "start", "end", "signal"])


@given(st.lists(st.lists(ELEMENT, min_size=1, max_size=15), min_size=2, max_size=4, unique_by=tuple))
def test_pooling_equals_a_slow_greedy_choice_in_any_order(samples):
    tables = list(map(table, samples))
    ranked = [
        (-rank, row.chrom, row.start, row.end)
        for each in tables
        for row, rank in zip(each.itertuples(), each["signal"].rank(pct=True), strict=True)
    ]
    kept = []
    for _, chrom, start, end in sorted(ranked):
        if not any(chrom == c and start < e and s < end for c, s, e in kept):
            kept.append((chrom, start, end))
    for order in (tables, tables[::-1]):
        assert list(pool_elements(order)[["chrom", "start", "end"]].itertuples(index=False, name=None)) == sorted(kept)


def test_a_list_that_all_samples_share_stays_whole():
    own = table([("chr1", 0, 10, 1), ("chr1", 5, 10, 2)])
    assert pool_elements([own, own.copy()]).drop(columns="element_id").equals(own)


def form(*tracks):
    return Model(name="m", variant="+".join(tracks), recipe=Recipe(tracks=tracks))


def planned(*tracks):
    inputs = tuple(InputFile(role="track", name=name, file="", sha256="") for name in tracks)
    return Model(name="m", recipe=Recipe(), plan=Plan(inputs=inputs))


def test_the_form_is_the_best_that_every_sample_can_run():
    forms = [form("DNase"), form("DNase", "CTCF"), form("DNase", "CTCF", "H3K27ac"), form("H3K27ac")]
    full = planned("DNase", "CTCF", "H3K27ac")
    assert best_for_all(forms, [full, planned("DNase", "CTCF")]).variant == "DNase+CTCF"
    assert best_for_all(forms, [full, planned("H3K27ac")]).variant == "H3K27ac"
    with pytest.raises(InputError, match="fits all the samples"):
        best_for_all(forms, [planned("DNase"), planned("H3K27ac")])


@pytest.mark.parametrize("model", SHIPPED_MODELS)
def test_samples_that_are_alike_get_the_form_of_a_single_run(model):
    forms = store.variants(model)
    tracks = sorted({name for each in forms for name in each.recipe.tracks} | {"DNase"})
    offer = planning.Offer(tracks, expression=True, panel=LEAST_SAMPLES, contacts=True, known_genes=True)
    alone = planning.best_for_inputs(forms, offer)
    others = tuple(InputFile(role=role, name="", file="", sha256="") for role in ("expression", "panel", "contacts"))
    plan = msgspec.structs.replace(planning.plan_for(alone, offer), inputs=planned(*tracks).plan.inputs + others)
    assert best_for_all(forms, [msgspec.structs.replace(alone, plan=plan)] * 2) is alone
