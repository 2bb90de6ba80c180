"""What the speed benchmark compares with what, and the ratio that each row aims for."""

import random
import statistics
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from benchmarks.parts import FAMILIES
from hexwar_env import Scenario, load_family, load_scenario
from hexwar_env.scenario import shipped_scenarios

Side = Literal["present", "release", "peers"]  # each has a virtual environment of its own

BATCH = 256
BATCH_FOR_THREADS = 1024
MANY_UNITS = 40
SMALL_AND_LARGE = ("skirmish", "patrol", "legion", "front")
EXAMPLES = Path(__file__).absolute().parents[2] / "docs/examples/files"
HAND_DRAWN = ("quarry", "compound")
FRESH_SIZES = {"small": ((3, 11), (7, 14)), "large": ((20, 40), (14, 22))}  # units a side, and radius
SMAX_MAPS = {"3m": 6, "5m_vs_6m": 11, "8m": 16, "10m_vs_11m": 21, "25m": 50, "27m_vs_30m": 57}  # units
PGX_GAMES = ("backgammon", "hex", "connect_four")
FASTEST = {"options": "compact", "copy": False}
RELEASED_TACTICIAN: dict[Side, str] = {"present": "tactician-v0", "release": "tactician"}


class Work(NamedTuple):
    """What a group of rows has in common. A row's key starts with its group's."""

    title: str
    beside: str
    unit: str = "decisions"
    turn: float = 1  # times the usual length


WORKS = {
    "vector": Work("`gym.make_vec`, shipped scenarios", "SMAX"),
    "unseen": Work("`gym.make_vec`, families, hand-drawn and fresh scenarios", "SMAX"),
    "fog": Work("`gym.make_vec` under fog", "SMAX"),
    "compact": Work("`gym.make_vec` in its fastest form", "SMAX"),
    "raw": Work("`gym.make_vec` with the raw observation", "SMAX"),
    "pgx": Work("The fastest form on `skirmish`", "Pgx"),
    "threads": Work("`gym.make_vec` with two threads", "one thread"),
    "sb3": Work("`make_vec_env`", "`gym.make_vec`"),
    "single": Work("`gym.make`", "steps of one SMAX battle"),
    "aec": Work("`aec_env`", "PettingZoo's connect four"),
    "apply": Work("`legal_actions` and `apply`", "OpenSpiel's chess", "actions"),
    "clone": Work("`clone`", "release 0.1", "copies"),
    "clone-chess": Work("`clone`", "OpenSpiel's chess", "copies"),
    "copies": Work("`Battles.repeat`", "OpenSpiel's `clone`", "copies"),
    "steps": Work("`Battles.step`", "OpenSpiel's hex", "actions"),
    "match": Work("A match of a network against a tactic", "release 0.1", "games"),
    "search": Work("Search over a network", "release 0.1", "simulations"),
    "http": Work("A network over HTTP, at the median", "release 0.1", "requests", 2),
    "train": Work("Training on two cores", "release 0.1", "steps", 15),
    "train-veteran": Work("Training against a network", "release 0.1", "steps", 15),
}


class Entrant(NamedTuple):
    """One side of a row. Each of its jobs is timed, and the fastest counts."""

    jobs: Mapping[str, tuple[Any, ...]]  # by a note on how it differs: a workload's name, then its arguments
    side: Side = "present"
    cores: int = 1


class Row(NamedTuple):
    work: str
    name: str
    label: str
    ours: Entrant
    other: Entrant
    target: float | None = None  # the least ratio

    @property
    def key(self) -> str:
        return f"{self.work}/{self.name}"


class Case(NamedTuple):
    """A scenario or a family, as a worker is told of it."""

    name: str
    label: str
    source: str
    changes: dict[str, Any] | None
    ruleset: str
    units: float

    def row(self, work: str, ours: Entrant, other: Entrant, target: float | None = None) -> Row:
        return Row(work, self.name, self.label, ours, other, target)


def _case(scenario: Scenario, source: str) -> Case:
    return Case(scenario.name, f"`{scenario.name}`", source, None, scenario.ruleset, len(scenario.roster))


def _shipped(name: str) -> Case:
    return _case(load_scenario(name), name)


def _hand_drawn(name: str) -> Case:
    path = EXAMPLES / f"{name}.yaml"
    return _case(load_scenario(path), str(path))._replace(name=name, label=f"`{name}`, hand-drawn")


def _family(name: str) -> Case:
    family = load_family(name)
    units = statistics.mean(len(family.draw(seed).roster) for seed in range(32))
    return Case(name, f"`{name}`", name, None, family.ruleset, units)


def _fresh(name: str, size: str, seed: int) -> Case:
    """A scenario that nobody tuned for: an army drawn from the units of `name`, on a map of random size."""
    chance, base = random.Random(f"{name} {size} {seed}"), load_scenario(name)
    types = sorted({entry.type for side in base.sides for entry in side.units})
    count, radius = (chance.randint(*ends) for ends in FRESH_SIZES[size])
    army = [{"type": kind} for kind in chance.choices(types, k=count)]
    changes = {
        "map.generate.radius": radius,
        "objectives": [{"at": "centre", "radius": 2, "points": 10}],
        "sides": [{"name": side, "units": army} for side in ("red", "blue")],
    }
    label = f"fresh `{base.ruleset}`, {2 * count} units"
    return Case(f"fresh-{base.ruleset}-{size}", label, name, changes, base.ruleset, 2 * count)


def _one(*job: Any, side: Side = "present", cores: int = 1) -> Entrant:
    return Entrant({"": job}, side, cores)


def _vector(case: Case, keywords: Mapping[str, Any], *batches: int) -> Entrant:
    batches = batches or ((16, BATCH) if case.units >= MANY_UNITS else (BATCH,))
    jobs = {f"batch {n}": ("speed_envs.vector", case.source, case.changes, n, keywords) for n in batches}
    return Entrant(jobs, cores=keywords.get("threads", 1))


def _nearest_smax(case: Case) -> Entrant:
    name = min(SMAX_MAPS, key=lambda name: abs(SMAX_MAPS[name] - case.units))
    batches = (1, 4, 16) if SMAX_MAPS[name] >= MANY_UNITS else (16, 64, 256)
    return Entrant({f"`{name}`, batch {n}": ("speed_peers.smax", name, n) for n in batches}, "peers")


def _beside_smax(shipped: list[Case], unseen: list[Case], foggy: list[Case]) -> Iterator[Row]:
    groups: list[tuple[str, list[Case], Mapping[str, Any], float]] = [
        ("vector", shipped, {}, 3),
        ("unseen", unseen, {}, 2.5),
        ("fog", foggy, {}, 2),
        ("compact", shipped + unseen, FASTEST, 4),
        ("raw", [case for case in shipped if case.name in SMALL_AND_LARGE], {"observation": "raw"}, 3),
    ]
    for work, cases, keywords, target in groups:
        yield from (case.row(work, _vector(case, keywords), _nearest_smax(case), target) for case in cases)


def _beside_pgx(case: Case) -> Iterator[Row]:
    for game in PGX_GAMES:
        theirs = Entrant({f"batch {n}": ("speed_peers.pgx", game, n) for n in (64, 1024)}, "peers")
        yield Row("pgx", game, f"beside `{game}`", _vector(case, FASTEST), theirs)


def _threads(case: Case, batch: int) -> Row:
    two, one = _vector(case, {"threads": 2}, batch), _vector(case, {}, batch)
    return Row("threads", f"{case.name}/{batch}", case.label, two, one, 1.7)


def _interfaces(case: Case) -> Iterator[Row]:
    sb3 = _one("speed_envs.stable_baselines", case.source, BATCH)
    yield case.row("sb3", sb3, _vector(case, {}, BATCH), 0.8)
    smax = _one("speed_peers.smax", "3m", 1, False, side="peers")
    yield case.row("single", _one("speed_envs.single", case.source), smax, 2)
    connect_four = _one("speed_peers.connect_four", side="peers")
    yield case.row("aec", _one("speed_envs.aec", case.source), connect_four, 4)


def _battles(case: Case) -> Iterator[Row]:
    chess = _one("speed_peers.spiel_actions", "chess", side="peers")
    yield case.row("apply", _one("speed_agents.battle_actions", case.source), chess, 1.5)
    clones = _one("speed_agents.battle_clones", case.source)
    yield case.row("clone", clones, clones._replace(side="release"), 5)
    yield case.row("clone-chess", clones, _one("speed_peers.spiel_clones", "chess", side="peers"))
    quickest = Entrant({game: ("speed_peers.spiel_clones", game) for game in ("chess", "hex")}, "peers")
    for work, theirs, target in [
        ("copies", quickest, 2),
        ("steps", _one("speed_peers.spiel_actions", "hex", side="peers"), 4),
    ]:
        ours = {f"batch {n}": (f"speed_envs.battles_{work}", case.source, n) for n in (64, BATCH, 1024)}
        yield case.row(work, Entrant(ours), theirs, target)


def released_veteran(ruleset: str) -> str:
    """Its file's name, in the release and in the workers' folder."""
    return f"veteran-{ruleset}.onnx"


def _network(work: str, case: Case, target: float) -> Row:
    """The release's veteran and the release's tactician play on both sides of the row."""
    job = f"speed_agents.{work}", case.source, case.changes, released_veteran(case.ruleset)
    ours, theirs = (_one(*job, tactic, side=side) for side, tactic in RELEASED_TACTICIAN.items())
    return case.row(work, ours, theirs, target)


def _training(work: str, case: Case, opponent: str | None, target: float) -> Row:
    ours = _one("speed_agents.training", case.source, case.changes, opponent, cores=2)
    return case.row(work, ours, ours._replace(side="release"), target)


def all_rows(seed: int) -> list[Row]:
    """In the order of `WORKS`. `seed` draws the fresh scenarios."""
    shipped = {name: _shipped(name) for name in shipped_scenarios()}
    foggy = [shipped.pop(name) for name in shipped_scenarios() if load_scenario(name).fog]
    foggy += map(_family, ("fog-galactic", "fog-mech"))
    families = [_family(name) for name in FAMILIES]
    fresh = [_fresh(name, size, seed) for size in FRESH_SIZES for name in ("legion", "assault")]
    usual, skirmish = [shipped[name] for name in SMALL_AND_LARGE], shipped["skirmish"]
    rows = [
        *_beside_smax(list(shipped.values()), [*families, *map(_hand_drawn, HAND_DRAWN), *fresh], foggy),
        *_beside_pgx(skirmish),
        *(_threads(case, BATCH_FOR_THREADS) for case in (shipped["duel"], *usual[:2])),
        *(_threads(case, BATCH) for case in (*usual, *families)),
        *_interfaces(skirmish),
        *(row for case in usual for row in _battles(case)),
        *(_network("match", case, 2.5) for case in (*usual[:2], *fresh)),
        *(_network("search", case, 3) for case in (*usual[:2], *fresh)),
        _network("http", shipped["legion"], 2),
        *(_training("train", case, None, 2) for case in (skirmish, fresh[1])),
        _training("train-veteran", skirmish, released_veteran(skirmish.ruleset), 4),
    ]
    return sorted(rows, key=lambda row: list(WORKS).index(row.work))


class Start(NamedTuple):
    """Something timed from starting Python."""

    label: str
    arguments: tuple[str, ...]
    most: float  # seconds
    cold: bool = False  # with nothing compiled yet


def _first_step(name: str) -> tuple[str, ...]:
    return "-c", f"import gymnasium, hexwar_env; e = gymnasium.make('HexWar/{name}-v0'); e.reset(); e.step(0)"


STARTS = {
    "start/help": Start("`hexwar --help`", ("-m", "hexwar_cli.main", "--help"), 0.3),
    "start/mech": Start("First step of `skirmish`", _first_step("skirmish"), 1),
    "start/galactic": Start("First step of `patrol`", _first_step("patrol"), 1),
    "compile/mech": Start("First step of `skirmish`, compiling `mech`", _first_step("skirmish"), 40, True),
    "compile/galactic": Start(
        "First step of `patrol`, compiling `galactic`", _first_step("patrol"), 40, True
    ),
}
