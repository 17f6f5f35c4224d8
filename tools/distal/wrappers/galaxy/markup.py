"""Building XML, and writing it in the layout of tools-iuc."""

import textwrap
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

_INDENT = "    "
_IN_ATTRIBUTES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;"}


def element(tag: str, /, *content: Element | str, **attributes: object) -> Element:
    """An element with children or a text. Attributes that are None are left out, and so is an empty help."""
    made = Element(tag)
    for name, value in attributes.items():
        if value is not None and (name, value) != ("help", ""):
            made.set(name, str(value).lower() if isinstance(value, bool) else str(value))
    for part in content:
        if isinstance(part, str):
            made.text = part
        else:
            made.append(part)
    return made


def indented(lines: list[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def render(node: Element, depth: int = 0) -> str:
    """A text that ends in a line break becomes a CDATA block."""
    margin = _INDENT * depth
    opening = node.tag + "".join(f' {name}="{escape(value, _IN_ATTRIBUTES)}"' for name, value in node.items())
    if node.text and node.text.endswith("\n"):
        text = node.text.replace("]]>", "]]]]><![CDATA[>")
        text = textwrap.indent(text, margin + _INDENT) if node.tag == "command" else text
        return f"{margin}<{opening}><![CDATA[\n{text}{margin}]]></{node.tag}>\n"
    if node.text:
        return f"{margin}<{opening}>{escape(node.text)}</{node.tag}>\n"
    if len(node) == 0:
        return f"{margin}<{opening}/>\n"
    return f"{margin}<{opening}>\n{''.join(render(child, depth + 1) for child in node)}{margin}</{node.tag}>\n"
