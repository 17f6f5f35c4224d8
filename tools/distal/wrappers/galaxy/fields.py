"""What each kind of parameter is in Galaxy: its part of the form, of the command, of a test and of a workflow step."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from xml.etree.ElementTree import Element

from distal.choices import SHIPPED_MODELS
from distal.wrappers import kinds
from distal.wrappers.cwl import output_switch
from distal.wrappers.declaration import Input, ModelInput, NamedInput, Option, Output, Parameter, Spec, Tool
from distal.wrappers.galaxy.markup import element, indented
from distal.wrappers.galaxy.words import as_label, in_form_words, lower_first

SECTION = "advanced"
_TYPES = {int: "integer", float: "float", str: "text", bool: "boolean"}
_SpecT = TypeVar("_SpecT", bound=Spec)


@dataclass(frozen=True)
class Port:
    """Where a workflow connects to a field, and the workflow input that fits there."""

    path: str
    input: dict[str, Any]
    label: str = "{}"  # filled with the label that the workflow gives
    note: str = ""

    @property
    def is_main(self) -> bool:
        return self.label == "{}"


class Field(ABC, Generic[_SpecT]):
    def __init__(self, tool: Tool, parameter: Parameter, spec: _SpecT) -> None:
        self.tool, self.parameter, self.spec = tool, parameter, spec
        self.name, self.flag = parameter.name, parameter.flag
        self.help = in_form_words(spec.help, tool).replace("`", "")
        self.folder = f"{SECTION}|" if spec.advanced else ""
        self.unset = parameter.default  # what the tool does when a workflow gives nothing

    @abstractmethod
    def form(self) -> list[Element]: ...

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def test(self, value: Any) -> list[Element]:
        """The form, filled with an example's value."""

    @abstractmethod
    def ports(self) -> list[Port]:
        """The first port takes another step's output."""

    def folded_form(self) -> list[Element]:
        """What goes among the advanced options even if the field does not."""
        return []

    def state(self, constant: Any) -> dict[str, Any]:
        """The form's values in a workflow step by their paths, for a constant of the CWL workflow or for None."""
        return {}

    def job(self, value: Any) -> list[Any]:
        """An example's value as a workflow test gives it, for each port."""
        return [value]

    def variable(self, suffix: str = "") -> str:
        return "$" + self.path(suffix).replace("|", ".")

    def path(self, suffix: str = "") -> str:
        return self.folder + self.name + suffix

    def values(self, value: Any) -> list[Any]:
        return list(value) if self.parameter.many else [value]

    def param(self, kind: str, /, *content: Element, **attributes: object) -> Element:
        words = {"label": self.spec.label, "help": self.help}
        return element("param", *content, argument=self.flag, type=kind, **attributes | words)


class OptionField(Field[Option]):
    @property
    def optional(self) -> bool:
        return not self.parameter.required and self.parameter.default in (None, ())

    @property
    def defaults(self) -> list[Any]:
        return [] if self.parameter.default is None else self.values(self.parameter.default)

    def form(self) -> list[Element]:
        parameter, optional = self.parameter, self.optional or None
        if parameter.type is bool:
            return [self.param("boolean", truevalue=self.flag, falsevalue="", checked=False)]
        if parameter.choices:
            labels = {choice: as_label(choice) for choice in parameter.choices}
            several = {"multiple": True, "optional": self.optional} if parameter.many else {"optional": optional}
            return [self.param("select", *_options(labels, self.defaults), **several)]
        value = ", ".join(map(str, self.defaults))
        if parameter.many:
            self.help = f"{self.help} Separate several with commas.".strip()
        if parameter.many or parameter.type is str:
            checks = "text_as_typed" if self.optional else "required_text"
            return [self.param("text", element("expand", macro=checks), value=value, optional=self.optional)]
        limits = {"min": self.spec.minimum, "max": self.spec.maximum}
        return [self.param(_TYPES[parameter.type], value=value, **limits, optional=optional)]

    def command(self) -> list[str]:
        parameter, variable = self.parameter, self.variable()
        if parameter.type is bool:
            return [variable]
        if parameter.many:
            return _loop(f"$item in $comma_separated({variable})", [f"{self.flag}=$quoted($item)"])
        typed = parameter.type is str and not parameter.choices
        lines = [f"{self.flag}=$quoted({variable})" if typed else f"{self.flag}='{variable}'"]
        return _when(variable if parameter.type is str else f"str({variable})", lines) if self.optional else lines

    def test(self, value: Any) -> list[Element]:
        return [_given(self.name, ",".join(map(str, value)) if self.parameter.many else value)]

    def ports(self) -> list[Port]:
        parameter = self.parameter
        kind: Any = {int: "int", float: "float", str: "string", bool: "boolean"}[parameter.type]
        if parameter.many:
            kind = ["string"] if parameter.choices else "string"
        choices = {"restrictOnConnections": True} if parameter.choices else {}
        return [Port(self.path(), {"type": kind} | choices)]

    def state(self, constant: Any) -> dict[str, Any]:
        constant = self.parameter.default if constant is None else constant
        return {self.path(): None if constant in (None, ()) else self.job(constant)[0]}

    def job(self, value: Any) -> list[Any]:
        if self.parameter.many:
            return [list(value) if self.parameter.choices else ", ".join(map(str, value))]
        return [value]


class InputField(Field[Input]):
    def form(self) -> list[Element]:
        several, optional = self.parameter.many or None, not self.parameter.required or None
        return [self.param("data", format=",".join(self.spec.kind.galaxy), multiple=several, optional=optional)]

    def command(self) -> list[str]:
        if self.parameter.many:
            lines = _loop(f"$dataset in {self.variable()}", [f"{self.flag} $linked($dataset)"])
        else:
            lines = [f"{self.flag} $linked({self.variable()})"]
        return lines if self.parameter.required else _when(self.variable(), lines)

    def test(self, value: Any) -> list[Element]:
        return [_given(self.name, ",".join(self.values(value)))]

    def ports(self) -> list[Port]:
        kind = {"type": "collection", "collection_type": "list"} if self.parameter.many else {"type": "data"}
        return [Port(self.path(), kind | {"format": list(self.spec.kind.galaxy)})]

    def job(self, value: Any) -> list[Any]:
        return [_test_collection([(file, file) for file in value]) if self.parameter.many else _test_file(value)]


class OptionalFilesField(InputField):
    """Any number of files. A workflow input is either one dataset or a collection, so the tool has a port for each."""

    @property
    def _more(self) -> str:
        return f"{self.name}_collection"

    def folded_form(self) -> list[Element]:
        kind = {"type": "data_collection", "collection_type": "list", "format": ",".join(self.spec.kind.galaxy)}
        words = {"label": f"{self.spec.label}, as a collection", "help": "Used beside any datasets picked above."}
        return [element("param", name=self._more, **kind, optional=True, **words)]

    def command(self) -> list[str]:
        datasets = f"$all_datasets({self.variable()}, ${SECTION}.{self._more})"
        return _loop(f"$dataset in {datasets}", [f"{self.flag} $linked($dataset)"])

    def ports(self) -> list[Port]:
        (collection,) = super().ports()
        return [
            Port(
                self.path(),
                {"type": "data", "format": collection.input["format"]},
                note="For several, see the next field.",
            ),
            Port(f"{SECTION}|{self._more}", collection.input, "{}, as a collection", "For more than one file."),
        ]

    def job(self, value: Any) -> list[Any]:
        return [_test_file(value[0]), None] if len(value) == 1 else [None, *super().job(value)]


class ModelField(Field[ModelInput]):
    """Shipped models from a list, and model files from the history."""

    def form(self) -> list[Element]:
        parameter = self.parameter
        defaults = [] if parameter.default is None else self.values(parameter.default)
        several = parameter.many or None
        labels = {name: f"{name} ({text})" for name, text in SHIPPED_MODELS.items()}
        shipped = {"argument": self.flag, "type": "select", "multiple": several, "optional": not defaults or several}
        file = {"name": f"{self.name}_file", "type": "data", "format": ",".join(kinds.MODEL.galaxy)}
        file_traits = {"multiple": several, "optional": True}
        main = {"label": self.spec.label, "help": self.help}
        if defaults:
            use = "Used beside the models above." if several else "Used in place of the model above."
            other = {"label": "Or a model file from the history", "help": use}
        else:
            use = "Used beside any files above." if several else "Used if you pick no file above."
            other = {"label": "Or a shipped model", "help": use}
        pair = [
            element("param", *_options(labels, defaults), **shipped, **(main if defaults else other)),
            element("param", **file, **file_traits, **(other if defaults else main)),
        ]
        return pair if defaults else pair[::-1]

    def command(self) -> list[str]:
        shipped, files = self.variable(), self.variable("_file")
        if self.parameter.many:
            return [
                *_loop(f"$item in $comma_separated({shipped})", [f"{self.flag}=$quoted($item)"]),
                *_when(files, _loop(f"$dataset in {files}", [f"{self.flag} $linked($dataset)"])),
            ]
        return [
            f"#if {files}",
            *indented([f"{self.flag} $linked({files})"]),
            f"#elif {shipped}",
            *indented([f"{self.flag}='{shipped}'"]),
            "#end if",
        ]

    def _split(self, value: Any) -> tuple[list[str], list[str]]:
        values = self.values(value)
        return [each for each in values if each in SHIPPED_MODELS], [e for e in values if e not in SHIPPED_MODELS]

    def test(self, value: Any) -> list[Element]:
        shipped, files = self._split(value)
        given = [_given(self.name, ",".join(shipped))] if shipped else []
        if self.parameter.many and self.parameter.default and not shipped:
            given = [element("param", name=self.name, value_json="[]")]
        return given + ([_given(f"{self.name}_file", ",".join(files))] if files else [])

    def ports(self) -> list[Port]:
        kind = {"type": "collection", "collection_type": "list"} if self.parameter.many else {"type": "data"}
        file = kind | {"format": list(kinds.MODEL.galaxy), "optional": True}
        name = {"type": ["string"] if self.parameter.many else "string", "restrictOnConnections": True}
        return [
            Port(self.path("_file"), file, "{}, as a file", "A model that you trained, in place of a shipped one."),
            Port(self.path(), name),
        ]

    def state(self, constant: Any) -> dict[str, Any]:
        return {self.path(): constant or self.unset or None}

    def job(self, value: Any) -> list[Any]:
        shipped, files = self._split(value)
        if self.parameter.many:
            return [_test_collection([(file, file) for file in files]) if files else None, shipped or None]
        return [_test_file(value), None] if files else [None, value]


class NamedField(Field[NamedInput]):
    """Names with one or more datasets each, or a collection whose elements carry the names."""

    @property
    def collection_help(self) -> str:
        if not self.spec.names:
            return "Give a list collection. Each element's name counts, up to any colon."
        first, second = self.spec.names[1:3]
        return (
            f'Give a list collection whose elements carry the names, such as "{second}". What follows a colon is '
            f'ignored, so that files can share a name: "{first}: rep1", "{first}: rep2".'
        )

    def form(self) -> list[Element]:
        spec, formats = self.spec, ",".join(self.spec.kind.galaxy)
        name = element("param", element("expand", macro="name_text"), name="name", type="text", label="Name")
        if spec.names:
            labels = {each: each for each in spec.names} | {"other": "Another one, which I name"}
            name = element(
                "conditional",
                element("param", *_options(labels, []), name="known", type="select", label="Assay"),
                *(element("when", value=each) for each in spec.names),
                element("when", name, value="other"),
                name="assay",
            )
        files = element("param", name="files", type="data", format=formats, multiple=True, label="Datasets")
        least = int(self.parameter.required)
        entries = element(
            "repeat", name, files, name="entries", title=as_label(spec.singular), min=least, default=least
        )
        whole = {"type": "data_collection", "collection_type": "list", "format": formats}
        words = {
            "optional": not self.parameter.required or None,
            "label": f"{spec.label}, as a collection",
            "help": self.collection_help,
        }
        ways = {"each": "Pick datasets and name them", "collection": "Take them from a collection"}
        choice = element(
            "param", *_options(ways, ["each"]), name="way", type="select", label=spec.label, help=self.help
        )
        return [
            element(
                "conditional",
                choice,
                element("when", entries, value="each"),
                element("when", element("param", name="collection", **whole, **words), value="collection"),
                name=self.name,
            )
        ]

    def command(self) -> list[str]:
        line = f"--{self.spec.singular}=$quoted($its_name)=$linked($dataset)"
        return _loop(f"$its_name, $dataset in $named_datasets({self.variable()})", [line])

    def test(self, value: Any) -> list[Element]:
        entries = []
        for name in dict(value):
            naming = _given("name", name)
            if self.spec.names:
                picked = [_given("known", name)] if name in self.spec.names else [_given("known", "other"), naming]
                naming = element("conditional", *picked, name="assay")
            files = ",".join(file for each, file in value if each == name)
            entries.append(element("repeat", naming, _given("files", files), name="entries"))
        return [element("conditional", _given("way", "each"), *entries, name=self.name)]

    def ports(self) -> list[Port]:
        kind = {"type": "collection", "collection_type": "list", "format": list(self.spec.kind.galaxy)}
        return [Port(self.path("|collection"), kind, note=self.collection_help)]

    def state(self, constant: Any) -> dict[str, Any]:
        return {self.path("|way"): "collection"}

    def job(self, value: Any) -> list[Any]:
        return [_test_collection([(f"{name}: {file}", file) for name, file in value])]


class OutputField(Field[Output]):
    """A switch for an output that is written on request, and a choice of format for a table."""

    @property
    def switch(self) -> str:
        return output_switch(self.parameter)

    @property
    def _format_path(self) -> str:
        return f"{self.folder if self.parameter.required else SECTION + '|'}{self.name}_format"

    def path(self, suffix: str = "") -> str:
        return self.folder + self.switch

    def _datatype(self, filename: str) -> str:
        return "parquet" if filename.endswith(".parquet") else self.spec.kind.galaxy[0]

    def _format_choice(self, *, parquet: bool) -> list[Element]:
        label = f"Format of the output: {lower_first(self.spec.label)}"
        choice = element("expand", macro="table_format", name=f"{self.name}_format", label=label, parquet=parquet)
        return [choice] if self.spec.is_table else []

    def form(self) -> list[Element]:
        if self.parameter.required:
            return self._format_choice(parquet=self._datatype(self.spec.filename) == "parquet")
        outputs = self.tool.having(Output)
        only_optional = not any(each.required for each in outputs)
        label = f"{'Write' if only_optional else 'Also write'}: {lower_first(self.spec.label)}"
        checked = only_optional and self.parameter is outputs[0]
        return [element("param", name=self.switch, type="boolean", checked=checked, label=label, help=self.help)]

    def folded_form(self) -> list[Element]:
        return [] if self.parameter.required else self._format_choice(parquet=False)

    @property
    def _written(self) -> str:
        """The file in the job's folder. Tools pick the format by the suffix, which Galaxy's own paths lack."""
        if self.spec.is_table:
            return f"{self.name}.${self._format_path.replace('|', '.')}"
        return self.spec.filename.removesuffix(".gz")

    def _if_wanted(self, line: str) -> list[str]:
        return [line] if self.parameter.required else _when(self.variable(), [line])

    def command(self) -> list[str]:
        return self._if_wanted(f"{self.flag} '{self._written}'")

    def afterwards(self) -> list[str]:
        return self._if_wanted(f"&& mv '{self._written}' '${self.name}'") if self.spec.is_table else []

    def dataset(self) -> Element:
        label = f"${{tool.name}} on ${{on_string}}: {lower_first(self.spec.label)}"
        wanted = f"{SECTION}['{self.switch}']" if self.spec.advanced else self.switch
        filters = [] if self.parameter.required else [element("filter", wanted)]
        if self.spec.is_table:
            parquet = element(
                "change_format",
                element("when", input=self._format_path.replace("|", "."), value="parquet", format="parquet"),
            )
            return element("data", *filters, parquet, name=self.name, format="tabular", label=label)
        datatype = self.spec.kind.galaxy[0]
        return element("data", *filters, name=self.name, format=datatype, from_work_dir=self._written, label=label)

    def test(self, value: Any) -> list[Element]:
        """Without a value, the output is switched off. An optional table keeps its default format, text."""
        if not self.parameter.required:
            return [_given(self.switch, value is not None)]
        return [_given(path.removeprefix(self.folder), each) for path, each in self.state(value).items()]

    def expectation(self, filename: str, texts: Sequence[str]) -> Element:
        checks = [element("has_text", text=text) for text in texts] or [element("has_size", min=1)]
        datatype = self._datatype(filename if self.parameter.required else "")
        return element("output", element("assert_contents", *checks), name=self.name, ftype=datatype)

    def ports(self) -> list[Port]:
        return [] if self.parameter.required else [Port(self.path(), {"type": "boolean"})]

    def state(self, constant: Any) -> dict[str, Any]:
        filename = (constant if self.parameter.required else None) or self.spec.filename
        table = {self._format_path: "parquet" if self._datatype(filename) == "parquet" else "tsv"}
        return ({} if self.parameter.required else {self.path(): bool(constant)}) | (
            table if self.spec.is_table else {}
        )


def fields_of(tool: Tool) -> list[Field[Any]]:
    """One field for each parameter but the number of threads, which Galaxy sets."""
    fields: list[Field[Any]] = []
    for parameter in tool.parameters:
        match spec := parameter.spec:
            case Option():
                fields.append(OptionField(tool, parameter, spec))
            case Input() if parameter.many and not parameter.required and not spec.advanced:
                fields.append(OptionalFilesField(tool, parameter, spec))
            case Input():
                fields.append(InputField(tool, parameter, spec))
            case ModelInput():
                fields.append(ModelField(tool, parameter, spec))
            case NamedInput():
                fields.append(NamedField(tool, parameter, spec))
            case Output():
                fields.append(OutputField(tool, parameter, spec))
    return fields


def _options(labels: dict[str, str], selected: Sequence[str]) -> list[Element]:
    return [element("option", text, value=value, selected=value in selected or None) for value, text in labels.items()]


def _given(name: str, value: object) -> Element:
    return element("param", name=name, value=value)


def _when(condition: str, lines: list[str]) -> list[str]:
    return [f"#if {condition}", *indented(lines), "#end if"]


def _loop(over: str, lines: list[str]) -> list[str]:
    return [f"#for {over}", *indented(lines), "#end for"]


def _test_file(name: str) -> dict[str, Any]:
    return {"class": "File", "path": f"../test-data/{name}"}


def _test_collection(files: Sequence[tuple[str, str]]) -> dict[str, Any]:
    unique: dict[str, str] = {}
    for place, (identifier, file) in enumerate(files, 1):
        unique[f"{identifier} {place}" if identifier in unique else identifier] = file
    elements = [{"identifier": identifier} | _test_file(file) for identifier, file in unique.items()]
    return {"class": "Collection", "collection_type": "list", "elements": elements}
