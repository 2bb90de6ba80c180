"""What the speed benchmark compares with what."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from hexwar_env.scenario import Scenario, load_scenario, shipped_scenarios

BATCH = 256
BATCH_FOR_THREADS = 1024
SMALL_AND_LARGE = ("skirmish", "patrol", "legion", "front")
SMAX_MAPS = {"3m": 6, "5m_vs_6m": 11, "8m": 16, "10m_vs_11m": 21, "25m": 50, "27m_vs_30m": 57}  # units
FAMILIES = {"any-mech": "skirmish", "any-galactic": "patrol"}  # and what each is timed beside
MANY_UNITS = 40
FRESH_SIZES = {"small": ((3, 11), (7, 14)), "large": ((20, 40), (14, 22))}  # units a side, and radius


class Entrant(NamedTuple):
    """One side of a row. Each of its jobs is timed, and the fastest counts."""

    label: str
    jobs: dict[str, tuple[Any, ...]]  # by a note on how it differs: a workload's name, then its arguments
    peer: bool = False
    cores: int = 1


class Row(NamedTuple):
    key: str
    ours: Entrant
    other: Entrant
    target: float | None = None  # the least ratio


class Start(NamedTuple):
    """Something timed from starting Python."""

    label: str
    arguments: tuple[str, ...]
    most: float  # seconds
    cold: bool = False  # with nothing compiled yet


class LongRun(NamedTuple):
    """Something whose memory and pace should stay flat."""

    entrant: Entrant
    length: int
    unit: str = "steps"
    most: int | None = None  # MB


def _ours(label: str, *job: Any, cores: int = 1) -> Entrant:
    return Entrant(label, {"": job}, cores=cores)


def _peer(label: str, *job: Any) -> Entrant:
    return Entrant(label, {"": job}, peer=True)


def _vector(label: str, name: str, changes: dict[str, Any] | None = None) -> Entrant:
    many = len(load_scenario(name).vary(changes or {}).roster) >= MANY_UNITS
    jobs = {f"batch {n}": ("vector", name, n, changes) for n in ((16, BATCH) if many else (BATCH,))}
    return Entrant(f"`gym.make_vec`, {label}", jobs)


def _nearest_smax(scenario: Scenario) -> Entrant:
    name = min(SMAX_MAPS, key=lambda name: abs(SMAX_MAPS[name] - len(scenario.roster)))
    batches = (1, 4, 16) if SMAX_MAPS[name] >= MANY_UNITS else (16, 64, 256)
    return Entrant(f"SMAX `{name}`", {f"batch {n}": ("smax", name, n) for n in batches}, peer=True)


def _armies(types: list[str], radius: int) -> dict[str, Any]:
    """Changes that give both sides these units, around one objective on a map of this radius."""
    return {
        "map.generate.radius": radius,
        "objectives": [{"at": "centre", "radius": 2, "points": 10}],
        "sides": [{"name": side, "units": [{"type": kind} for kind in types]} for side in ("red", "blue")],
    }


def _fresh(name: str, size: str, seed: int) -> Row:
    """A scenario that nobody tuned for: an army drawn from the units of `name`, on a map of random size."""
    chance, base = random.Random(f"{name} {size} {seed}"), load_scenario(name)
    types = sorted({entry.type for side in base.sides for entry in side.units})
    army, radius = (chance.randint(*ends) for ends in FRESH_SIZES[size])
    changes = _armies(chance.choices(types, k=army), radius)
    scenario = base.vary(changes)
    label = f"fresh `{base.ruleset}` (seed {seed}: {len(scenario.roster)} units, radius {radius})"
    return Row(f"fresh/{base.ruleset}/{size}", _vector(label, name, changes), _nearest_smax(scenario), 2)


def _scaling(name: str) -> Iterator[Row]:
    types = [entry.type for entry in load_scenario(name).sides[0].units for _ in range(entry.count)]
    # A radius of 29 has 2,611 hexes, 9.6 times the 271 of a radius of 9.
    base = _vector(f"`{name}` on radius 9", name, _armies(types, 9))
    yield Row(
        f"scaling/units/{name}", _vector(f"`{name}`, 10 × the units", name, _armies(10 * types, 9)), base, 0.1
    )
    yield Row(
        f"scaling/hexes/{name}", _vector(f"`{name}`, 10 × the hexes", name, _armies(types, 29)), base, 0.5
    )


def _interfaces(name: str) -> Iterator[Row]:
    vector = _ours(f"`gym.make_vec`, `{name}`", "vector", name, BATCH)
    yield Row(f"limit/{name}", vector, _ours("only writing its observations", "writing", name, BATCH))
    yield Row(f"sb3/{name}", _ours(f"`make_vec_env`, `{name}`", "stable_baselines", name, BATCH), vector, 0.8)
    batch = BATCH if len(load_scenario(name).roster) >= MANY_UNITS else BATCH_FOR_THREADS
    two = _ours(f"two threads, `{name}`, batch {batch}", "vector", name, batch, None, 2, cores=2)
    yield Row(f"threads/{name}", two, _ours("one thread", "vector", name, batch), 1.7)
    single = _ours(f"`gym.make`, `{name}`", "single", name)
    steps = _peer("steps of one SMAX `3m`", "smax", "3m", 1, False)
    yield Row(f"single/{name}", single, steps, 2 if name == "skirmish" else None)
    if name == "skirmish":
        yield Row(
            f"single/{name}", single, _peer("the same, each called from Python", "smax_single", "3m"), 2
        )
    aec = _ours(f"`aec_env`, `{name}`", "aec", name)
    yield Row(f"aec/{name}", aec, _peer("`connect_four_v3`", "connect_four"), 4)
    actions = _ours(f"`legal_actions` and `apply`, `{name}`", "battle_actions", name)
    yield Row(f"apply/{name}", actions, _peer("Catanatron's actions", "catanatron_actions"), 2)
    clones = _ours(f"`clone`, `{name}`", "battle_clones", name)
    yield Row(f"clone/{name}", clones, _peer("Catanatron's copies", "catanatron_copies"), 2)


def all_rows(seed: int) -> Iterator[Row]:
    for name in shipped_scenarios():
        target = 3 if name in SMALL_AND_LARGE else 2
        yield Row(f"vector/{name}", _vector(f"`{name}`", name), _nearest_smax(load_scenario(name)), target)
    for family, name in FAMILIES.items():
        drawn, fixed = (_ours(f"`gym.make_vec`, `{each}`", "vector", each, BATCH) for each in (family, name))
        yield Row(f"family/{family}", drawn, fixed, 0.5)
    for name in ("legion", "assault"):
        yield from (_fresh(name, size, seed) for size in FRESH_SIZES)
    for name in SMALL_AND_LARGE:
        yield from _interfaces(name)
    for name in SMALL_AND_LARGE[:2]:
        yield from _scaling(name)


def _first_step(name: str) -> tuple[str, ...]:
    return "-c", f"import gymnasium, hexwar_env; e = gymnasium.make('HexWar/{name}-v0'); e.reset(); e.step(0)"


_HEXWAR = ("-m", "hexwar_cli.main")
_MATCH = (*_HEXWAR, "match", "tactician", "rusher", "--games", "100")
STARTS = {
    "start/help": Start("`hexwar --help`", (*_HEXWAR, "--help"), 0.3),
    "start/match": Start("`hexwar match`, 100 games", _MATCH, 2),
    "start/warm/mech": Start("first step of `skirmish`", _first_step("skirmish"), 1.5),
    "start/warm/galactic": Start("first step of `patrol`", _first_step("patrol"), 1.5),
    "start/cold/mech": Start("first step of `skirmish`, compiling", _first_step("skirmish"), 45, True),
    "start/cold/galactic": Start("first step of `patrol`, compiling", _first_step("patrol"), 45, True),
}
LONG_RUNS = {
    f"memory/{name}": LongRun(_ours(f"`gym.make_vec`, `{name}`", "vector", name, BATCH), steps)
    # A family's steps make over 100,000 episodes.
    for names, steps in ((SMALL_AND_LARGE[:2], 10_000_000), (FAMILIES, 30_000_000))
    for name in names
} | {
    "memory/many": LongRun(
        _ours("1,000 scenarios", "many_scenarios", "skirmish", 1000), 10_000_000, most=500
    ),
    "memory/changing": LongRun(_ours("`set_scenarios`", "changing_scenarios", "skirmish"), 1000, "calls"),
}
