"""What the family's solutions have to read: figures in prose, and print in pictures."""

import gzip
import re
from base64 import b64decode
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image

from mockcorp.taskkit import Desk

# A letter's size in dots, and a dot's in pixels.
WIDE, TALL, DOT = 8, 16, 2
Columns = tuple[bytes, ...]


def figure(text: str, before: str) -> Decimal:
    """The first number that follows these words."""
    (digits, *_) = re.findall(rf"{re.escape(before)}\D*(\d[\d,]*(?:\.\d+)?)", text)
    return Decimal(digits.replace(",", ""))


def read_picture(desk: Desk, file_id: str) -> str:
    """The small print of an image in drive, recognised from its pixels. Headlines are left out."""
    return _recognise(desk.call("drive_download_file", file_id=file_id)["content_base64"])


@lru_cache(maxsize=256)
def _recognise(encoded: str) -> str:
    grey = Image.open(BytesIO(b64decode(encoded))).convert("L").reduce(DOT)
    ink = grey.point(lambda shade: 255 * (shade < 100), "1")
    lines, row = [], 0
    while box := ink.crop((0, row, ink.width, ink.height)).getbbox():
        row += box[1]
        for top in range(row, row - TALL, -1):
            if line := _spell(_columns(ink.crop((0, top, ink.width, top + TALL)))):
                lines.append(line)
                row = top + TALL
                break
        else:
            row += 1
    return "\n".join(lines)


def _columns(strip: Image.Image) -> Columns:
    dots, size = strip.transpose(Image.Transpose.TRANSPOSE).tobytes(), TALL // 8
    return tuple(dots[start : start + size] for start in range(0, len(dots), size))


def _spell(columns: Columns) -> str | None:
    """None unless all the ink belongs to letters."""
    text, end, shapes = "", 0, _shapes()
    for place, column in enumerate(columns):
        if place < end or not any(column):
            continue
        starts = range(max(end, place - WIDE + 1), place + 1)
        start = next((x for x in starts if columns[x : x + WIDE] in shapes), None)
        if start is None:
            return None
        text += " " * (start - end >= WIDE) + shapes[columns[start : start + WIDE]]
        end = start + WIDE
    return text.strip()


@cache
def _shapes() -> dict[Columns, str]:
    """The Latin letters of the typeface that pictures are printed in."""
    packed = files("mockcorp.services.drive").joinpath("font/glyphs.hex.gz").read_bytes()
    shapes: dict[Columns, str] = {}
    for entry in gzip.decompress(packed).decode().split():
        code, rows = entry.split(":")
        if 0x20 < int(code, 16) < 0x180 and len(rows) == 2 * TALL:
            letter = Image.frombytes("1", (WIDE, TALL), bytes.fromhex(rows))
            shapes.setdefault(_columns(letter), chr(int(code, 16)))
    return shapes
