"""Telling what kind of file a user gave, by its content before its name."""

import re
from pathlib import Path

from mockcorp.errors import MockcorpError
from mockcorp.worlds.importing.decoding import decode
from mockcorp.worlds.importing.delimited import read_delimited
from mockcorp.worlds.importing.json_rows import read_json
from mockcorp.worlds.importing.options import Options
from mockcorp.worlds.importing.report import Report
from mockcorp.worlds.importing.sheets import Score, Sheet
from mockcorp.worlds.importing.workbooks import read_workbook

_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old or a password-protected Excel file; save it as xlsx or CSV",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"%PDF-": "a PDF; give a CSV, TSV, JSON or xlsx file",
    b"SQLite format 3": "a SQLite database; give a CSV, TSV, JSON or xlsx file",
}
_FENCED = re.compile(r"```\w*\r?\n(.*\n)```\s*", re.DOTALL)
"""A file that was pasted from Markdown."""
_JSON = re.compile(r'\s*(\{\s*"|\[\s*[{\[])')


def read_file(path: Path, table: str, options: Options, score: Score, report: Report) -> Sheet:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise MockcorpError(f"cannot read {path}: {error.strerror}") from None
    return read_content(content, path, table, options, score, report)


def read_content(
    content: bytes, path: Path, table: str, options: Options, score: Score, report: Report
) -> Sheet:
    if content.startswith(b"PK\x03\x04"):
        return read_workbook(content, table, options.sheet, score, report)
    for start, what in _UNREAD.items():
        if content.startswith(start):
            raise report.refusal(f"the file is {what}")
    if options.sheet is not None:
        raise MockcorpError(f"--sheet is for xlsx workbooks, and {path} is not one")
    text = decode(content, options.encoding, report)
    if fenced := _FENCED.fullmatch(text):
        text = f"\n{fenced[1]}"
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson") or _JSON.match(text):
        return read_json(text, score, report)
    return read_delimited(text, score, report)
