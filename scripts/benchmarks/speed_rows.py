"""What the speed benchmark compares with what."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from hexwar_env.scenario import Scenario, load_scenario, shipped_scenarios

BATCH = 256
SMALL_AND_LARGE = ("skirmish", "patrol", "legion", "front")
SMAX_MAPS = {"3m": 6, "5m_vs_6m": 11, "8m": 16, "10m_vs_11m": 21, "25m": 50, "27m_vs_30m": 57}  # units
MANY_UNITS = 40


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


def _fresh(name: str, seed: int) -> Row:
    """A scenario that nobody tuned for: an army drawn from the units of `name`, on a map of random size."""
    chance, base = random.Random(f"{name} {seed}"), load_scenario(name)
    types = sorted({entry.type for side in base.sides for entry in side.units})
    changes = _armies(chance.choices(types, k=chance.randint(3, 11)), chance.randint(7, 14))
    scenario = base.vary(changes)
    label = f"fresh `{base.ruleset}`, {len(scenario.roster)} units, radius {changes['map.generate.radius']}"
    return Row(f"fresh/{base.ruleset}", _vector(label, name, changes), _nearest_smax(scenario))


def _scaling(name: str) -> Iterator[Row]:
    types = [entry.type for entry in load_scenario(name).sides[0].units for _ in range(entry.count)]
    # A radius of 29 has 2,611 hexes, 9.6 times the 271 of a radius of 9.
    base = _vector(f"`{name}` on radius 9", name, _armies(types, 9))
    yield Row(f"scaling/units/{name}", _vector("10 × the units", name, _armies(10 * types, 9)), base)
    yield Row(f"scaling/hexes/{name}", _vector("10 × the hexes", name, _armies(types, 29)), base)


def all_rows(seed: int) -> Iterator[Row]:
    for name in shipped_scenarios():
        yield Row(f"vector/{name}", _vector(f"`{name}`", name), _nearest_smax(load_scenario(name)))
    for name in ("legion", "assault"):
        yield _fresh(name, seed)
    for name in SMALL_AND_LARGE:
        vector = _ours(f"`gym.make_vec`, `{name}`", "vector", name, BATCH)
        yield Row(f"limit/{name}", vector, _ours("only writing its observations", "writing", name, BATCH))
        yield Row(f"threads/{name}", _ours("two threads", "vector", name, BATCH, None, 2, cores=2), vector)
        yield Row(f"sb3/{name}", _ours("`make_vec_env`", "stable_baselines", name, BATCH), vector)
        single = _ours(f"`gym.make`, `{name}`", "single", name)
        if name == "skirmish":
            yield Row(
                f"single/{name}", single, _peer("steps of one SMAX `3m`, in `scan`", "smax", "3m", 1, False)
            )
        yield Row(f"single/{name}", single, _peer("steps of one SMAX `3m`, from Python", "smax_single", "3m"))
        yield Row(
            f"aec/{name}",
            _ours(f"`aec_env`, `{name}`", "aec", name),
            _peer("`connect_four_v3`", "connect_four"),
        )
        actions = _ours(f"`legal_actions` and `apply`, `{name}`", "battle_actions", name)
        yield Row(f"apply/{name}", actions, _peer("Catanatron's actions", "catanatron_actions"))
        clones = _ours(f"`clone`, `{name}`", "battle_clones", name)
        yield Row(f"clone/{name}", clones, _peer("Catanatron's copies", "catanatron_copies"))
    for name in SMALL_AND_LARGE[:2]:
        yield from _scaling(name)
