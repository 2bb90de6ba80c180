"""Changing one value of a document by its dotted path, as `--set units.lancer.battery=8` does."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hexwar_env.errors import InputError
from hexwar_env.files.document import Items, Place, Section, lookup
from hexwar_env.files.problems import Problems, printable
from hexwar_env.files.reading import MAX_DEPTH, Reader
from hexwar_env.files.suggest import advice, match, nearest, quote, tidy


class Override(NamedTuple):
    path: tuple[str, ...]
    value: Any
    place: Place

    def refusal(self, message: str) -> InputError:
        return InputError(printable(f"{self.place}: {message}"))


def _override(dotted: str, value: Any, source: str) -> Override:
    override = Override(tuple(tidy(step) for step in dotted.split(".")), value, Place(source))
    if not all(override.path) or len(override.path) > MAX_DEPTH:
        raise override.refusal("write the key as words joined by dots, such as units.lancer.battery")
    return override


def parse_overrides(texts: Sequence[str]) -> list[Override]:
    """Overrides typed as `key.path=value`. The value is YAML."""
    overrides = []
    for text in [texts] if isinstance(texts, str) else texts:
        source = f"--set {quote(text)}"
        dotted, _, typed = str(text).partition("=")
        if not typed.strip():
            raise InputError(f"{source}: write KEY=VALUE, such as units.lancer.battery=8")
        problems = Problems()
        value = Reader(problems).parse(typed.strip().encode(errors="replace"), source)
        problems.raise_any()
        overrides.append(_override(dotted, value, source))
    return overrides


def overrides_from(changes: Mapping[str, Any]) -> list[Override]:
    """Overrides given from Python as `{"key.path": value}`."""
    return [_override(str(dotted), value, f"vary({quote(dotted)})") for dotted, value in changes.items()]


def apply_override(data: Any, override: Override, inherited: Any = None, depth: int = 0) -> Any:
    """A copy of `data` with the value set. The parts that do not change are shared.

    `inherited` is what `data` will be laid over, if it extends something.
    """
    if depth == len(override.path):
        return override.value
    step, last = override.path[depth], depth == len(override.path) - 1
    if data is None and not isinstance(inherited, dict):
        data = inherited  # only mappings merge, so a list is copied whole
    if isinstance(data, list | tuple):
        items, index = Items(data), _index(data, step, override)
        items[index] = apply_override(items[index], override, None, depth + 1)
        if last:
            items.places[index] = override.place
        return items
    if data is not None and not isinstance(data, dict):
        holder = ".".join(override.path[:depth])
        raise override.refusal(f"{holder} is a single value, with no {quote(step)} in it; set it whole")
    section = Section(data)
    key = match(step, section) or step
    below = lookup(inherited, step)
    place = override.place if last or key not in section else None
    if not last and key not in section and below is None and (close := nearest(step, map(str, section))):
        place = Place(f"{override.place} (adds {quote(step)}; did you mean {close!r}?)")
    if last and override.value is None and key in section and below is None:
        del section[key]
    else:
        section.put(key, apply_override(section.get(key), override, below, depth + 1), place)
    return section


def _index(items: Sequence[Any], step: str, override: Override) -> int:
    """The item of a list that `step` picks, by its number from 0 or by its name."""
    picks = {str(index): index for index in range(len(items))}
    picks |= {str(name): index for index, item in enumerate(items) if (name := lookup(item, "name"))}
    if (pick := match(step, picks)) is None:
        raise override.refusal(f"the list has no item {quote(step)}; {advice(step, picks)}")
    return picks[pick]
