"""Turning a file's bytes into text, whichever encoding it was saved in."""

import codecs
import re
import unicodedata

from mockcorp.text import quote
from mockcorp.worlds.importing.report import Report

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = "cp1252"
_OTHERS = (
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "gb18030", "cp949", "cp950", "mac_roman", "cp850"),
)
_WORD = re.compile(rb"[^\x00-\x2f\x3a-\x3f]+")
_PUNCTUATION = "\xa0‘’“”«»–—…•·®™©°´"
_SAMPLE = 500


def decode(content: bytes, encoding: str | None, report: Report) -> str:
    named = encoding or _declared(content)
    try:
        text = content.decode(named or "utf-8")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        if named or (guess := _guess(content, report)) is None:
            other = ", or name its encoding, as in --encoding cp1252" if report.has_options else ""
            raise report.refusal(
                f"line {line} is not {named or 'UTF-8'} text; save the file as UTF-8{other}"
            ) from None
        text = guess
    # DOS tools end a file with Ctrl-Z, and some others pad it.
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise report.refusal(f"line {line} has a NUL byte; give a CSV, TSV, JSON or xlsx file")
    return text


def _declared(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:200]
    for encoding, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if start[high::2].count(0) > len(start) / 4 and start[low::2].count(0) < len(start) / 16:
            return encoding
    return None


def _guess(content: bytes, report: Report) -> str | None:
    """A few accented names are too little for statistics, so unlikely spellings are ruled out."""
    from charset_normalizer import from_bytes

    foreign = (word for word in _WORD.findall(content) if not word.isascii())
    words = list(dict.fromkeys(foreign))[:_SAMPLE]
    if any(_is_utf8(word) for word in words if re.search(rb"[\xc2-\xc5\xe2]", word)):
        return None  # Two encodings in one file.
    likely = [name for name in (_WESTERN, *_OTHERS) if _reads_well(words, name)]
    if _WESTERN in likely:
        encoding = _WESTERN
    elif len({b" ".join(words).decode(name) for name in likely}) == 1:
        encoding = likely[0]
    elif likely and (best := from_bytes(b" ".join(words * 20), cp_isolation=likely).best()):
        encoding = best.encoding
    else:
        return None
    try:
        text = content.decode(encoding)
    except UnicodeError:
        return None
    shown = ", ".join(quote(word.decode(encoding), 30) for word in words[:3])
    remedy = "use --encoding" if report.has_options else "save it as UTF-8"
    report.notice(f"Read the file as {encoding}, which gives {shown}. If wrong, {remedy}.")
    return text


def _is_utf8(word: bytes) -> bool:
    return "\ufffd" not in word.decode("utf-8", "replace")


def _reads_well(words: list[bytes], encoding: str) -> bool:
    try:
        odd = sum(_is_odd(word.decode(encoding)) for word in words)
    except UnicodeError:
        return False
    return odd <= len(words) // 20


def _is_odd(word: str) -> bool:
    letters = [letter for letter in word if letter.isalpha()]
    scripts = {unicodedata.name(letter, "?").partition(" ")[0] for letter in letters}
    if "LATIN" in scripts and scripts - {"LATIN", "MASCULINE", "FEMININE", "MICRO"}:
        return True
    if "HALFWIDTH" in scripts or (len(letters) > 2 and scripts == {"LATIN"} and _accented(letters)):
        return True
    for before, sign, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if sign.isascii() or (sign in _PUNCTUATION and not _splits(before, sign, after)):
            continue
        if sign.isalpha():
            # The last are what Turkish letters look like in the Western encoding.
            if (sign.isupper() and before.islower()) or sign in "ýþðÝÞÐƒˆ":
                return True
        elif unicodedata.category(sign)[0] == "C":
            return True
        elif "LATIN" in scripts and (after.isalpha() or (before.isalpha() and sign not in "€²³")):
            return not (before == " " and sign in "¿¡„")
    return False


def _accented(letters: list[str]) -> bool:
    return not any(letter.isascii() for letter in letters)


def _splits(before: str, sign: str, after: str) -> bool:
    return before.isalpha() and after.isalpha() and sign not in "\xa0’´–—…·"
