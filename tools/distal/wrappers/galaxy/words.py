"""The declarations' wording, as a form shows it."""

import re

from distal.wrappers.declaration import Tool

_NAMES = ("ABC", "BED", "BEDPE", "CRISPR", "EAGLE", "ENCODE", "eQTL", "LDA", "lncRNA", "RIPPLE", "TSS", "VCF")
_SPELLINGS = {name.lower(): name for name in _NAMES}


def in_form_words(text: str, tool: Tool) -> str:
    """The text with the form's labels in place of the command line's options, and the tools' names as in Galaxy."""
    labels = {parameter.flag: f'"{parameter.spec.label}"' for parameter in tool.parameters}
    text = re.sub(r"`(--[\w-]+)`|(--[\w-]+)", lambda found: labels.get(found[1] or found[2], found[0]), text)
    return re.sub(r"`distal (?!example|run)(\w+)`", r"Distal \1", text)


def as_label(name: str) -> str:
    first, *others = name.split("_")
    return " ".join(
        [_SPELLINGS.get(first, first[:1].upper() + first[1:]), *(_SPELLINGS.get(each, each) for each in others)]
    )


def lower_first(text: str) -> str:
    """For the middle of a sentence. An abbreviation keeps its capitals."""
    return text[0].lower() + text[1:] if re.match(r"[A-Z][a-z]+\b|A ", text) else text
