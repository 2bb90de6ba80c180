"""Applying overrides to a scenario as written."""

from typing import Any

from hexwar_env.files.document import Section, lookup
from hexwar_env.files.model import plain
from hexwar_env.files.overrides import Override, apply_override
from hexwar_env.files.suggest import advice, fold, match, quote
from hexwar_env.scenario.library import NOUNS, shipped


def with_overrides(written: dict[str, Any], ruleset: str, overrides: list[Override]) -> Section:
    """The document as if the overrides had been typed into it."""
    for override in overrides:
        section, name = _definition(override)
        own = lookup(written, section)
        if name and len(override.path) > 2 and lookup(own, name) is None:
            library = shipped(section, ruleset)
            if (known := match(name, library)) is None:
                choices = [*(own if isinstance(own, dict) else ()), *library]
                raise override.refusal(f"unknown {NOUNS[section]} {quote(name)}; {advice(name, choices)}")
            written = apply_override(
                written, Override((section, known), plain(library[known]), override.place)
            )
        written = apply_override(written, override)
    return Section(written)


def check_effect(written: dict[str, Any], in_play: dict[str, Any], overrides: list[Override]) -> None:
    """Refuses a change to a unit type or terrain that the scenario does not use, as it would do nothing."""
    for override in overrides:
        section, name = _definition(override)
        if name and not match(name, in_play[section]):
            bases = [lookup(definition, "extend") for definition in (lookup(written, section) or {}).values()]
            if not match(name, set(filter(None, bases))):
                used = ", ".join(in_play[section])
                raise override.refusal(f"this scenario does not use {quote(name)}; it uses {used}")


def _definition(override: Override) -> tuple[str, str | None]:
    """The section that an override changes, and the unit type or terrain in it, if any."""
    section = fold(override.path[0])
    return section, override.path[1] if section in NOUNS and len(override.path) > 1 else None
