"""Applying overrides to a scenario as written."""

from typing import Any

from hexwar_env.files.document import Section, lookup, merge
from hexwar_env.files.model import plain
from hexwar_env.files.overrides import Override, apply_override
from hexwar_env.files.suggest import advice, fold, match, quote
from hexwar_env.scenario.library import MAX_EXTENDS, NOUNS, shipped


def with_overrides(written: dict[str, Any], ruleset: str, overrides: list[Override]) -> Section:
    """The document as if the overrides had been typed into it."""
    for override in overrides:
        section, name = _definition(override)
        own, inherited = lookup(written, section), None
        if name and len(override.path) > 2:
            library = shipped(section, ruleset)
            if lookup(own, name) is None:
                if (known := match(name, library)) is None:
                    choices = [*map(str, own if isinstance(own, dict) else ()), *library]
                    raise override.refusal(f"unknown {NOUNS[section]} {quote(name)}; {advice(name, choices)}")
                copy = Override((section, known), plain(library[known]), override.place)
                written = apply_override(written, copy)
            inherited = {section: {name: _inherited(name, own, library)}}
        written = apply_override(written, override, inherited)
    return Section(written)


def _inherited(name: str, own: Any, library: Section) -> Section:
    """What a definition gets through `extend`, unchecked: a faulty chain is reported when it is resolved."""
    inherited, definition, seen = Section(), lookup(own, name), {fold(name)}
    for _ in range(MAX_EXTENDS):
        base = str(lookup(definition, "extend") or "")
        definition = (fold(base) not in seen and lookup(own, base)) or lookup(library, base)
        if not isinstance(definition, dict):
            break
        seen.add(fold(base))
        inherited = merge(definition, inherited)
    return inherited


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
