"""What holds in every position of every ruleset. Each ruleset's `invariants.py` adds its own rules."""

from importlib import import_module

import numpy as np

from tests.geometry import symbols


def check_position(position):
    ground, scenario = symbols(position["map"]), position["scenario"]
    barred = {kind["symbol"] for kind in scenario["terrain"].values() if kind.get("impassable")}
    alive = [unit for unit in position["units"] if unit["alive"]]
    standing = [unit for unit in alive if unit["kind"] != "missile"]
    assert all(ground[tuple(unit["at"])] not in barred for unit in alive)
    assert all(0 < unit["health"] <= unit["full_health"] for unit in alive)
    assert len({tuple(unit["at"]) for unit in standing}) == len(standing)
    assert 1 <= position["round"] <= scenario["rounds"]
    sides = {unit["side"] for unit in standing}
    assert len(sides) == 2 or (position["over"] and sides == {position["winner"]})
    import_module(f"tests.hexwar_env.{scenario['ruleset']}.invariants").check(position)


def check_observation(battle):
    observed = battle.observe()
    mask = observed["action_mask"]
    assert all(np.isfinite(rows).all() for rows in observed.values())
    assert not observed["options"][mask == 0].any()
    if not battle.over:
        indices = [battle.encode(action) for action in battle.legal_actions()]
        head = battle.batch.tables.heads[battle.decision.kind]
        assert indices == np.flatnonzero(mask).tolist()
        assert head.start == indices[0] < indices[-1] < head.stop
