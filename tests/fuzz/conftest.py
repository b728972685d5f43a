"""Seeded mutation of good input. `--fuzz-examples` scales how much is tried."""

from copy import deepcopy
from random import Random

import pytest

WORDS = [
    "", " ", "-", '"', "'", "\\", "%", "_", "*", "(", ")", "[", "{", "}", "{x}", "{trigger.id}",
    "\x00", "\ud800", "\u202e", "ß", "İ", "٣", "²", "🙂", "\n", "0", "-1", "1e999", "nan",
    "9" * 5000, "0001-01-01", "9999-12-31", "2026-02-30", "0001-01-01T00:00:00+14:00",
    "9999-12-31T23:59:59-12:00",
    "P-1001", "P-²", "../..", "a" * 3000, "admin", "crm", "crm.accounts", "=1+1",
]  # fmt: skip
NUMBERS = [0, 1, -1, 0.5, 1e-300, 3600, 2**31, 2**53, 2**64, 1e308, float("inf"), float("nan")]
VALUES = [*WORDS, *NUMBERS, *NUMBERS, None, True, False, [], {}, [[]], [None], {"": None}, [{}]]


class Fuzzer(Random):
    def text(self, pieces):
        glue = self.choice(["", " ", " "])
        pools = (self.choice([pieces, pieces, WORDS]) for _ in range(self.randint(1, 6)))
        return glue.join(map(self.choice, pools))

    def document(self, good):
        """A copy with one or two of its values replaced, moved or taken out."""
        document = deepcopy(good)
        for _ in range(self.choice([1, 1, 2])):
            if not (places := list(self._places(document))):
                break
            (holder, key), (other, other_key) = self.choice(places), self.choice(places)
            if (way := self.random()) < 0.15:
                del holder[key]
            else:
                holder[key] = deepcopy(other[other_key] if way < 0.35 else self.choice(VALUES))
        return document

    def _places(self, value):
        keys = range(len(value)) if isinstance(value, list) else value
        for key in keys if isinstance(value, list | dict) else ():
            yield value, key
            yield from self._places(value[key])

    def content(self, good):
        """A copy with a few stretches cut, doubled or replaced."""
        content = bytearray(good)
        for _ in range(self.randint(1, 3)):
            start = self.randrange(len(content) + 1)
            stretch = slice(start, start + self.choice([0, 1, 4, 12]))
            word = self.choice([*WORDS, ",", ";", "\t", "\r"]).encode(errors="surrogatepass")
            content[stretch] = self.choice(
                [b"", content[stretch] * 2, word, word, self.randbytes(2)]
            )
        return bytes(content)


@pytest.fixture
def fuzzer(request, pytestconfig):
    made = Fuzzer(request.node.name)
    made.rounds = lambda each: range(each * pytestconfig.getoption("fuzz_examples"))
    return made
