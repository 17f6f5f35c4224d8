"""A tool's interface, declared once as the annotated signature of its function."""

import inspect
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal


@dataclass(frozen=True)
class Kind:
    """A kind of file: the Galaxy datatypes that it comes as (an output takes the first), and its EDAM data term."""

    galaxy: tuple[str, ...]
    edam: str


@dataclass(frozen=True)
class Spec:
    """What every parameter has: a short label, a sentence of help, and whether forms fold it away."""

    label: str
    help: str = ""
    advanced: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Option(Spec):
    """A number, a text, a choice (`Literal`) or a switch (`bool`), or a `Sequence` of numbers, texts or choices."""

    minimum: float | None = field(default=None, kw_only=True)
    maximum: float | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Input(Spec):
    """A file to read (`Path`), or several (`Sequence[Path]`)."""

    kind: Kind = field(kw_only=True)


@dataclass(frozen=True)
class Output(Spec):
    """A file to write, under `filename` in workflows. If the parameter may be None, it is written on request."""

    kind: Kind = field(kw_only=True)
    filename: str = field(kw_only=True)
    columns: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    @property
    def is_table(self) -> bool:
        """Whether the user chooses between TSV and Parquet."""
        return "parquet" in self.kind.galaxy


@dataclass(frozen=True)
class NamedInput(Spec):
    """Files with a name each (`Sequence[NamedFile]`): a sheet or NAME=FILE in a terminal, records in CWL."""

    kind: Kind = field(kw_only=True)
    singular: str = field(kw_only=True)
    names: tuple[str, ...] = field(default=(), kw_only=True)  # offered in forms; any other name is allowed


@dataclass(frozen=True)
class ModelInput(Spec):
    """A shipped model's name or a model file (`str`), or several (`Sequence[str]`)."""


@dataclass(frozen=True)
class Cores(Spec):
    """The number of threads: an option in a terminal, and what the engine grants elsewhere."""


NamedFile = tuple[str, Path]


@dataclass(frozen=True)
class Parameter:
    name: str
    spec: Spec
    type: type
    choices: tuple[str, ...]
    many: bool
    required: bool
    default: Any

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def description(self) -> str:
        return f"{self.spec.label}. {self.spec.help}".strip()

    @property
    def shown_default(self) -> str:
        if self.default in (None, ()) or self.type is bool or isinstance(self.spec, Cores):
            return ""
        return " ".join(map(str, self.default)) if self.many else str(self.default)


@dataclass(frozen=True)
class Example:
    """A call on the files of `distal example` and the outputs of other tools' examples.

    It is the example in the help, and a test on every platform. `arguments` holds file names for inputs and outputs,
    and a list of (name, file name) for named inputs. `expect` holds, for each output, texts that it must contain (for
    Parquet, its column names).
    """

    arguments: Mapping[str, Any]
    expect: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Tool:
    function: Callable[..., None]
    stage: int  # its place in lists of tools
    examples: Sequence[Example]
    memory_mb: int = 2048
    cites: tuple[str, ...] = ()  # DOIs
    operation: str = "operation_2403"  # EDAM

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def summary(self) -> str:
        return self._doc[0]

    @property
    def details(self) -> str:
        return self._doc[2]

    @property
    def _doc(self) -> tuple[str, str, str]:
        return (inspect.getdoc(self.function) or "").partition("\n\n")

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(_parameter(each) for each in inspect.signature(self.function).parameters.values())

    def having(self, *specs: type[Spec]) -> list[Parameter]:
        return [parameter for parameter in self.parameters if isinstance(parameter.spec, specs)]


def tool(*, stage: int, examples: Sequence[Example], **traits: Any) -> Callable[[Callable[..., None]], Tool]:
    """Declare a function as a tool. Its docstring is the help, and each parameter is `Annotated` with a `Spec`."""
    return lambda function: Tool(function, stage, examples, **traits)


def _parameter(declared: inspect.Parameter) -> Parameter:
    assert typing.get_origin(declared.annotation) is Annotated, f"{declared.name} has no Spec"
    hint, spec = typing.get_args(declared.annotation)
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        (hint,) = (each for each in typing.get_args(hint) if each is not types.NoneType)
    many = typing.get_origin(hint) is Sequence
    if many:
        (hint,) = typing.get_args(hint)
    choices = typing.get_args(hint) if typing.get_origin(hint) is Literal else ()
    required = declared.default is inspect.Parameter.empty
    default = None if required else declared.default
    return Parameter(declared.name, spec, str if choices else hint, choices, many, required, default)
