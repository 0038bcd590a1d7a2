"""Random wording for labels: prose, code, formulas and Thai."""

import re
import string
import sysconfig
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from pydoc_data.topics import topics
from random import Random

from diagator.recognition.text.alphabet import SYMBOLS, THAI
from diagator.recognition.text.spelling import LONGEST_THAI_WORD

# With the shortest word to take from each. The last also counts a word wherever it is part of another.
THAI_COUNTS = {"tnc_freq.txt": 2, "ttc_freq.txt": 2, "phupha_word_freqs.txt": 5}
BRANCHES = ["Yes", "No", "yes", "no", "YES", "NO", "True", "False", "true", "false", "Y", "N", "T", "F"]
THAI_BRANCHES = ["ใช่", "ไม่ใช่", "จริง", "เท็จ", "ไม่", "ผ่าน", "ไม่ผ่าน", "ถูก", "ผิด"]
MARKS = [*"0111NMnabε*****", "0..1", "1..*", "0..*", "1..1", "0..n", "1..N", "0,1"]
SIGNS = [*"+-*/=(){}[];,<>?", "...", "..."]
OPERATORS = [*"+-*/%<>=====<>+-≤≥≠×÷←→↔≈", "==", "!=", "<=", ">=", ":=", "+=", "->", "&&", "||", "mod", "^"]


def phrase(rng: Random, thai: bool, words: int) -> str:
    """About that many words."""
    if thai and rng.random() < 0.93:
        return _thai(rng, words)
    makers = {_prose: 31, _dictionary: 24, _code: 10, _formula: 15, _name: 12, _amount: 5, _jumble: 3}
    maker = rng.choices(list(makers), list(makers.values()))[0]
    return " ".join(maker(rng, words).split()) or "x"


def short_label(rng: Random, thai: bool) -> str:
    """What stands beside an arrow, or in a small circle."""
    roll = rng.random()
    if roll > 0.96:
        return rng.choice(SIGNS)
    if roll < 0.4:
        return rng.choice(THAI_BRANCHES if thai else BRANCHES)
    return rng.choice(MARKS) if roll < 0.6 else token(rng)


def token(rng: Random) -> str:
    return rng.choice(
        [
            rng.choice([""] * 12 + ["-", "−"]) + str(rng.randrange(10 ** rng.choice([1, 1, 2, 2, 3]))),
            rng.choice(string.ascii_uppercase),
            rng.choice(string.ascii_letters),
            rng.choice("qqsSSvxPtab") + rng.choice(rng.choice([string.digits] * 3 + ["₀₁₂₃"])),
        ]
    )


def _styled(rng: Random, text: str) -> str:
    cases: list[Callable[[str], str]] = [str.capitalize, str.title, str.upper, str.lower, str]
    case = rng.choices(cases, [35, 20, 10, 10, 25])[0]
    frames = ["{}"] * 30 + ["{}?"] * 5 + ["({})", '"{}"', "{}:", "{}.", "{},", "- {}", "• {}", "«{}»", "{} ?"]
    frames += [
        "[{}]",
        "<<{}>>",
        "`{}`",
        "'{}'",
        "{}...",
        "{}!",
        "{}-",
        "{}-",
        "{} -",
        "- {}",
        "--{}",
        "{{{}}}",
        f"{rng.randrange(12)}. {{}}",
        "{} & ",
        "{}'s",
        "{} isn't",
        "{}, etc.",
        "↑ {}",
        "↓ {}",
        "{} ↑",
        "{}↓",
    ]
    return rng.choice(frames).format(case(text))


def _prose(rng: Random, words: int) -> str:
    return _styled(rng, " ".join(rng.choices(_prose_words(), k=words)))


def _dictionary(rng: Random, words: int) -> str:
    return _styled(rng, rng.choice("       -/").join(rng.choices(_dictionary_words(), k=words)))


def _code(rng: Random, words: int) -> str:
    pieces = rng.choice(_code_lines()).split()
    first = rng.randrange(max(len(pieces) - words, 0) + 1)
    return " ".join(pieces[first : first + words])[:36]


def _name(rng: Random, words: int) -> str:
    parts = [rng.choice(_prose_words()).lower() for _ in range(min(words, 3))] + rng.choice([[], [], ["id"]])
    camel = "".join(part.title() for part in parts)
    name = rng.choice(["_".join(parts), camel, camel[0].lower() + camel[1:], "_".join(parts).upper()])
    acronym = "".join(rng.choices(string.ascii_uppercase + "IIO", k=rng.randint(2, 4)))
    frames = [
        "{0}",
        "{0}",
        "+ {0}: int",
        "{0}()",
        "- {0}: String",
        "{1} {0}",
        "_{0}()",
        "__{0}__",
        ".{0}",
        "`{0}`",
        "{0}[i]",
        "{0}" + rng.choice("00011123456789"),
        "{0}/{1}",
        "{1}",
        "{0} {1}",
    ]
    return rng.choice(frames).format(name, acronym)


def _formula(rng: Random, words: int) -> str:
    def term() -> str:
        name = rng.choice([*"iijknnxyabclmr", "sum", "count", "max", "low", "mid", "len", "A", "N", "I"])
        forms = (
            [name] * 4
            + [token(rng)] * 4
            + [f"A[{name}]", f"f({name})", f"{name}²", f"{name}++", f"({name}-1)"]
        )
        return rng.choice([*forms, f"{rng.random() * 100:.1f}", f"{rng.randrange(100)}%", "0", "1"])

    pieces = [term()]
    for _ in range(min(words, 3)):
        pieces += [rng.choice(OPERATORS), term()]
    return rng.choice([" ", " ", ""]).join(pieces) + rng.choice(["", "", "", "?", " ?", ";"])


def _amount(rng: Random, words: int) -> str:
    whole = rng.randrange(10 ** rng.randint(1, 6))
    number = rng.choice([f"{whole:,}", f"{whole / 100:,.2f}", str(whole % 100)])
    amount = rng.choice(
        [
            rng.choice("$$$€£฿#~≈") + number,
            number + rng.choice(["%", "°C", " kg", " ms", "V", "th", " cm²", "+"]),
            f"{rng.randrange(24)}:{rng.randrange(60):02}",
            f"{rng.randint(1500, 2600)}{rng.choice('-/')}{rng.randrange(100):02}",
            f"({token(rng)},{rng.choice(['', ' '])}{token(rng)})",
        ]
    )
    return " ".join(rng.sample([amount, *rng.choices(_prose_words(), k=words - 1)], words))


def _jumble(rng: Random, words: int) -> str:
    letters = string.ascii_letters + string.digits + string.punctuation + SYMBOLS
    return " ".join("".join(rng.choices(letters, k=rng.randint(1, 5))) for _ in range(words))


def _thai(rng: Random, words: int) -> str:
    vocabulary, weights = _thai_words()
    pieces = rng.choices(vocabulary, cum_weights=weights, k=words)
    if rng.random() < 0.35:
        digits = "".join(rng.choices(THAI[-10:], k=rng.randint(1, 2)))
        other = rng.choice(
            [
                token(rng),
                token(rng),
                token(rng),
                _formula(rng, 1),
                _formula(rng, 1),
                _dictionary(rng, 1),
                _name(rng, 1),
                digits,
            ]
        )
        pieces.insert(rng.choice([words, words, rng.randint(0, words)]), f" {other} ")
    if rng.random() < 0.15:
        pieces.insert(rng.randint(0, words), rng.choice("    /-"))
    frame = rng.choice(["{}"] * 20 + ["{}?", "{} ?", "({})", '"{}"', "{} ๆ", "1. {}"])
    return " ".join(frame.format("".join(pieces).strip()).split())


@cache
def _prose_words() -> list[str]:
    words: list[str] = re.findall(r"\b[A-Za-z][a-z]{0,13}\b", " ".join(topics.values()))
    return words[::12] + sorted(set(words)) + ["Start", "End", "Stop", "Print", "Input", "Output", "Is"] * 30


def english_words(dictionary: str = "american-english") -> list[str]:
    words = Path("/usr/share/dict", dictionary).read_text(encoding="utf-8").split()
    return [word for word in words if "'" not in word and word.isascii()]


@cache
def _dictionary_words() -> list[str]:
    return [word for longest in (12, 6) for word in english_words() if len(word) <= longest]


@cache
def _code_lines() -> list[str]:
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("[a-h]*.py"))
    lines = (line.strip() for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return [
        line for line in lines if line.isascii() and re.search(r"\w.*[=(\[].*\w", line) and "\t" not in line
    ]


def thai_shares() -> dict[str, float]:
    """Each word's share of running text: the mean of general prose, schoolbooks and the web."""
    shares: dict[str, float] = defaultdict(float)
    for name, shortest in THAI_COUNTS.items():
        rows = (row.split("\t") for row in thai_corpus(name))
        counts = {word: int(count) for word, count in rows if is_thai_word(word) and int(count) > 2}
        total = sum(counts.values()) * len(THAI_COUNTS)
        for word, count in counts.items():
            if len(word) >= shortest:
                shares[word] += count / total
    return shares


def is_thai_word(word: str) -> bool:
    return 1 < len(word) <= LONGEST_THAI_WORD and all(
        "ก" <= letter <= "์" and letter in THAI for letter in word
    )


def thai_corpus(name: str) -> list[str]:
    """The lines of one of PyThaiNLP's files."""
    package = find_spec("pythainlp")
    if not (package and package.origin):
        raise ModuleNotFoundError("pythainlp is missing: run training/setup.sh")
    return (Path(package.origin).with_name("corpus") / name).read_text(encoding="utf-8-sig").splitlines()


def written_thai(catalogue: str) -> list[str]:
    """Phrases from a program's Thai translation: real Thai, which was not drawn from our word list."""
    content = Path(f"/usr/share/locale/th/LC_MESSAGES/{catalogue}.mo").read_bytes().decode(errors="replace")
    return sorted(set(re.findall("(?<=[\0 ])[ก-ฮเ-ไ][ก-์]{2,27}(?=[\0 ])", content)))


@cache
def _thai_words() -> tuple[list[str], list[float]]:
    """With cumulative weights, flattened so that rare words occur."""
    shares = thai_shares()
    return list(shares), list(accumulate(share**0.55 for share in shares.values()))
