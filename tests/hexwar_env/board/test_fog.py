"""B16, clause by clause, in both games."""

import json
import pickle

import pytest

from hexwar_env import Battle, IllegalActionError, InputError, Scenario, Tactic
from hexwar_env.core.actions import Deployment, Movement, Targeting
from hexwar_env.galactic.actions import Activation, Melee
from tests import tabletop
from tests.geometry import distance, drawn
from tests.hexwar_env.galactic import drills

RED, BLUE = 0, 1
BUSH = {"symbol": "h", "conceals": True}
GUN = {"mech": "gun", "galactic": "rifle"}
both_games = pytest.mark.parametrize("game", GUN)


def unit_type(game, move=4, mode="legs", **keys):
    if game == "galactic":
        return drills.trooper(0, move=move, wounds=50, **drills.gun(range=12))[1] | keys
    abilities = {"legs": tabletop.drive(move, mode), "gun": tabletop.gun(range=12)}
    return tabletop.ship(abilities, ap=500) | keys


def scenario(game, red, blue, marks=None, sight=3, height=1, red_keys=None, blue_keys=None, **keys):
    """On a lane of 16 hexes. Each side maps names to a column, or to an entry and the keys of its type."""
    types, sides = {}, [{"name": "red"} | (red_keys or {}), {"name": "blue"} | (blue_keys or {})]
    for side, army in zip(sides, (red, blue), strict=True):
        side["units"] = []
        for name, post in army.items():
            entry, own = ({"at": [post, 0]}, {}) if isinstance(post, int) else post
            order = {"fixed_initiative": len(types)} if game == "mech" else {}
            types[f"{name}_type"] = unit_type(game, **own) | order
            side["units"].append({"type": f"{name}_type", "name": name} | entry)
    terrain = (tabletop.TERRAIN if game == "mech" else drills.TERRAIN) | {
        "bush": BUSH,
        "screen": {"symbol": "x", "blocks_sight": True},
    }
    basic = {"name": "fog", "ruleset": game, "rounds": 6, "fog": {"sight": sight}, "terrain": terrain}
    rows = drawn(
        {at if isinstance(at, tuple) else (at, 0): mark for at, mark in (marks or {}).items()}, 16, height
    )
    return Scenario.from_dict(basic | {"map": {"rows": rows}, "units": types, "sides": sides} | keys)


def start(game, *armies, **keys):
    """Red's first unit acts first."""
    played = scenario(game, *armies, **keys)
    return next(battle for seed in range(99) if (battle := Battle(played, seed)).decision.side == RED)


def idle(battle):
    """Take every charge, and otherwise do nothing."""
    battle.apply(battle.legal_actions()[-1 if battle.kind == "allocation" else 0])


def until(battle, unit, kind):
    """Idle until the unit has that kind of decision, or the round has passed twice without one."""
    last, activation = battle.round + 2, Activation(unit, "move" if kind == "movement" else "shoot")
    while battle.decision[1:] != (unit, kind) and battle.round < last:
        if kind != "melee" and activation in battle.legal_actions():
            battle.apply(activation)
        else:
            idle(battle)
    return battle.decision[1:] == (unit, kind)


def move(battle, unit, column, row=0):
    assert until(battle, unit, "movement")
    return battle.apply(Movement(unit, (column, row)))


def fire(battle, unit, target):
    assert until(battle, unit, "targeting")
    return battle.apply(Targeting(unit, GUN[battle.ruleset.name], target))


def known(battle, side, name):
    return drills.model(battle.view(side), name)


def told(battle, side, kind, since=0):
    return drills.named(battle.told(side, since), kind)


def columns(battle, table):
    return [dict(zip(battle.ruleset.features[table], row, strict=True)) for row in battle.observe()[table]]


@both_games
def test_b16_an_enemy_is_seen_within_sight_and_no_further(game):
    battle = start(game, {"a": 0}, {"near": 3, "far": 4})
    assert (known(battle, RED, "near").seen, known(battle, RED, "far").seen) == (True, False)
    assert battle.in_sight(RED) == {(column, 0) for column in range(4)}


@both_games
def test_b16_a_unit_types_sight_replaces_the_scenarios(game):
    battle = start(game, {"a": ({"at": [0, 0]}, {"sight": 9})}, {"b": 9})
    assert (known(battle, RED, "b").seen, known(battle, BLUE, "a").seen) == (True, False)


@both_games
def test_b16_what_blocks_sight_hides_an_enemy_behind_it(game):
    assert not known(start(game, {"a": 0}, {"b": 2}, marks={1: "x"}), RED, "b").seen


@both_games
@pytest.mark.parametrize(("column", "seen"), [(1, True), (2, False)])
def test_b16_in_terrain_that_conceals_an_enemy_is_seen_only_from_the_next_hex(game, column, seen):
    battle = start(game, {"a": 0}, {"b": column}, marks={column: "h"})
    assert (known(battle, RED, "b").seen, known(battle, BLUE, "a").seen) == (seen, True)


@both_games
def test_b16_only_a_seen_enemy_can_be_a_target_whichever_friend_sees_it(game):
    battle = start(game, {"a": 0, "spotter": 6}, {"b": 9, "c": 11})
    assert until(battle, "a", "targeting")
    assert drills.targets(battle) == {"b"}


@both_games
def test_b16_a_unit_that_attacks_is_seen_until_it_next_moves(game):
    battle = start(game, {"a": ({"at": [0, 0]}, {"sight": 12})}, {"b": 10})
    fire(battle, "a", "b")
    assert [event.unit for event in told(battle, BLUE, "attack")] == ["a"]
    while battle.round == 1:
        idle(battle)
    assert known(battle, BLUE, "a").seen
    move(battle, "a", 2)
    lost = known(battle, BLUE, "a")
    assert (lost.seen, lost.at, lost.last_seen) == (False, [0, 0], 2)


@both_games
def test_b16_an_enemy_that_was_never_seen_is_taken_to_be_in_its_zone(game):
    edge = known(start(game, {"a": 0}, {"b": 7}), RED, "b")
    zoned = known(start(game, {"a": 0}, {"b": 7}, blue_keys={"zone": {"columns": [5, 6]}}), RED, "b")
    assert (edge.last_seen, edge.at) == (None, edge.guess)
    assert edge.at[0] >= 12
    assert zoned.at[0] in (5, 6)


@both_games
def test_b16_a_views_scenario_does_not_say_where_the_enemy_starts(game):
    sides = start(game, {"a": 0}, {"b": 7}).view(RED).to_dict()["scenario"]["sides"]
    assert ["at" in side["units"][0] for side in sides] == [True, False]


@both_games
def test_b16_of_an_unseen_enemy_a_side_knows_how_and_when_it_last_saw_it(game):
    battle = start(game, {"a": 0}, {"b": 2})
    move(battle, "b", 6)
    position = battle.to_dict()
    position["units"][1] |= {"wounds": 7} if game == "galactic" else {"ap": {"hull": 7}, "facing": "NE"}
    lost = known(Battle.from_dict(position), RED, "b")
    assert (lost.at, lost.last_seen, lost.health) == ([3, 0], 1, lost.full_health)
    assert getattr(lost, "facing", "W") == "W"
    assert 3 < lost.guess[0] <= 3 + 4, "out of sight, and within a move"


@both_games
def test_b16_a_guess_is_dropped_once_the_side_sees_that_it_is_wrong(game):
    battle = start(game, {"a": 7}, {"b": 0})
    for column in (11, 15):
        move(battle, "a", column)
        assert tuple(known(battle, RED, "b").guess) not in battle.in_sight(RED)


def test_b16_both_sides_know_the_order_of_initiative_and_who_has_been_destroyed():
    frail = {"at": [9, 0], "ap": {"hull": 1}}, {}
    battle = start("mech", {"a": 0}, {"b": frail, "c": 12}, marks={9: "L"})
    while battle.round == 1:
        idle(battle)
    assert [event.unit for event in told(battle, RED, "initiative")] == ["a", "b", "c", "a", "c"]
    assert [event.unit for event in told(battle, RED, "destroyed")] == ["b"]
    assert not told(battle, RED, "damage")
    wreck, view = known(battle, RED, "b"), battle.view(RED)
    assert (wreck.alive, wreck.seen, view.score, known(battle, RED, "c").order) == (False, False, (10, 0), 1)
    assert wreck.at != [9, 0]


@both_games
def test_b16_both_sides_know_the_score_but_not_who_stands_on_an_objective(game):
    battle = start(game, {"a": 0}, {"b": 8}, objectives=[{"at": [8, 0], "points": 5}])
    while battle.round == 1:
        idle(battle)
    assert battle.view(RED).score == battle.score != (0, 0)
    assert told(battle, RED, "objective")
    assert battle.observe()["battle"][battle.ruleset.features["battle"].index("objective_lead")] == 0


@both_games
def test_b16_a_move_that_meets_an_unseen_enemy_stops_at_the_last_hex_where_it_may_stand(game):
    battle = start(game, {"a": 0}, {"b": 3}, marks={3: "h"})
    events, stop = move(battle, "a", 4), 2 if game == "mech" else 1  # G4: not beside an enemy
    assert drills.named(events, "moved")[0].path == tuple((column, 0) for column in range(stop + 1))
    assert [(event.unit, event.by) for event in drills.named(events, "blocked")] == [("a", "b")]
    assert drills.model(battle, "a").at == [stop, 0]
    assert known(battle, RED, "b").seen


def test_b16_it_never_stops_on_a_friend_and_so_may_not_move_at_all():
    battle = start("galactic", {"a": 0, "friend": 1}, {"b": 3}, marks={3: "h"})
    assert not drills.named(move(battle, "a", 4), "moved")
    assert drills.model(battle, "a").at == [0, 0]
    assert not battle.to_position()["decision"]["moved"]


def test_b16_a_move_that_would_end_beside_an_unseen_enemy_stops_short():
    battle = start("galactic", {"a": 0}, {"b": 5})
    move(battle, "a", 4)
    assert drills.model(battle, "a").at == [3, 0]


@pytest.mark.parametrize(("to", "stop", "seen"), [(5, 5, False), (3, 2, True)])
def test_b16_jets_fly_over_an_unseen_enemy_but_cannot_land_on_it(to, stop, seen):
    battle = start("mech", {"a": ({"at": [0, 0]}, {"mode": "jets", "move": 5})}, {"b": 3}, marks={3: "h"})
    move(battle, "a", to)
    assert (drills.model(battle, "a").at, known(battle, RED, "b").seen) == ([stop, 0], seen)


def test_b16_a_charge_that_meets_an_unseen_enemy_stops_and_strikes_no_blow():
    battle = start("galactic", {"a": 0}, {"b": 6, "lurker": 3}, marks={3: "h"}, sight=6)
    assert until(battle, "a", "melee")
    assert drills.targets(battle) == {"b"}
    events = battle.apply(Melee("a", "b"), dice=[4])
    assert [event.event for event in events][:3] == ["charge", "moved", "blocked"]
    assert drills.model(battle, "a").at == [1, 0]


def test_b16_a_launch_gives_away_the_launcher_and_its_missile():
    design = tabletop.ship({"gun": tabletop.launcher()}, sight=8)
    table = tabletop.scenario_of(a=tabletop.red(design), b=tabletop.blue(at=(7, 2))).vary({"fog.sight": 2})
    fire(battle := Battle(table, 0), "a", "b")
    assert [unit.seen for unit in battle.view(BLUE).units] == [True] * 3
    assert told(battle, BLUE, "launched")


@both_games
def test_b16_a_side_is_told_only_the_part_of_a_move_that_it_sees(game):
    battle = start(game, {"a": ({"at": [4, 0]}, {})}, {"b": ({"at": [0, 2]}, {"move": 9})}, height=3, sight=2)
    [whole] = drills.named(move(battle, "b", 9, 2), "moved")
    [seen] = told(battle, RED, "moved")
    assert seen.path == tuple(at for at in whole.path if distance(at, (4, 0)) <= 2) != ()
    assert told(battle, BLUE, "moved") == [whole]
    assert (known(battle, RED, "b").seen, known(battle, RED, "b").at) == (False, list(seen.path[-1]))


@both_games
def test_b16_a_side_is_told_nothing_of_what_an_unseen_enemy_does(game):
    battle = start(game, {"a": 0}, {"b": 12})
    move(battle, "b", 10)
    events = [event.event for event in battle.told(RED) if "b" in vars(event).values()]
    assert events == ["initiative"] * (game == "mech")
    assert battle.view(RED).events == battle.told(RED)


@both_games
def test_b16_a_finished_battle_hides_nothing(game):
    battle = start(game, {"a": 0}, {"b": 12})
    move(battle, "b", 10)
    while not battle.over:
        idle(battle)
    view = battle.view(RED)
    assert (view.to_dict(), view.events, view.viewer) == (battle.to_dict(), battle.events, None)
    assert not told(battle, RED, "moved"), "what it was told stays as it was"


@both_games
@pytest.mark.parametrize(("column", "seen"), [(2, True), (9, False)])
def test_b16_a_reinforcement_is_announced_only_in_sight(game, column, seen):
    battle = start(game, {"a": 0}, {"b": 15, "late": ({"at": [column, 0], "arrives": 2}, {})})
    while battle.round == 1:
        idle(battle)
    late = known(battle, RED, "late")
    assert (late.alive, late.seen, late.at, bool(told(battle, RED, "arrived"))) == (
        True,
        seen,
        [column, 0],
        seen,
    )


@both_games
def test_b16_a_unit_that_is_placed_on_an_unseen_enemy_finds_it(game):
    zone = {"zone": {"columns": [0, 8]}, "deploy": "player"}
    battle = start(game, {"a": ({}, {})}, {"b": 8}, marks={8: "h"}, red_keys=zone)
    assert drills.named(battle.apply(Deployment("a", (8, 0))), "blocked")
    assert (drills.model(battle, "a").at, known(battle, RED, "b").seen) == ([4, 0], True)


@both_games
def test_while_the_other_side_decides_a_view_waits(game):
    view = start(game, {"a": 0}, {"b": 12}).view(BLUE)
    for each in (view, Battle.from_dict(json.loads(json.dumps(view.to_dict())))):
        assert (each.viewer, each.waiting, each.over) == (BLUE, True, False)
        assert (each.decision, each.legal_actions()) == (None, [])
        assert columns(each, "units")[1]["unseen"] == 1
    with pytest.raises(IllegalActionError, match="the other side is to decide"):
        view.apply(0)
    with pytest.raises(InputError, match="the other side's view"):
        view.view(RED)


@both_games
def test_a_view_can_be_played_on_with_the_enemy_where_it_is_guessed(game):
    view = start(game, {"a": 0}, {"b": 7}).view()
    guess = drills.model(view, "b").guess
    idle(view)
    assert (view.viewer, drills.model(view, "b").at) == (None, guess)
    assert view.scenario.sides[BLUE].units[0].at is None


@both_games
def test_a_units_own_eyes_show_only_what_it_sees_or_may_shoot_at(game):
    battle = start(game, {"a": 0, "spotter": 10}, {"b": 3, "c": 12, "d": 13})
    assert until(battle, "a", "targeting")
    own = battle.view(eyes="a")
    assert [unit.seen for unit in own.units[2:]] == [True, True, False]
    assert own.legal_actions() == battle.legal_actions()
    assert drills.model(own, "d").last_seen is None
    assert battle.in_sight(RED, "a") == {(column, 0) for column in range(4)}
    with pytest.raises(InputError, match="eyes"):
        battle.view(RED, eyes="b")


@both_games
def test_columns_say_what_is_unseen_how_stale_and_what_a_move_reveals_or_hides(game):
    battle = start(game, {"a": 0}, {"b": ({}, {})}, marks={4: "h"}, blue_keys={"zone": {"columns": [7, 7]}})
    assert until(battle, "a", "movement")
    row = dict(zip(battle.ruleset.features["battle"], battle.observe()["battle"], strict=True))
    assert (row["enemy_unseen"], row["no_contact"]) == (1, 1)
    assert [(unit["unseen"], unit["stale"]) for unit in columns(battle, "units")] == [
        (0, 0),
        (1, pytest.approx(0.1)),
    ]
    options = {action.to[0]: drills.features(battle, action) for action in battle.legal_actions()}
    assert [options[column]["reveals"] for column in range(5)] == [0, 0, 0, 0, 0.25]
    assert [options[column]["hidden"] for column in range(5)] == [0.5] * 5
    assert [options[column]["best_damage"] > 0 for column in range(5)] == [False] * 4 + [True]


@both_games
def test_what_each_side_was_told_lasts_through_clones_and_pickles(game):
    battle = start(game, {"a": 0}, {"b": 12})
    move(battle, "b", 10)
    since, twin = len(battle.events), battle.clone(1)
    move(twin, "a", 2)
    for copy in (twin, pickle.loads(pickle.dumps(twin))):
        assert copy.told(RED) == battle.told(RED) + twin.told(RED, since)
        assert [event.unit for event in told(copy, RED, "moved")] == ["a"]


@both_games
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"known": [{"name": "b", "at": [99, 0]}]}, "off the map"),
        ({"known": [{"name": "b", "at": [9, 0], "last_seen": 5}]}, "last_seen"),
        ({"known": [{"name": "b"}]}, "is required"),
        ({"known": [{"name": "b", "at": [9, 0]}] * 2}, "listed twice"),
        ({"waiting": True}, "only for a `view`"),
        ({"view": 0}, "not for a `view`"),
    ],
)
def test_a_position_with_faulty_knowledge_is_refused(game, change, fault):
    with pytest.raises(InputError, match=fault):
        Battle.from_dict(start(game, {"a": 0}, {"b": 12}).to_dict() | change)


@both_games
def test_a_position_written_by_hand_needs_no_key_of_fog(game):
    units = [{"name": "a", "at": [0, 0]}, {"name": "b", "at": [2, 0]}, {"name": "c", "at": [6, 0]}]
    played = scenario(game, {"a": 0}, {"b": 11, "c": 12})
    battle = Battle.from_position({"scenario": played, "units": units})
    assert [unit.seen for unit in battle.view(RED).units] == [True, True, False]
    with pytest.raises(InputError, match="only for a scenario with `fog`"):
        Battle.from_position({"scenario": played.vary({"fog": None}), "units": units, "known": []})


def test_an_enemy_last_seen_in_flight_over_a_chasm_goes_round_in_a_position():
    flier = {"at": [2, 0]}, {"mode": "jets", "move": 5}
    terrain = tabletop.TERRAIN | {"gulf": {"symbol": "g", "impassable": True}}
    battle = start("mech", {"a": 0}, {"b": flier}, marks={3: "g"}, terrain=terrain)
    until(battle, "b", "movement")
    battle.apply(Movement("b", (6, 0)))
    [known] = (unit for unit in battle.view(RED).to_dict()["units"] if unit["name"] == "b")
    assert (list(known["at"]), known["guess"][0] > 3) == ([3, 0], True)
    for each in (battle, battle.view(RED)):
        assert Battle.from_dict(each.to_dict()).to_dict() == each.to_dict()


@both_games
def test_the_tactician_searches_out_an_enemy_that_hides(game):
    battle = start(game, {"a": 0}, {"b": 14}, marks={14: "h"}, rounds=12)
    while not battle.over and not any(event.event == "attack" for event in battle.events):
        battle.apply(
            Tactic("tactician").act(battle) if battle.decision.side == RED else battle.legal_actions()[0]
        )
    assert not battle.over
