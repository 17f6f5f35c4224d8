"""Sheets of samples."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from distal.errors import FileError
from distal.formats.sheets import file_in_sheet
from distal.formats.text import read_rows
from distal.wrappers.workflows import Port

# A sample's name becomes a folder's, on any file system and under any engine.
_NAME = re.compile(r"\w[\w .+()-]{0,99}")


def read_samples(path: Path, fields: Mapping[str, Port], assay: str | None) -> list[dict[str, Any]]:
    """A record for each sample. A row is one track; the other fields may stand in any of a sample's rows."""
    rows = read_rows(path, headed=True)
    rows.refuse_extra_fields()
    sample, named = rows.require("sample", "cluster", "name"), rows.find("assay", "track", "name")
    if named not in (None, sample) and assay:
        raise FileError(path, "names each file's assay, so leave out --assay")
    if named in (None, sample) and not assay:
        raise FileError(path, "needs the columns sample, name (the assay) and path; or give --assay, such as ATAC")
    names = rows.text(sample, required=True).str.normalize("NFC").tolist()
    assays = [assay] * len(rows) if assay or named is None else rows.text(named, required=True).tolist()
    samples: dict[str, dict[str, Any]] = {}
    for row, file in enumerate(rows.text(rows.require("path", "file", "filename"), required=True)):
        if not _NAME.fullmatch(names[row]):
            raise rows.error(row, f"{names[row]!r} cannot name a folder; use letters, digits, blanks and . _ + - ( )")
        record = samples.setdefault(names[row].casefold(), {"name": names[row], "tracks": []})
        if record["name"] != names[row]:
            raise rows.error(row, f"the samples {record['name']!r} and {names[row]!r} differ only in case")
        record["tracks"].append({"name": assays[row], "file": file_in_sheet(rows, row, file)})

    for field in fields.values():
        if field.name in ("name", "tracks") or (column := rows.find(field.name)) is None:
            continue
        for row, text in enumerate(rows.text(column)):
            if not text:
                continue
            record = samples[names[row].casefold()]
            value = file_in_sheet(rows, row, text) if "File" in field.types else text
            if field.many:
                record[field.name] = list(dict.fromkeys([*record.get(field.name, []), value]))
            elif record.setdefault(field.name, value) != value:
                raise rows.error(row, f"gives the sample {names[row]!r} a second {field.name}")
    return list(samples.values())
