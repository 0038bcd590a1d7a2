"""Words that none of the three languages needs escaped."""

import re
from collections.abc import Callable
from functools import cache
from random import Random

from training.generator.phrases import english_words, phrase, short_label

FONTS = ["Liberation Sans", "Liberation Sans", "DejaVu Sans", "Liberation Serif", "Open Sans", "Carlito"]
FONTS += ["Roboto", "Lato", "Noto Sans", "Inter", "DejaVu Serif", "Liberation Mono"]
PLAIN = re.compile(r"(?!\d+\. )[A-Za-z0-9ก-๛][A-Za-z0-9ก-๛ ?.,=+/'!-]*")
TYPES = ["int", "String", "float", "bool", "Date", "double", "long", "char", "List", "str", "boolean"]
COLUMN_TYPES = ["int", "text", "string", "date", "float", "varchar", "bool", "decimal", "uuid", "time"]
FIELDS = ["id", "name", "code", "title", "size", "kind", "value", "status", "total", "owner", "index", "x"]


def words(rng: Random, count: int, thai: bool = False) -> str:
    return _plain(lambda: phrase(rng, thai, count))


def edge_label(rng: Random, thai: bool = False) -> str:
    if rng.random() < 0.5:
        return _plain(lambda: short_label(rng, thai))
    return words(rng, rng.choice([1, 1, 2]), thai)


def title(rng: Random) -> str:
    return f"{word(rng).title()} {word(rng)}" if rng.random() < 0.08 else ""


def word(rng: Random) -> str:
    return rng.choice(_vocabulary())


def verb(rng: Random) -> str:
    return word(rng) + rng.choice(["", "", "", "", " by", " in", " to", " of"])


def class_rows(rng: Random) -> list[str]:
    """The name, then fields, then methods: the order in which they are drawn."""
    signs = rng.choice([["+", "-"], ["+", "-", "#"], ["+"], [""]])
    form = rng.choice(["{0}: {1}", "{0}: {1}", "{0} : {1}", "{1} {0}", "{0}"])
    rows = [word(rng).title() + (word(rng).title() if rng.random() < 0.2 else "")]
    for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3, 4])):
        rows.append(rng.choice(signs) + form.format(_field(rng), rng.choice(TYPES)))
    for _ in range(rng.choice([0, 0, 1, 1, 1, 2, 3])):
        name = rng.choice([word(rng), word(rng), rng.choice(["get", "set", "is"]) + word(rng).title()])
        rows.append(f"{rng.choice(signs)}{name}({rng.choice(['', '', '', _field(rng)])})")
    return rows


def entity_rows(rng: Random, capitals: bool, keys: bool) -> list[str]:
    rows = [word(rng).upper() if capitals else word(rng).title()]
    for number in range(rng.choice([0, 1, 2, 2, 2, 3, 3, 4])):
        key = (rng.choice(["", "", " FK"]) if number else " PK") if keys else ""
        rows.append(f"{rng.choice(COLUMN_TYPES)} {_field(rng)}{key}")
    return rows


def _field(rng: Random) -> str:
    return rng.choice([rng.choice(FIELDS), word(rng), word(rng), word(rng) + rng.choice(["Id", "_id"])])


def _plain(make: Callable[[], str]) -> str:
    while not PLAIN.fullmatch(text := make()):
        pass
    return text


@cache
def _vocabulary() -> list[str]:
    return [
        word for word in english_words("american-english-small") if 3 <= len(word) <= 8 and word.islower()
    ]
