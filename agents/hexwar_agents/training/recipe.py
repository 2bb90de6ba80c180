"""A recipe: everything that settles a training run, as YAML."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hexwar_agents.agents.specs import LEVEL, SAMPLE, SEARCH, runs_code
from hexwar_env.arguments import as_list
from hexwar_env.engine.network import MAX_WIDTH
from hexwar_env.errors import InputError
from hexwar_env.files.document import lookup, merge, without
from hexwar_env.files.fields import WHOLE, FrozenDict, Real, Share, Text, at_most, between, one_of
from hexwar_env.files.model import Model, validated, without_format
from hexwar_env.files.problems import Problem, Problems
from hexwar_env.files.reading import read_yaml
from hexwar_env.files.shipped import find_file, shipped_files
from hexwar_env.files.suggest import match, quote, unknown
from hexwar_env.runtime.batch import MAX_SEED

MOST_STEPS = 10**12
MOST_MINUTES = 10_000
SELF, MOST_SELF_PLAY = "self", 0.9  # as an opponent, and its largest share of the battles
USUAL_LEAGUE = {"every": 1_000_000, "size": 4}
MOST_SOURCES = 64


def _source(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"expected a name or a path, found {quote(value)}")
    return value.strip()


def _one_or_more(value: Any) -> Any:
    if value == []:
        raise ValueError("is empty; name at least one")
    return as_list(value)


def _by_weight(value: Any) -> Any:
    """In a list, an entry weighs as much as it is named often."""
    return value if isinstance(value, dict) and value else Counter(map(_source, _one_or_more(value or [])))


def _drawable(weights: dict[str, float]) -> dict[str, float]:
    if not any(weights.values()):
        raise ValueError("every weight is 0, so there is nothing to draw")
    return FrozenDict(weights)


def _with_suffix(value: Any) -> Any:
    """As in 500k and 2.5M."""
    if isinstance(value, str) and (
        parts := re.fullmatch(r"([0-9]{1,13}\.?[0-9]{0,9}) ?([km])", value.strip(), re.I)
    ):
        return Decimal(parts[1]) * (1000 if parts[2] in "kK" else 1_000_000)
    return value


Source = Annotated[str, BeforeValidator(_source)]
Sources = Annotated[tuple[Source, ...], at_most(MOST_SOURCES, "entries"), BeforeValidator(_one_or_more)]
Steps = Annotated[int, between(1, MOST_STEPS), WHOLE, BeforeValidator(_with_suffix)]
Games = Annotated[int, between(2, 1_000_000), WHOLE]
Weight = Annotated[Real, Field(ge=0)]
Weighted = Annotated[
    dict[Source, Weight],
    AfterValidator(_drawable),
    BeforeValidator(_by_weight),
    at_most(MOST_SOURCES, "entries"),
]


class Cloning(Model):
    teacher: Source
    steps: Steps
    learning_rate: Share
    entropy: Weight


class Ppo(Model):
    """Its keys are named as in Stable-Baselines3."""

    n_steps: Annotated[int, between(8, 2**16), WHOLE]
    batch_size: Annotated[int, between(8, 2**24), WHOLE]
    n_epochs: Annotated[int, between(1, 32), WHOLE]
    learning_rate: Share
    gamma: Share
    gae_lambda: Share
    clip_range: Share
    ent_coef: Weight
    vf_coef: Weight
    max_grad_norm: Weight


class League(Model):
    share: Annotated[Share, Field(le=MOST_SELF_PLAY)]
    every: Steps
    size: Annotated[int, between(2, 256), WHOLE]


class Stage(Model):
    scenario: Weighted
    until: Share


class Recipe(Model):
    """docs/training.md says what each key does."""

    description: Text = ""
    scenario: Weighted
    curriculum: Annotated[tuple[Stage, ...], at_most(MOST_SOURCES, "stages")] = ()
    opponent: Weighted
    minutes: Annotated[Weight, Field(le=MOST_MINUTES)] | None = None
    steps: Steps | None = None
    seed: Annotated[int, between(0, MAX_SEED), WHOLE]
    reward: Annotated[Literal["shaped", "outcome"], one_of("shaped", "outcome")]
    start: Source | None = None
    width: Annotated[int, between(8, MAX_WIDTH), WHOLE]
    growth: Annotated[int, between(1, 8), WHOLE] = 1
    battles: Annotated[int, between(1, 2**24), WHOLE]
    implementation: Annotated[Literal["hexwar", "sb3"], one_of("hexwar", "sb3")] = "hexwar"
    overlap: bool
    cloning: Cloning | None = None
    ppo: Ppo
    fine_tuning: Annotated[Share, Field(gt=0)] = 1.0
    optimiser: Annotated[Literal["soap", "adam"], one_of("soap", "adam")]
    remove_luck: bool
    round_lambda: Share
    exploration: Weight = 0.0
    anchor: Weight = 0.0
    contempt: Share = 0.0
    league: League | None = None
    calibration: Annotated[Share, Field(le=0.5)] = 0.0
    games: Games
    eval_every: Steps | None = None
    eval_scenario: Sources | None = None
    eval_games: Games = 200
    keep_every: Steps | None = None

    @classmethod
    def shorthand(cls, written: Any) -> Any:
        """Release 0.1's recipes and runs may have `thinning`, which now does nothing."""
        return without(written, "thinning") if isinstance(written, dict) else written

    def check(self) -> Iterator[Problem]:
        if self.minutes is not None and self.steps is not None:
            yield Problem(("steps",), "give minutes or steps, not both")
        if self.minutes == 0:
            yield Problem(("minutes",), "must be above 0")
        for index, stage in enumerate(self.curriculum[1:], 1):
            if stage.until <= self.curriculum[index - 1].until:
                yield Problem(("curriculum", index, "until"), "must be later than the stage before")

    @property
    def first_opponent(self) -> str:
        """The one to beat."""
        return next(iter(self.opponent))

    @property
    def all_scenarios(self) -> list[str]:
        """That it trains on."""
        return list(
            dict.fromkeys([*self.scenario, *(s for stage in self.curriculum for s in stage.scenario)])
        )

    def scenarios_at(self, progress: float) -> dict[str, float]:
        return next((stage.scenario for stage in self.curriculum if progress < stage.until), self.scenario)

    def with_self_as_league(self) -> "Recipe":
        """The opponent `self` is short for a league with that share, unless the recipe has its own."""
        others = {spec: weight for spec, weight in self.opponent.items() if not match(spec, [SELF])}
        if others == self.opponent:
            return self
        share = round(1 - sum(others.values()) / sum(self.opponent.values()), 6)
        if share > MOST_SELF_PLAY:
            raise InputError(
                f"opponent: {SELF!r} may play {MOST_SELF_PLAY:.0%} of the battles at most; name another "
                "opponent too, such as tactician, which the bot is then scored against"
            )
        league = self.league or League.model_validate(USUAL_LEAGUE | {"share": share})
        return self.model_copy(update={"opponent": others, "league": league})

    def seen_from(self, folder: Path) -> "Recipe":
        """With each of its paths taken from `folder`."""
        data = self.to_dict()
        for section in filter(None, [data, data.get("cloning"), *data["curriculum"]]):
            for key in {"scenario", "eval_scenario", "opponent", "start", "teacher"} & set(section):
                section[key] = located(section[key], folder)
        return Recipe.model_validate(data)


def located(source: Any, folder: Path) -> Any:
    """A path has a suffix or a slash; a name stays as it is."""
    if isinstance(source, list):
        return [located(each, folder) for each in source]
    if isinstance(source, dict):
        return {located(each, folder): weight for each, weight in source.items()}
    if built := next(
        filter(None, (kind.fullmatch(source.strip()) for kind in (SEARCH, LEVEL, SAMPLE))), None
    ):
        base = (built["base"] or "").strip()
        return built[0][: built.start("base")] + located(base, folder) if base else source
    is_path = not runs_code(source) and not source.startswith("~") and ("." in source or "/" in source)
    return str(folder / source) if is_path else source


def code_in(recipe: Recipe) -> Iterator[tuple[tuple[str, ...], str]]:
    """The key of each spec that runs code, and why a file cannot name it."""
    teachers = [recipe.cloning.teacher] if recipe.cloning else []
    for path, specs in [(("opponent",), list(recipe.opponent)), (("cloning", "teacher"), teachers)]:
        for spec in filter(runs_code, dict.fromkeys(specs)):
            yield path, f"{quote(spec)} runs code, which no file may ask for; pass it with --{path[-1]}"


def read_recipe(written: Mapping[str, Any], problems: Problems) -> Recipe:
    recipe = validated(Recipe.model_validate, written, (), problems)
    problems.raise_any()
    assert recipe is not None
    return recipe


def load_recipe(source: str | Path | Mapping[str, Any] = "default") -> Recipe:
    """A shipped name, a YAML file or its keys. What it leaves out comes from the recipe that it extends."""
    shipped = shipped_files("training")
    path = None if isinstance(source, Mapping) else find_file("recipe", source, shipped)
    written, problems = (source, Problems()) if isinstance(source, Mapping) else read_yaml(path or Path())
    own = without(without_format(written, problems), "extend")
    if path != shipped["default"]:
        base = lookup(dict(written), "extend") or "default"
        if not (name := match(base, shipped) if isinstance(base, str) else None):
            problems.add(("extend",), str(unknown("shipped recipe", base, shipped)))
        inherited = without(load_recipe(name or "default").to_dict(), "description")
        for drawn in ("scenario", "opponent"):  # weights replace the old ones, where other mappings merge
            inherited = inherited if lookup(own, drawn) is None else without(inherited, drawn)
        own = merge(inherited, own)
    problems = problems.about(own)
    recipe = read_recipe(own, problems)
    if path is None:
        return recipe
    for key, reason in code_in(recipe):
        problems.add(key, reason)
    problems.raise_any()
    return recipe.seen_from(path.parent)
