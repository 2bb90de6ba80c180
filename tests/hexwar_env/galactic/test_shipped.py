"""The shipped galactic scenarios and tactics."""

import numpy as np
import pytest

from hexwar_env import Battle, load_scenario
from hexwar_env.galactic.events import ATTACK
from hexwar_env.galactic.state import MELEE_WEAPON
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.tactics.tactic import Tactic
from tests.documents import refusal
from tests.hexwar_env.galactic.invariants import hexes_between

each_scenario = pytest.mark.parametrize("name", ["patrol", "assault", "front"])


@each_scenario
def test_g10_armies_start_further_apart_than_any_move_and_charge(name):
    for seed in range(20):
        battle = Battle(name, seed)
        longest = max(
            2 * unit.move + 4 for unit in battle.scenario.units.values() if unit.melee_skill is not None
        )
        red, blue = ([unit for unit in battle.to_dict()["units"] if unit["side"] == side] for side in (0, 1))
        assert min(hexes_between(one, other) for one in red for other in blue) - 1 > longest


@each_scenario
def test_the_tactician_uses_every_weapon(name):
    batch = Batch(tables_for([name]), 40, recording=True)
    batch.start(np.arange(batch.size), Tactic("tactician").seat_in(batch))
    log, stage = batch.take_log(), batch.stage(0)
    used = {(stage.units[unit].type, weapon) for unit, weapon in log[log[:, 1] == ATTACK, 4:6].tolist()}
    for type_name, unit in stage.scenario.units.items():
        carried = {*range(len(unit.weapons)), *([] if unit.melee_skill is None else [MELEE_WEAPON])}
        assert {weapon for user, weapon in used if user == type_name} == carried


def test_a_tactic_of_the_other_game_is_refused(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("format: 1\nname: mine\nruleset: mech\n")
    message = refusal(Tactic(path).act, Battle("patrol", 0))
    assert "belongs to the mech ruleset, and cannot be used in the galactic ruleset" in message


def test_the_tactician_often_shoots_and_then_ducks_out_of_sight():
    batch, ducks, could = Batch(tables_for("patrol"), 200), 0, 0
    script, features = Tactic("tactician").seat_in(batch), batch.tables.features
    batch.start(batch.everyone, [-1, script])
    moves, shoots_next = (features["battle"].index(name) for name in ("movement", "shoots_next"))
    while len(playing := np.flatnonzero(~batch.blocks.states["over"])):
        seen, choices = batch.observe(playing), Tactic().choose(batch, playing)
        threats = seen["options"][..., features["options"].index("threat")]
        has_shot = (seen["battle"][:, moves] == 1) & (seen["battle"][:, shoots_next] == 0)
        in_danger = has_shot & (threats[:, batch.tables.heads["movement"].start] > 0)
        could += in_danger.sum()
        ducks += (in_danger & (threats[np.arange(len(playing)), choices] == 0)).sum()
        batch.step(choices, playing)
    assert ducks > could / 2 > 25


def test_the_tactician_fights_units_that_are_worth_no_points():
    worthless = [f"units.{name}.points=0" for name in load_scenario("patrol").units]
    batch = Batch(tables_for(load_scenario("patrol", ["objectives=[]", *worthless])), 100)
    batch.start(batch.everyone, [Tactic(name).seat_in(batch) for name in ("tactician", "random")])
    assert (batch.blocks.states["winner"] == 0).sum() > 5 * (batch.blocks.states["winner"] == 1).sum()
