"""The raw observation and pointers say what a position and its actions say, from the side that observes."""

import warnings

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hexwar_env import Battle, InputError, aec_env, load_scenario
from hexwar_env.runtime.observer import Form
from tests.episodes import episode, make, make_vec
from tests.geometry import FACES, symbols
from tests.playing import RULESETS, legal, played, random_play, same, sample

RAW = {"observation": "raw", "pointers": True}
NAMES = ["convoy", "bridgehead", "ambush", "trap"]
SCENARIOS = pytest.mark.parametrize("scenario", [*map(sample, RULESETS), *NAMES], ids=[*RULESETS, *NAMES])


def by_name(battle):
    observed, names = battle.observe(**RAW), Form(**RAW).columns(battle.batch.tables)
    return observed | {
        key: dict(zip(names[key], np.moveaxis(observed[key], -1, 0), strict=True)) for key in names
    }


def frame_of(position, side):
    """From `[column, row]` to `(q, r)`, for each hex of the map."""
    axial = {(column, row): (column - row // 2, row) for column, row in symbols(position["map"])}
    turned = np.array(list(axial.values())) * (1 - 2 * side)
    return dict(zip(axial, map(tuple, (turned - turned.min(0)).tolist()), strict=True))


def rows_of(battle, side_rows):
    """Each row's unit, as a position has it. That leaves out a missile that is not in flight."""
    side, written = (
        battle.decision.side,
        {unit["name"]: unit for unit in battle.view().to_position()["units"]},
    )
    own, enemies = (
        [written.get(u.name, {"alive": False, "side": each}) for u in battle.stage.units if u.side == each]
        for each in (side, 1 - side)
    )
    return dict(enumerate(own)) | dict(enumerate(enemies, side_rows))


@SCENARIOS
def test_tables_and_pointers_agree_with_the_position_and_the_actions(scenario):
    battle, sides = Battle(scenario, 3), set()
    for step, _ in enumerate(random_play(battle, 3, 150)):
        if step % 5:
            continue
        seen, position, side = by_name(battle), battle.view().to_position(), battle.decision.side
        units, frame, terrains = (
            seen["units"],
            frame_of(position, side),
            list(battle.scenario.terrain.values()),
        )
        rows = rows_of(battle, len(units["alive"]) // 2)
        sides.add(side)
        assert {frame[at][::-1]: symbol for at, symbol in symbols(position["map"]).items()} == {
            (r, q): terrains[seen["map"][r, q]].symbol for r, q in np.argwhere(seen["map"] >= 0).tolist()
        }
        assert list(np.flatnonzero(units["present"])) == list(rows)
        assert seen["sides"]["score"].tolist() == [position["score"][side], position["score"][1 - side]]
        for row, unit in rows.items():
            assert (units["alive"][row], units["side"][row]) == (unit["alive"], unit["side"] != side)
            if unit["alive"]:
                assert (units["q"][row], units["r"][row]) == frame[tuple(unit.get("guess") or unit["at"])]
                assert units["health"][row] == unit["health"]
            if unit["alive"] and "ap" in unit:
                assert units["facing"][row] == (FACES.index(unit["facing"]) + 3 * side) % 6
                assert seen["unit_locations"]["ap"][row, : len(unit["ap"])].tolist() == [*unit["ap"].values()]
        actor = int(seen["battle"]["actor"])
        assert battle.decision.unit == (rows[actor]["name"] if actor >= 0 else None)

        pointers = np.stack(list(seen["pointers"].values()), 1)
        assert (pointers[seen["action_mask"] == 0] == -1).all()
        for action in battle.legal_actions():
            (target, ability, q, r, detail, _), keys = pointers[battle.encode(action)], action.to_dict()
            aimed_at = keys["unit"] if keys["kind"] == "activation" else keys.get("target")
            assert aimed_at == (rows[target]["name"] if target >= 0 else None)
            hex_of_target = (units["q"][target], units["r"][target]) if aimed_at else (-1, -1)
            assert (q, r) == (frame[tuple(keys["to"])] if keys.get("to") else hex_of_target)
            if name := keys.get("ability") or keys.get("weapon"):
                assert (
                    battle.ruleset.parts(battle.scenario.units[rows[actor]["type"]]).abilities[ability]
                    == name
                )
            else:
                assert ability == -1
            assert "charges" not in keys or detail == keys["charges"]
            assert "face" not in keys or detail == (FACES.index(keys["face"]) + 3 * side) % 6
    assert sides == {0, 1}


def test_a_units_type_leads_to_its_weapons_as_they_are_written():
    battle = Battle("skirmish", 0)
    seen = by_name(battle)
    for row, unit in rows_of(battle, 3).items():
        written, own = battle.scenario.units[unit["type"]], int(seen["units"]["type"][row])
        assert seen["types"]["to_hit"][own] == written.to_hit
        for place, (name, ability) in enumerate(written.abilities.items()):
            if name in written.weapons:
                for key in "range", "min_range", "accuracy", "recoil", "damage":
                    assert seen["type_abilities"][key][own, place] == getattr(ability, key)


@pytest.mark.parametrize("scenario", ["duel", "trap", "any-galactic"])
def test_gymnasiums_checker_passes(scenario):
    with warnings.catch_warnings(action="error"):
        check_env(make(scenario, board=True, **RAW), skip_render_check=True)


@pytest.mark.parametrize("scenarios", [["duel", "any-mech", "ambush"], ["missions-galactic", "trap"]])
def test_a_vector_of_unlike_battles_shows_each_as_an_environment_of_its_own_does(scenarios):
    envs, rng = make_vec(4, scenarios, **RAW), np.random.default_rng(0)
    envs.reset(seed=90)
    observed, _ = envs.reset(seed=1)
    singles = [make(scenarios, **RAW) for _ in range(4)]
    each = [env.reset(seed=1 + number)[0] for number, env in enumerate(singles)]
    for _ in range(12):
        assert observed in envs.observation_space
        assert same(observed, {key: np.stack([one[key] for one in each]) for key in observed})
        actions = legal(rng, observed["action_mask"])
        observed = envs.step(actions)[0]
        each = [env.step(action)[0] for env, action in zip(singles, actions, strict=True)]


def test_the_observation_changes_nothing_in_the_episode():
    raw, plain = (episode(make("ambush", **keywords), 1) for keywords in (RAW, {}))
    assert same([step[1:] for step in raw], [step[1:] for step in plain])


def test_under_fog_only_the_critics_state_shows_where_unseen_enemies_are():
    aec = aec_env(scenario="ambush", observation="raw", board=True)
    aec.reset(seed=0)
    observed, truth = (
        aec.observe(aec.agent_selection),
        aec.battle.batch.unveiled().observe(**aec.episodes.seen._asdict()),
    )
    unseen = observed["units"][:, aec.features["units"].index("unseen")] == 1
    enemy, q = aec.features["board"].index("enemy"), aec.features["units"].index("q")
    assert not observed["board"][enemy].any()
    assert truth["board"][0, enemy].sum() == unseen.sum() > 0
    assert not np.array_equal(observed["units"][unseen, q : q + 2], truth["units"][0, unseen, q : q + 2])
    assert truth["units"].tobytes() in aec.state().tobytes()
    assert aec.state() in aec.state_space


def test_a_finished_battle_points_at_nothing():
    assert (played(Battle("duel", 0)).observe(**RAW)["pointers"] == -1).all()


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"observation": "Raw state"}, "observation="),
        ({"observation": "raw", "options": "compact"}, "leave out options"),
        ({"pointers": "yes"}, "pointers="),
    ],
)
def test_a_wrong_keyword_is_refused(keywords, words):
    with pytest.raises(InputError, match=words):
        make(**keywords)
    with pytest.raises(InputError, match=words):
        Battle("duel").observe(**keywords)
    with pytest.raises(InputError, match="did you mean 'pointers'"):
        Battle("duel").observe(pointer=True)


def test_a_new_scenario_must_fit_the_raw_tables():
    env = make("skirmish", **RAW)
    env.set_scenarios("duel")
    assert env.reset(seed=0)[0] in env.observation_space
    with pytest.raises(InputError, match="larger than the `map` table"):
        env.set_scenarios(load_scenario("duel").vary({"map.generate.radius": 9}))
