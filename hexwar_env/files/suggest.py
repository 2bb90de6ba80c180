"""Matching the words that people type to the words that we know."""

import difflib
import heapq
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from hexwar_env.errors import InputError

SPELLINGS = {"armor": "armour", "center": "centre", "extends": "extend"}
LONGEST_QUOTE = 60
MOST_CHOICES_SHOWN = 24
MOST_COMPARED = 24


def tidy(text: str) -> str:
    """Without stray spaces, and with accents composed, as different keyboards type them differently."""
    return unicodedata.normalize("NFC", text.strip())


def fold(word: object) -> str:
    """One form for all the ways to type a keyword: `To-Hit` is `to_hit`, `Armor` is `armour`."""
    folded = unicodedata.normalize("NFKC", str(word).strip()).casefold().replace("-", "_").replace(" ", "_")
    return SPELLINGS.get(folded, folded)


def match(word: object, choices: Iterable[str]) -> str | None:
    """The choice that `word` spells: exactly, or else the only one that it folds to."""
    known = list(choices)
    if word in known:
        return str(word)
    folded = fold(word)
    alike = [choice for choice in known if fold(choice) == folded]
    return alike[0] if len(alike) == 1 else None


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that `word` is most likely a slip for, if any is close."""
    by_fold = {fold(choice): choice for choice in choices}
    typed = fold(word[:LONGEST_QUOTE])
    pairs = set(pairwise(typed))  # difflib is slow on hundreds of long names, so it gets only the likeliest
    likeliest = heapq.nlargest(MOST_COMPARED, by_fold, lambda known: -len(pairs ^ set(pairwise(known))))
    close = difflib.get_close_matches(typed, likeliest, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def quote(value: object) -> str:
    """A user's value, short and safe to print."""
    if value is None:
        return "nothing"
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    text = str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")


def advice(word: str, choices: Iterable[str]) -> str:
    """What to write instead of `word`."""
    known = list(choices)
    if close := nearest(word, known):
        return f"did you mean {close!r}?"
    if not known:
        return "there are none to choose from"
    more = ", ..." if len(known) > MOST_CHOICES_SHOWN else ""
    return f"choose from {', '.join(known[:MOST_CHOICES_SHOWN])}{more}"


def unknown(what: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not one of `choices`."""
    return InputError(f"unknown {what} {quote(name)}; {advice(str(name), choices)}")
