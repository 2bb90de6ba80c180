"""A recipe with the caller's changes, and with the scenarios and agents that it names loaded and checked."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from hexwar_agents.agents.bot import Bot
from hexwar_agents.agents.specs import load_agent
from hexwar_agents.agents.veteran import Veteran
from hexwar_agents.arena.playing.round_robin import load_scenarios
from hexwar_agents.training.own_parts import OwnParts, own_part
from hexwar_agents.training.recipe import SELF, Recipe, code_in, load_recipe, located, read_recipe
from hexwar_env.agent import as_agent
from hexwar_env.agents.base import BaseAgent
from hexwar_env.agents.protocols import Agent, is_agent
from hexwar_env.arguments import as_list
from hexwar_env.errors import InputError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.files.document import Section
from hexwar_env.files.overrides import Override, apply_override, parse_overrides
from hexwar_env.files.problems import Problems
from hexwar_env.files.shipped import shipped_files
from hexwar_env.files.suggest import match, nearest
from hexwar_env.memory import require_memory
from hexwar_env.runtime.tables import ScenarioOrFamily, Tables, tables_for
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import shipped_tactics

MINUTES = 5.0  # when no budget is given
CPU_CORES = 2  # with more, the engine would wait for the one that learns
FEWEST_ROLLOUTS = 32
SMALL_BATTLE = 12  # units
FAMILY_ROLLOUTS, FAMILY_RATE = 4, 0.5  # drawn battles are longer, and their results noisier
MAY_CHANGE = {"description", "scenario", "curriculum", "opponent", "minutes", "steps", "games"}  # on resuming
MAY_CHANGE |= {"eval_every", "eval_games", "keep_every"}
RECIPE_KEYS = [key for key in Recipe.model_fields if key != "description"]  # a scenario has none of them


class Saved(NamedTuple):
    """What a run's folder remembers of its plan."""

    path: Path
    recipe: Recipe
    scenarios: dict[str, ScenarioOrFamily]  # the held-out ones too
    own: dict[str, str]  # the names of the user's network and loss


class Rollout(NamedTuple):
    battles: int
    steps: int  # in each battle
    batch_size: int


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    scenarios: dict[str, ScenarioOrFamily]  # by the recipe's words for them
    held_out: dict[str, ScenarioOrFamily]
    agents: dict[str, Agent]
    own: OwnParts

    @classmethod
    def of(cls, config: Any, flags: Mapping[str, Any], changes: Sequence[str], saved: Saved | None) -> Self:
        """`flags` are keys of a recipe, `teacher`, and own parts. For a name, they may hold the thing."""
        own = OwnParts(*(own_part(key, flags.get(key)) for key in OwnParts._fields))
        objects: dict[str, Any] = {}
        given = {key: value for key, value in flags.items() if value is not None and key not in own._fields}
        base = saved.recipe if saved and config is None else load_recipe(config or "default")
        changed, changes = _set_in(base, changes)
        changed.update({key: _in_words(value, objects) for key, value in given.items()})
        if saved and config is None:
            for path, reason in code_in(base):
                if path[-1] not in changed:
                    raise InputError(f"{saved.path}: {'.'.join(path)}: {reason}")
        recipe = _changed(base, changed, saved)
        sources = [*recipe.all_scenarios, *(recipe.eval_scenario or ())]
        is_as_saved = saved and config is None and not changes and "scenario" not in changed
        known = saved.scenarios if saved and is_as_saved else {}
        loaded = {s: known.get(s) or _load_scenario(objects.get(s, s), changes) for s in sources}
        ruleset = tables_for(list(loaded.values())).ruleset.name
        if recipe.opponent == load_recipe().opponent:  # a package's game need not have all of these tactics
            offered = {SELF, *shipped_tactics(ruleset)}
            had = {name: x for name, x in recipe.opponent.items() if name in offered}
            recipe = recipe.model_copy(update={"opponent": had})
        recipe = recipe.with_self_as_league()
        specs = [*recipe.opponent, *([recipe.cloning.teacher] if recipe.cloning else [])]
        plan = cls(
            recipe,
            {source: loaded[source] for source in recipe.all_scenarios},
            {source: loaded[source] for source in recipe.eval_scenario or ()},
            {spec: load_agent(objects.get(spec, spec), ruleset) for spec in dict.fromkeys(specs)},
            own,
        )
        if saved:
            plan._require_same(saved)
        plan._require_sense()
        plan._require_memory()
        return plan

    @property
    def name(self) -> str:
        return self.final_scenarios[0].name

    @property
    def tables(self) -> Tables:
        return tables_for(list(self.scenarios.values()))

    @property
    def final_scenarios(self) -> list[ScenarioOrFamily]:
        """Those after any curriculum, on which it is scored."""
        return list(self.scenarios_at(1))

    def scenarios_at(self, done: float) -> dict[ScenarioOrFamily, float]:
        weights = defaultdict[ScenarioOrFamily, float](float)
        for source, weight in self.recipe.scenarios_at(done).items():
            weights[self.scenarios[source]] += weight
        return weights

    @property
    def unseen_scenarios(self) -> list[ScenarioOrFamily]:
        """The held-out ones. If the recipe evaluates and names none, the game's family stands in."""
        family = f"any-{self.tables.ruleset.name}"
        has_family = self.recipe.eval_every and family in shipped_files("families")
        if self.held_out or not has_family or family in (each.name for each in self.scenarios.values()):
            return list(self.held_out.values())
        return [load_scenario_or_family(family)]

    @cached_property
    def opponents(self) -> dict[BaseAgent, float]:
        weights = defaultdict[BaseAgent, float](float)
        for spec, weight in self.recipe.opponent.items():
            weights[as_agent(self.agents[spec])] += weight
        return weights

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

    def _require_sense(self) -> None:
        for source, scenario in self.held_out.items():
            if scenario in self.scenarios.values():
                raise InputError(
                    f"eval_scenario: the run trains on {source}, so it is not held out; leave it out"
                )
        load_scenarios([*self.final_scenarios, *self.held_out.values()])  # their names tell them apart
        if self.recipe.calibration and (self.own.network or self.recipe.implementation == "sb3"):
            raise InputError("calibration needs HexWar's own network and PPO; add --set calibration=0")
        if self.recipe.anchor and self.recipe.implementation == "sb3":
            raise InputError("MaskablePPO's loss has no anchor; add --set anchor=0")
        if self.own.names and self.recipe.implementation == "sb3":
            raise InputError(
                "MaskablePPO brings its own network and loss; for yours, add --set implementation=hexwar"
            )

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
        scenarios = {located(s, here): each.to_dict() for s, each in (self.scenarios | self.held_out).items()}
        return {
            "recipe": self.recipe.seen_from(here).to_dict(),
            "scenarios": scenarios,
            "own": self.own.names,
        }

    def _require_same(self, saved: Saved) -> None:
        for key in sorted(saved.own.keys() - self.own.names.keys()):
            raise InputError(
                f"{saved.path.parent} began with your {key} {saved.own[key]!r}, and no file may name code; "
                f"pass it again with --{key}"
            )
        now, then = self.recipe.seen_from(Path.cwd()).to_dict(), saved.recipe.to_dict()
        differ = [key for key in {**now, **then} if key not in MAY_CHANGE and now.get(key) != then.get(key)]
        differ += [key for key in self.own.names if key not in saved.own]
        if list((self.scenarios | self.held_out).values()) != list(saved.scenarios.values()):
            differ.insert(0, "scenario")
        if differ:
            raise InputError(
                f"{saved.path.parent} began with another {', '.join(differ)}, and a resumed run may change "
                "only its budget and opponents. To go on differently, begin a new run with "
                f"--from {saved.path.with_name('bot.onnx')}"
            )


def _set_in(recipe: Recipe, changes: Sequence[str]) -> tuple[Section, list[str]]:
    """The recipe's keys that `--set` options change, and the options that are left for the scenarios."""
    keys, changed, others = recipe.to_dict(), Section(), []
    for text in as_list(changes):
        [override] = parse_overrides([text])
        if key := match(override.path[0], RECIPE_KEYS):
            keys = apply_override(keys, Override((key, *override.path[1:]), override.value, override.place))
            changed.put(key, keys.get(key), override.place)
        else:
            others.append(text)
    return changed, others


def _load_scenario(source: Any, changes: Sequence[str]) -> ScenarioOrFamily:
    try:
        return load_scenario_or_family(source, changes)
    except InputError as error:
        for override in parse_overrides(changes):
            if str(override.place) in str(error) and (close := nearest(override.path[0], RECIPE_KEYS)):
                raise InputError(f"{error}\nOr did you mean the recipe's {close!r}?") from None
        raise


def _in_words(value: Any, objects: dict[str, Any]) -> Any:
    """As a recipe would name it. An object gets a name, under which it is added to `objects`."""
    if isinstance(value, list | tuple):
        return [_in_words(each, objects) for each in value]
    if isinstance(value, Mapping):
        return {_in_words(each, objects): weight for each, weight in value.items()}
    if isinstance(value, Path) or not (isinstance(value, ScenarioOrFamily) or is_agent(value)):
        return str(value) if isinstance(value, Path) else value
    name = str(getattr(value, "name", type(value).__name__))
    name = name if isinstance(value, ScenarioOrFamily | Tactic | Bot) else f"py:{name}"
    while objects.setdefault(name, value) is not value:
        name += "'"
    return name


def _changed(base: Recipe, flags: Section, saved: Saved | None) -> Recipe:
    keys = base.to_dict() | {key: value for key, value in flags.items() if key != "teacher"}
    if "teacher" in flags:
        cloning = keys.get("cloning") or load_recipe().to_dict()["cloning"]
        keys["cloning"] = (cloning if isinstance(cloning, dict) else {}) | {"teacher": flags["teacher"]}
    if (
        keys.get("start")
        and not flags.keys() & {"teacher", "cloning"}
        and not (saved and saved.recipe.cloning)
    ):
        keys.pop("cloning", None)
    for budget in (flags, base.to_dict(), saved.recipe.to_dict() if saved else {}, {"minutes": MINUTES}):
        if budget.get("minutes") is not None or budget.get("steps") is not None:
            keys |= {"minutes": budget.get("minutes"), "steps": budget.get("steps")}
            break
    return read_recipe(keys, Problems(flags))
