"""Scripted tactics as they are written: for each kind of decision, weights on the options' features."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import yaml
from pydantic import Field, TypeAdapter

from hexwar_env.core.actions import Deployment
from hexwar_env.core.limits import MAX_FACTORS, MAX_NUMBER, MAX_TERMS
from hexwar_env.core.shared_columns import FOG_COLUMNS, MISSION_COLUMNS
from hexwar_env.errors import InputError
from hexwar_env.files.document import KeyPath, lookup
from hexwar_env.files.fields import FrozenDict, Name, Real, Share, Text
from hexwar_env.files.model import FORMAT, Model, check_format, read_keys, validated
from hexwar_env.files.packages import SHIPPED_RULESETS, offers
from hexwar_env.files.problems import Problems
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_file, ruleset_files
from hexwar_env.files.suggest import advice, fold, match, quote
from hexwar_env.scenario.discovery import declared_ruleset, known_ruleset, lineage, load_ruleset, other_game
from hexwar_env.tactics.bots import SHIPPED_BOTS, BotFile, find_bot

Term = tuple[str, ...]  # factors, the option's own first: ("cover", "unit.damage_taken")

TACTIC_KEYS = dict.fromkeys(
    ("format", "name", "ruleset", "description", "extend", "slips", "decisions"), False
)
PREFIXES = {"options": "", "units": "unit.", "battle": "battle."}
RANDOM = "random"
MAX_EXTENDS = 16


class Decision(NamedTuple):
    """How one kind of decision is made. With no weights, every option is as likely as any other."""

    temperature: float = 0.0
    weights: dict[Term, float] = FrozenDict()


# For a tactic that says nothing of it: near the goal and in cover, but far back if much is at stake.
USUAL_DEPLOYMENT = Decision(
    weights=FrozenDict({
        ("cover",): 0.3,
        ("enemy_progress",): 0.1,
        ("goal_progress",): 1.0,
        ("goal_progress", "battle.goal_exit"): 2.0,
        ("at_goal",): 0.2,
        ("distance", "unit.stake"): 1.0,
    })
)  # fmt: skip


@dataclass(frozen=True)
class TacticFile:
    """A tactic with its `extend` resolved. `decisions` has an entry for every kind of its ruleset."""

    name: str
    ruleset: str
    description: str
    decisions: dict[str, Decision]
    slips: float | None = None  # None: those of its bot, if any
    bot: str | None = None  # to whose scores its own are added

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "TacticFile":
        """The tactic that plain data describes. It may extend a shipped tactic, but never a user's file."""
        if not isinstance(data, Mapping):
            raise InputError(f"a tactic is a mapping of keys to values, not {quote(data)}")
        return _build(dict(data), Problems(), None, None, ())

    def trimmed(self, mission: bool, fog: bool) -> "TacticFile":
        """The same without the terms that such a scenario does not need, and so should not pay for."""
        decisions = {} if mission else {Deployment.kind: USUAL_DEPLOYMENT}
        needless = set() if mission else set(MISSION_COLUMNS)
        needless |= set() if fog else FOG_COLUMNS
        for kind, (temperature, weights) in self.decisions.items():
            kept = {term: weight for term, weight in weights.items() if needless.isdisjoint(term)}
            decisions.setdefault(kind, Decision(temperature, FrozenDict(kept or weights)))
        return replace(self, decisions=FrozenDict({kind: decisions[kind] for kind in self.decisions}))

    def to_dict(self) -> dict[str, Any]:
        decisions = {
            kind: {
                "temperature": float(temperature),
                "weights": {" * ".join(term): float(weight) for term, weight in weights.items()},
            }
            for kind, (temperature, weights) in self.decisions.items()
        }
        heading = {"format": FORMAT, "name": self.name, "ruleset": self.ruleset}
        character = {"extend": self.bot, "slips": self.slips}
        given = {key: value for key, value in character.items() if value is not None}
        return heading | {"description": self.description, **given, "decisions": decisions}

    def to_yaml(self) -> str:
        data = self.to_dict() | ({"extend": str(self.bot.path)} if isinstance(self.bot, BotFile) else {})
        return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=110)


class Heading(Model):
    name: Name = Field("tactic", description="Default: the file's name.")
    description: Text = Field("", description="One line on how it plays.")
    extend: Text | None = Field(
        None,
        description="A tactic whose weights it changes, or a bot whose scores it adds to.",
    )
    slips: Share | None = Field(None, description="The chance that it settles for a worse option.")


class WrittenDecision(Model):
    temperature: Annotated[Real, Field(ge=0)] | None = Field(
        None, description="0 takes the best option; more samples by softmax(score / temperature)."
    )
    weights: Any = Field(None, description="A weight for each feature, or product of features.")


def shipped_tactics(ruleset: str) -> list[str]:
    return list(_tactic_files(ruleset) | _plain_tactics(ruleset))


def _plain_tactics(ruleset: str) -> dict[str, Any]:
    """Those of a package's game that have no file."""
    if (root := lineage(ruleset)[-1]) in SHIPPED_RULESETS:
        return {}
    rules, files = load_ruleset(root), _tactic_files(ruleset)
    return {
        name: {
            "name": name,
            "ruleset": root,
            "description": "Goes by the shared columns alone." if weights else "Picks any legal option.",
            "decisions": {kind: {"weights": dict(weights)} for kind in type(rules).heads},
        }
        for name, weights in rules.plain_tactics.items()
        if name not in files
    }


def _tactic_files(ruleset: str) -> dict[str, Path]:
    """With those of the rulesets that it extends."""
    files = (ruleset_files("tactics", game).items() for game in lineage(ruleset)[::-1])
    return {name: path for pairs in files for name, path in pairs}


def games_with_tactic(source: object) -> dict[str, str]:
    """The rulesets with a tactic of this name, and how they spell it. Packages count if HexWar has none."""

    def among(games: Iterable[str]) -> dict[str, str]:
        return {game: name for game in games if (name := match(source, ruleset_files("tactics", game)))}

    if not isinstance(source, str):
        return {}
    return among(SHIPPED_RULESETS) or among(game for game, points in offers().items() if len(points) == 1)


def load_tactic_file(source: str | Path, ruleset: str | None = None) -> TacticFile:
    """A shipped tactic or a YAML file. With `ruleset`, a tactic for another game is refused."""
    offered = list(games_with_tactic(source))
    games = [known_ruleset(ruleset)] if ruleset is not None else offered or list(SHIPPED_RULESETS)
    if ruleset is None and len(offered) > 1:
        raise InputError(f"{' and '.join(offered)} each have a tactic {source!r}; say which ruleset")
    if isinstance(source, str) and (name := match(source, plain := _plain_tactics(games[0]))):
        return TacticFile.from_dict(plain[name])
    shipped = {name: path for game in games for name, path in _tactic_files(game).items()}
    if offered and not match(source, shipped):
        raise InputError(other_game(f"the tactic {source!r}", offered[0], games[0]))
    path = find_file("tactic", source, shipped)
    return _load_shipped(path) if path in shipped.values() else read_tactic(File.read(path), ruleset)


@cache
def _load_shipped(path: Path) -> TacticFile:
    return read_tactic(File.read(path))


def read_tactic(file: File, ruleset: str | None = None) -> TacticFile:
    return _build(file.data, file.problems, ruleset and known_ruleset(ruleset), file, ())


def vocabulary(ruleset: str) -> tuple[tuple[str, ...], list[str]]:
    """The ruleset's kinds of decision, and every factor that a term may name."""
    from hexwar_env import rulesets  # slow to import, and not needed to refuse a bad file

    rules = rulesets.ruleset(ruleset)
    factors = [prefix + column for rows, prefix in PREFIXES.items() for column in rules.features[rows]]
    return tuple(rules.heads), factors


def _build(
    written: dict[str, Any],
    problems: Problems,
    wanted: str | None,
    file: File | None,
    chain: tuple[Path, ...],
) -> TacticFile:
    """`chain` holds the files that extend this one."""
    keys, found = read_keys(written, TACTIC_KEYS)
    check_format(keys, problems)
    problems.extend(found)
    ruleset = declared_ruleset(written, problems)
    if wanted and ruleset not in lineage(wanted):
        problems.add(("ruleset",), other_game("this tactic", ruleset, wanted))
        problems.raise_any()
    given = {key: keys[key] for key in Heading.model_fields if key in keys}
    heading = validated(Heading.model_validate, given, (), problems) or Heading()

    _refuse_long_lists(keys.get("decisions"), problems)
    base = _base(heading.extend, ruleset, problems, file, chain) if heading.extend else None
    kinds, factors = vocabulary(ruleset)
    base = base or _blank(ruleset)
    decisions = dict(base.decisions)
    if isinstance(section := keys.get("decisions", {}), dict):
        by_kind, found = read_keys(section, dict.fromkeys(kinds, False))
        problems.extend(found, under=("decisions",))
        for kind, changes in by_kind.items():
            inherited = Decision() if decisions[kind] is USUAL_DEPLOYMENT else decisions[kind]
            decisions[kind] = _decision(changes, inherited, factors, ("decisions", kind), problems)
            if base.bot and RANDOM in (fold(changes), fold(lookup(changes, "weights"))):
                decisions[kind] = Decision(MAX_NUMBER)  # so hot that the bot's scores count for nothing
    else:
        problems.add(("decisions",), f"expected an entry for each kind of decision, found {quote(section)}")
    if not chain:
        problems.raise_any()
    name = file.path.stem if file and "name" not in given else heading.name
    slips = base.slips if heading.slips is None else heading.slips
    return TacticFile(name, ruleset, heading.description, FrozenDict(decisions), slips, base.bot)


def _blank(ruleset: str, bot: str | None = None) -> TacticFile:
    usual = {} if bot else {Deployment.kind: USUAL_DEPLOYMENT}
    decisions = {kind: usual.get(kind, Decision()) for kind in vocabulary(ruleset)[0]}
    return TacticFile("", ruleset, "", decisions, bot=bot)


def _refuse_long_lists(section: Any, problems: Problems) -> None:
    """Done before the ruleset is imported, so that the refusal is quick."""
    for kind, decision in section.items() if isinstance(section, dict) else ():
        if isinstance(terms := lookup(decision, "weights"), dict) and len(terms) > MAX_TERMS:
            problems.add(("decisions", kind, "weights"), f"has {len(terms)} terms; the limit is {MAX_TERMS}")
            problems.raise_any()


def _base(
    source: str, ruleset: str, problems: Problems, file: File | None, chain: tuple[Path, ...]
) -> TacticFile | None:
    shipped = _tactic_files(ruleset)
    if name := match(source, shipped_tactics(ruleset)):
        return load_tactic_file(name, ruleset)
    try:
        if bot := find_bot(source, ruleset, file and file.path):
            return _blank(ruleset, bot)
        known = [*shipped, *SHIPPED_BOTS]
        if file is None:
            raise InputError(f"{quote(source)} is not a shipped tactic or bot; {advice(source, known)}")
        chain = (*chain, file.path.resolve())
        path = file.find_beside("tactic", source, dict.fromkeys(known, file.path))  # the names are for advice
        if path.resolve() in chain:
            raise InputError(f"goes round in a circle: {path} extends this file")
        if len(chain) > MAX_EXTENDS:
            raise InputError(f"a chain of `extend` is longer than the limit of {MAX_EXTENDS}")
    except InputError as error:
        problems.add(("extend",), str(error))
        return None
    base = file.read_another(path)
    return _build(base.data, base.problems, ruleset, base, chain)


def _decision(
    written: Any, base: Decision, factors: list[str], path: KeyPath, problems: Problems
) -> Decision:
    if isinstance(written, str) and fold(written) == RANDOM:
        return Decision()
    changes = validated(WrittenDecision.model_validate, written, path, problems)
    temperature, weights = base
    if changes and changes.temperature is not None:
        temperature = changes.temperature
    if (terms := lookup(written, "weights")) is not None:
        weights = _weights(terms, weights, factors, (*path, "weights"), problems)
    return Decision(temperature, FrozenDict(weights))


def _weights(
    written: Any, base: dict[Term, float], factors: list[str], path: KeyPath, problems: Problems
) -> dict[Term, float]:
    if written == {} or (isinstance(written, str) and fold(written) == RANDOM):
        return {}
    if not isinstance(written, dict):
        problems.add(path, f"expected `feature: weight` pairs or {RANDOM!r}, found {quote(written)}")
        return {}
    weights, spelled = dict(base), dict[Term, str]()
    for text, value in written.items():
        weight = validated(_real().validate_python, value, (*path, str(text)), problems)
        try:
            term = parse_term(str(text), factors)
        except InputError as error:
            problems.add((*path, str(text)), str(error))
            continue
        if spelled.setdefault(term, text) != text:
            problems.add((*path, text), f"repeats the term {spelled[term]!r}; keep one")
        weights[term] = weight or 0.0
    if len(weights) > MAX_TERMS:
        problems.add(path, f"has {len(weights)} terms with those it inherits; the limit is {MAX_TERMS}")
    return weights


def parse_term(text: str, factors: list[str]) -> Term:
    """The factors of `cover * unit.damage_taken`, in one order however they were written."""
    words = [word.strip() for word in re.split("[*×]", text)]
    if len(words) > MAX_FACTORS:
        raise InputError(f"multiplies {len(words)} features; the limit is {MAX_FACTORS}")
    term = []
    for word in words:
        if (factor := match(word, factors)) is None:
            raise InputError(f"unknown feature {quote(word)}; {advice(word, factors)}")
        term.append(factor)
    if all("." in factor for factor in term):
        raise InputError(
            "is the same for every option, so it changes no choice; multiply it by an option's feature"
        )
    return tuple(sorted(term, key=lambda factor: ("." in factor, factor)))


@cache
def _real() -> TypeAdapter[float]:
    return TypeAdapter(Real)
