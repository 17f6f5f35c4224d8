"""One form of a model for several samples."""

from collections.abc import Sequence

from distal.errors import InputError
from distal.genome.panel import LEAST_SAMPLES
from distal.models.model import Model
from distal.models.planning import Offer, best_for_inputs, lacking, recipe_of


def best_for_all(forms: Sequence[Model], plans: Sequence[Model]) -> Model:
    """The best of the forms for which each of the planned runs has the inputs."""
    offers = [_offer(each) for each in plans]
    fitting = [form for form in forms if not any(lacking(recipe_of(form), offer) for offer in offers)]
    if not fitting:
        raise InputError(
            f"no form of the model {forms[0].name!r} fits all the samples, which have too few assays in common; "
            "map them separately"
        )
    return best_for_inputs(fitting, offers[0])


def _offer(planned: Model) -> Offer:
    if planned.plan is None:
        raise InputError("a plan is the file that `distal plan` writes for one sample")
    recipe, roles = recipe_of(planned), {each.role for each in planned.plan.inputs}
    needs, signal_stood_in = recipe.needs, "DNase" in recipe.tracks and "DNase" not in planned.plan.used
    return Offer(
        tracks=[each.name for each in planned.plan.inputs if each.role == "track"],
        expression="expression" in roles,
        elements="elements" in roles,
        element_signal="elements" in roles and ("element_signal" in needs or signal_stood_in),
        panel=LEAST_SAMPLES * ("panel" in needs),
        contacts="contacts" in roles,
        known_genes="known_genes" in needs,
    )
