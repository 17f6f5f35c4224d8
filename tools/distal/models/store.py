"""Model files, and the shipped models. A file is JSON, gzipped or not; nothing in it is ever run."""

import gzip
import zlib
from functools import cache
from pathlib import Path

import msgspec

from distal.choices import SHIPPED_MODELS
from distal.errors import FileError, InputError, listing
from distal.models.model import FORMAT, VERSION, Model
from distal.recipe import KnownGenes

SHIPPED = Path(__file__).parent / "shipped"
KNOWN_GENES = SHIPPED / "genes" / "human.json.gz"
MAX_BYTES = 700_000_000


class _Head(msgspec.Struct):
    format: object = None
    version: int = 0


def write_model(path: Path, model: Model) -> None:
    text = msgspec.json.encode(model) + b"\n"
    path.write_bytes(gzip.compress(text, mtime=0) if path.suffix == ".gz" else text)


def _content(path: Path) -> bytes:
    with path.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
        start = stream.read(1 << 16).removeprefix(b"\xef\xbb\xbf")
        if not start.lstrip().startswith(b"{"):
            raise FileError(path, "is not a Distal model file; `distal train` writes one")
        # Measured before it is held, so that a file past the limit takes no memory.
        while stream.read(1 << 22):
            if stream.tell() > MAX_BYTES:
                raise FileError(path, f"is larger than the limit of {MAX_BYTES:,} bytes for a model")
        stream.seek(0)
        return stream.read().removeprefix(b"\xef\xbb\xbf")


def read_model(path: Path) -> Model:
    try:
        content = _content(path)
        head = msgspec.json.decode(content, type=_Head)
        if head.format != FORMAT:
            raise FileError(path, "is not a Distal model file; `distal train` writes one")
        if head.version > VERSION:
            raise FileError(path, f"has format version {head.version}, and this Distal reads {VERSION}; upgrade Distal")
        model = msgspec.json.decode(content, type=Model)
        model.check()
    except FileError:
        raise
    except (ValueError, msgspec.DecodeError, RecursionError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise FileError(path, f"is a damaged model file: {error}") from error
    return model


def variants(name_or_file: str) -> list[Model]:
    """The forms of a shipped model, or the one model in a file. A name wins; write ./NAME for a file."""
    if name_or_file.lower() in SHIPPED_MODELS:
        return [read_model(path) for path in sorted((SHIPPED / name_or_file.lower()).glob("*.json.gz"))]
    if not Path(name_or_file).is_file():
        raise InputError(f"{name_or_file}: no such model file, and the shipped models are {listing(SHIPPED_MODELS)}")
    return [read_model(Path(name_or_file))]


@cache
def known_genes() -> KnownGenes:
    """What the shipped models know of human genes, for training new ones."""
    return msgspec.json.decode(gzip.decompress(KNOWN_GENES.read_bytes()), type=KnownGenes)
