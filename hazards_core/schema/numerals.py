"""Numbers as people write them: `−2`, `1,200`, `1½`, `three`, `half an hour`. Text comes here in lower case."""

import re
from collections.abc import Collection
from fractions import Fraction
from unicodedata import normalize

DASHES = "[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]"
NUMBER = r"(?:\d{1,15}[ -])?\d{1,4}/[1-9]\d{0,3}(?!\d)|(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{0,15})?|\.\d{1,15}"
ONES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
WORDS = dict(zip((*ONES, *TEENS, *TENS), (*range(20), *range(20, 100, 10)), strict=True))
IN_WORDS = re.compile(rf"\b(?:({'|'.join(TENS)})[ -]({'|'.join(ONES[1:])})|({'|'.join(WORDS)}))\b")

# In order, each way of saying a number and its figures.
IDIOMS = (
    (r"\b(?:minus|negative) ?(?=\d)", "-"),
    (r"\bplus ?(?=\d)", "+"),
    (r"^an? (?!half|quarter)", "1 "),
    (r" and a half\b(?= [a-z])", " 1/2"),
    (r"(\d+) ?([a-z]+) and a half$", r"\1 1/2 \2"),
    (r"^(?:a |1 )?half\b", "1/2"),
    (r"^(?:a |1 )?quarter\b", "1/4"),
    (r"^3 quarters\b", "3/4"),
    (r"(\d/\d+) (?:of )?an? ", r"\1 "),
)
# Words that may stand beside any number without changing it.
FILLER = ("a", "an", "per", "each", "of", "x", "times", "point")


def dashed(text: str) -> str:
    """Any minus or dash as a hyphen."""
    return re.sub(DASHES, "-", text)


def in_figures(text: str) -> str:
    text = re.sub("[¼-¾⅐-⅞]", lambda glyph: " " + normalize("NFKC", glyph[0]), dashed(text)).replace("⁄", "/")
    text = IN_WORDS.sub(lambda found: str(sum(WORDS[word] for word in found.groups() if word)), " ".join(text.split()))
    for idiom, figures in IDIOMS:
        text = re.sub(idiom, figures, text)
    return text


def value_of(figures: str) -> Fraction:
    """What something that matches `NUMBER` comes to."""
    return sum(map(Fraction, re.split("[ -]", figures.replace(",", ""))), Fraction(0))


def words_in(text: str) -> set[str]:
    """Its words, with plurals and singulars alike."""
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", text.replace("%", " percent "))}


def read_number(text: str, words: Collection[str]) -> Fraction | None:
    """The one number in some text, if nothing else is there but `words` (from `words_in`) and punctuation."""
    beside = r"(?:[^\W\d_]|[ :=/%×()])*"
    found = re.fullmatch(rf"({beside})([+-]?) ?({NUMBER})({beside})\.?", in_figures(text))
    if not found or not words_in(f"{found[1]} {found[4]}") <= {*words, *words_in(" ".join(FILLER))}:
        return None
    return -value_of(found[3]) if found[2] == "-" else value_of(found[3])
