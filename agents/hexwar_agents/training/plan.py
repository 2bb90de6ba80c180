"""A recipe with the caller's changes, and with the scenarios and agents that it names loaded and checked."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.specs import load_agent
from hexwar_agents.agents.veteran import Veteran
from hexwar_agents.arena.playing.round_robin import load_scenarios
from hexwar_agents.training.recipe import Recipe, code_in, load_recipe, located, read_recipe
from hexwar_env.agents.protocols import Agent, is_agent
from hexwar_env.errors import InputError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.files.problems import Problems
from hexwar_env.files.suggest import match
from hexwar_env.memory import require_memory
from hexwar_env.runtime.tables import ScenarioOrFamily, Tables, tables_for
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import shipped_tactics

MINUTES = 5.0  # when no budget is given
FEWEST_ROLLOUTS = 32
SMALL_BATTLE = 12  # units
FAMILY_ROLLOUTS, FAMILY_RATE = 4, 0.5  # drawn battles are longer, and their results noisier
MAY_CHANGE = {"description", "scenario", "curriculum", "opponent", "minutes", "steps", "games"}  # on resuming


class Saved(NamedTuple):
    """What a run's folder remembers of its plan."""

    path: Path
    recipe: Recipe
    scenarios: dict[str, ScenarioOrFamily]


class Rollout(NamedTuple):
    battles: int
    steps: int  # in each battle
    batch_size: int


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    scenarios: dict[str, ScenarioOrFamily]  # by the recipe's words for them
    agents: dict[str, Agent]

    @classmethod
    def of(cls, config: Any, flags: Mapping[str, Any], changes: Sequence[str], saved: Saved | None) -> Self:
        """`flags` are keys of a recipe, and `teacher`. Where they name things, they may hold the things."""
        objects: dict[str, Any] = {}
        flags = {key: _in_words(key, value, objects) for key, value in flags.items() if value is not None}
        base = saved.recipe if saved and config is None else load_recipe(config or "default")
        if saved and config is None:
            for path, reason in code_in(base):
                if path[-1] not in flags:
                    raise InputError(f"{saved.path}: {'.'.join(path)}: {reason}")
        recipe = _changed(base, flags, saved)
        if saved and config is None and not changes and "scenario" not in flags:
            scenarios = saved.scenarios
        else:
            scenarios = {s: load_scenario_or_family(objects.get(s, s), changes) for s in recipe.all_scenarios}
        load_scenarios(list(dict.fromkeys(scenarios[source] for source in recipe.scenario)))
        ruleset = tables_for(list(scenarios.values())).ruleset.name
        if recipe.opponent == load_recipe().opponent:  # a package's game need not have all of these tactics
            had = [name for name in recipe.opponent if name in shipped_tactics(ruleset)]
            recipe = recipe.model_copy(update={"opponent": had})
        specs = [*recipe.opponent, *([recipe.cloning.teacher] if recipe.cloning else [])]
        plan = cls(
            recipe, scenarios, {s: load_agent(objects.get(s, s), ruleset) for s in dict.fromkeys(specs)}
        )
        if saved:
            plan._require_same(saved)
        plan._require_memory()
        return plan

    @property
    def tables(self) -> Tables:
        return tables_for(list(self.scenarios.values()))

    @property
    def opponents(self) -> list[Agent]:
        return [self.agents[spec] for spec in self.recipe.opponent]

    @property
    def environment(self) -> dict[str, Any]:
        """The keywords of the environment that it trains in."""
        drawn = {"scenario": list(self.scenarios.values()), "opponent": self.opponents}
        return drawn | {"reward": self.recipe.reward, "gamma": self.recipe.ppo.gamma}

    def first_bot(self) -> Bot | None:
        """The bot to start from."""
        if (start := self.recipe.start) is None:
            if self.recipe.growth > 1:
                raise InputError("the recipe's `growth` widens a bot; name that bot with --from")
            return None
        bot = Veteran() if match(start, [Veteran.name]) else Bot(start)
        return bot.for_game(self.tables.ruleset.name)

    @property
    def learning_rate(self) -> float:
        """PPO's, at the start."""
        rate = self.recipe.ppo.learning_rate * (self.recipe.fine_tuning if self.recipe.start else 1)
        return rate * (FAMILY_RATE if self.tables.has_families else 1)

    @property
    def rollout(self) -> Rollout:
        """Large armies have long episodes, and short runs few steps: both play fewer battles at once."""
        recipe, larger = self.recipe, max(1, self.tables.shapes["units"][0] // SMALL_BATTLE)
        larger *= FAMILY_ROLLOUTS if self.tables.has_families else 1
        battles, steps = max(1, recipe.battles // larger), recipe.ppo.n_steps * larger
        fewer = min(1.0, (recipe.steps or math.inf) / (FEWEST_ROLLOUTS * battles * steps))
        batch_size = max(int(recipe.ppo.batch_size * fewer), min(recipe.ppo.batch_size, 256))
        return Rollout(max(1, int(battles * fewer)), steps, batch_size)

    def _require_memory(self) -> None:
        shapes, rollout = self.tables.shapes, self.rollout
        sizes = {key: math.prod(shape) for key, shape in shapes.items()}
        legal_share = 1 / 4  # generous: a few options in a hundred are legal
        stored = sum(sizes.values()) - sizes["options"] * (1 - 2 * legal_share)
        rows = shapes["units"][0] + shapes["abilities"][0] + shapes["options"][0] * legal_share
        steps = rollout.battles * rollout.steps
        at_once = min(rollout.batch_size, steps) + rollout.battles
        numbers = 2 * steps * stored + at_once * rows * 6 * self.recipe.width * self.recipe.growth
        require_memory(int(4 * numbers), "this run", "battles, ppo.n_steps or ppo.batch_size in the recipe")

    def to_dict(self) -> dict[str, Any]:
        """With whole scenarios and absolute paths, so that it can be taken up again from anywhere."""
        here = Path.cwd()
        scenarios = {located(source, here): scenario.to_dict() for source, scenario in self.scenarios.items()}
        return {"recipe": self.recipe.seen_from(here).to_dict(), "scenarios": scenarios}

    def _require_same(self, saved: Saved) -> None:
        now, then = self.recipe.seen_from(Path.cwd()).to_dict(), saved.recipe.to_dict()
        differ = [key for key in {**now, **then} if key not in MAY_CHANGE and now.get(key) != then.get(key)]
        if list(self.scenarios.values()) != list(saved.scenarios.values()):
            differ.insert(0, "scenario")
        if differ:
            raise InputError(
                f"{saved.path.parent} began with another {', '.join(differ)}, and a resumed run may change "
                "only its budget and opponents. To go on differently, begin a new run with "
                f"--from {saved.path.with_name('bot.onnx')}"
            )


def _in_words(key: str, value: Any, objects: dict[str, Any]) -> Any:
    """As a recipe would name it. An object gets a name, under which it is added to `objects`."""
    if isinstance(value, list | tuple):
        return [_in_words(key, each, objects) for each in value]
    if isinstance(value, Path) or not (isinstance(value, ScenarioOrFamily) or is_agent(value)):
        return str(value) if isinstance(value, Path) else value
    name = str(getattr(value, "name", type(value).__name__))
    name = name if isinstance(value, ScenarioOrFamily | Tactic | Bot) else f"py:{name}"
    while objects.setdefault(name, value) is not value:
        name += "'"
    return name


def _changed(base: Recipe, flags: dict[str, Any], saved: Saved | None) -> Recipe:
    keys = base.to_dict() | {key: value for key, value in flags.items() if key != "teacher"}
    if "teacher" in flags:
        cloning = base.cloning or load_recipe().cloning
        keys["cloning"] = (cloning.to_dict() if cloning else {}) | {"teacher": flags["teacher"]}
    if "start" in keys and "teacher" not in flags and not (saved and saved.recipe.cloning):
        keys.pop("cloning", None)
    for budget in (flags, base.to_dict(), saved.recipe.to_dict() if saved else {}, {"minutes": MINUTES}):
        if budget.keys() & {"minutes", "steps"}:
            keys |= {"minutes": budget.get("minutes"), "steps": budget.get("steps")}
            break
    return read_recipe(keys, Problems())
