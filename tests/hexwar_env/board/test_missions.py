import pytest

from hexwar_env import Battle, InputError
from hexwar_env.core.actions import Deployment
from hexwar_env.runtime.tables import tables_for
from tests.sorties import Sortie, both_games, mission, unit

DEPOT = {"name": "depot", "at": [2, 2], "radius": 1, "points": 5}
GATE = {"name": "gate", "at": [3, 2], "side": "red", "points": 40}
FAR = unit("far", [8, 0])
SCORINGS = {"mech": 1, "galactic": 2}


def side(*units, **keys):
    return {"units": list(units), **keys}


@both_games
@pytest.mark.parametrize(("owner", "scores"), [("red", True), ("blue", False), (None, True)])
def test_b11_only_its_side_earns_an_owned_objective(game, owner, scores):
    sortie = Sortie(game, [unit("a", [2, 2])], [FAR], objectives=[DEPOT | {"side": owner}]).until()
    assert sortie.battle.score == (4 * 5 * SCORINGS[game] * scores, 0)


@both_games
def test_b11_the_other_side_denies_it_by_matching_its_points(game):
    sortie = Sortie(game, [unit("a", [1, 2])], [unit("b", [3, 2])], objectives=[DEPOT | {"side": "red"}])
    assert sortie.until().battle.score == (0, 0)


@both_games
def test_b12_a_unit_that_ends_a_move_in_its_exit_leaves_and_earns_its_points(game):
    sortie = Sortie(game, [unit("a", [0, 2]), unit("stays", [0, 0])], [FAR], exits=[GATE]).move("a", [3, 2])
    assert (sortie["a"].alive, sortie["a"].away, sortie["a"].health) == (False, "left", 4)
    assert sortie.log("exited", "unit", "exit", "points") == [("a", "gate", 40)]
    assert (sortie.battle.score, sortie.battle.over) == ((40, 0), False)
    assert sortie.move("stays", [1, 1]).move("stays", [3, 2]).battle.score == (80, 0)


@both_games
def test_b12_passing_through_or_staying_in_an_exit_is_not_leaving(game):
    red = [unit("a", [1, 2]), unit("b", [3, 4])]
    sortie = Sortie(game, red, [FAR], exits=[GATE, GATE | {"name": "hatch", "at": [3, 4]}]).move("a", [4, 2])
    assert sortie.until().log("exited") == []


@both_games
@pytest.mark.parametrize(
    ("allowed", "leaves"), [("a", True), ("walker", True), ("b", False), ("porter", False)]
)
def test_b12_units_limits_who_leaves_by_name_or_type(game, allowed, leaves):
    red = [unit("a", [0, 2]), unit("b", [0, 0], type="porter")]
    sortie = Sortie(game, red, [FAR], exits=[GATE | {"units": [allowed]}]).move("a", [3, 2])
    assert sortie["a"].alive != leaves


@both_games
def test_b12_the_enemy_cannot_leave_by_it(game):
    assert Sortie(game, [unit("a", [0, 0])], [unit("b", [5, 2])], exits=[GATE]).move("b", [3, 2])["b"].alive


@both_games
def test_b12_a_unit_that_has_left_counts_with_its_health_when_the_table_is_empty(game):
    hurt = {"mech": {"ap": {"hull": 3}}, "galactic": {"wounds": 3}}[game]
    sortie = Sortie(game, [unit("a", [0, 2])], [FAR | hurt], exits=[GATE | {"points": 0}]).move("a", [3, 2])
    assert (sortie.result, sortie.battle.score) == ((0, "left_table", 1), (0, 0))


@both_games
def test_b12_once_a_unit_has_left_losing_the_rest_is_decided_as_at_the_round_limit(game):
    red, blue = [unit("a", [0, 2]), unit("b", [6, 0])], [FAR]
    for victory, result in ((None, (0, "left_table")), ("survive", (1, "survive"))):
        sortie = Sortie(game, red, side(*blue, victory=victory), exits=[GATE])
        assert sortie.move("a", [3, 2]).destroy("b", by="far").result[:2] == result


@both_games
def test_b13_destroy_wins_at_once_when_all_those_named_are_destroyed(game):
    blue = [unit("chief", [3, 2]), unit("aide", [2, 0]), FAR]
    sortie = Sortie(game, side(unit("a", [0, 2]), victory={"destroy": ["chief", "aide"]}), blue)
    assert not sortie.destroy("chief", by="a").battle.over
    assert sortie.destroy("aide", by="a").result[:2] == (0, "destroy")
    assert str(sortie.battle.events[-1]) == "red wins by destroying its targets; the score is 20 to 0."


@both_games
def test_b13_a_unit_that_has_left_is_not_destroyed(game):
    blue = side(FAR, victory={"destroy": "a"})
    sortie = Sortie(game, [unit("a", [0, 2]), unit("b", [0, 0])], blue, exits=[GATE]).move("a", [3, 2])
    assert sortie.until().result == (0, "round_limit", 4)


@both_games
def test_b13_exit_wins_with_so_many_units_out(game):
    red = side(unit("a", [0, 2]), unit("b", [1, 2]), unit("c", [0, 0]), victory=[{"exit": 2}])
    sortie = Sortie(game, red, [FAR], exits=[GATE]).move("a", [3, 2])
    assert not sortie.battle.over
    assert sortie.move("b", [3, 2]).result[:2] == (0, "exit")


@both_games
def test_b13_hold_wins_after_so_many_rounds_running(game):
    red = side(unit("a", [2, 2]), victory=[{"hold": "depot", "rounds": 2}])
    keys = {"objectives": [DEPOT], "rounds": 9}
    assert Sortie(game, red, [FAR], **keys).until().result == (0, "hold", 2)
    broken = Sortie(game, red, [FAR], **keys).until(2).move("a", [0, 2]).until(4)
    assert not broken.battle.over
    assert broken.battle.to_position()["held"] == {"depot": [0, 0]}


@both_games
def test_b13_score_wins_on_reaching_it(game):
    red = side(unit("a", [2, 2]), victory=[{"score": 15 * SCORINGS[game]}])
    assert Sortie(game, red, [FAR], objectives=[DEPOT]).until().result == (0, "score", 3)


@both_games
def test_b13_survive_wins_at_the_round_limit_whatever_the_score(game):
    sortie = Sortie(game, [unit("a", [2, 2])], side(FAR, victory=[{"survive": True}]), objectives=[DEPOT])
    assert sortie.until().result == (1, "survive", 4)
    assert sortie.battle.to_dict()["progress"] == [[], [[4, 4]]]


@both_games
def test_b13_the_last_scoring_comes_before_the_round_limit(game):
    red = side(unit("a", [2, 2]), victory={"hold": "depot", "rounds": 4})
    assert Sortie(game, red, side(FAR, victory="survive"), objectives=[DEPOT]).until().result == (
        0,
        "hold",
        4,
    )


@both_games
@pytest.mark.parametrize(("points", "winner"), [(4, 0), (5, None), (6, 1)])
def test_b13_if_both_sides_conditions_come_true_together_b8_decides(game, points, winner):
    red, blue = side(unit("a", [2, 2]), victory={"score": 1}), side(FAR, victory={"score": 1})
    objectives = [DEPOT, {"at": FAR["at"], "points": points}]
    assert Sortie(game, red, blue, objectives=objectives).until().result == (winner, "score", 1)


@both_games
def test_b13_b8_applies_when_no_condition_holds(game):
    red = side(unit("a", [6, 0]), victory={"score": 999})
    assert Sortie(game, red, [FAR]).destroy("far", by="a").result[:2] == (0, "wiped_out")
    assert Sortie(game, red, [FAR]).until().result == (None, "round_limit", 4)


@both_games
def test_b14_a_reinforcement_is_off_the_table_until_its_round_and_then_acts(game):
    sortie = Sortie(game, [unit("a", [0, 0]), unit("late", [4, 2], arrives=3)], [FAR]).until(2)
    assert (sortie["late"].alive, sortie["late"].away) == (False, "coming")
    assert sortie.until(3).log("arrived", "round", "unit", "at") == [(3, "late", (4, 2))]
    assert sortie.move("late", [5, 2]).battle.round == 3


@both_games
def test_b14_it_takes_the_nearest_free_hex_or_else_one_of_its_zone(game):
    red = side(
        unit("a", [4, 2]),
        unit("pair", [4, 2], arrives=2, count=2),
        unit("loose", arrives=2),
        zone={"columns": [7, 7], "rows": [3, 4]},
    )
    arrivals = dict(Sortie(game, red, [FAR]).until(2).log("arrived", "unit", "at"))
    assert (arrivals["pair-1"], arrivals["pair-2"]) == ((3, 1), (4, 1))
    assert arrivals["loose"] in {(7, 3), (7, 4)}


@both_games
def test_b14_a_side_with_units_to_come_has_not_lost(game):
    blue = [unit("b", [2, 2]), unit("late", [8, 4], arrives=3)]
    sortie = Sortie(game, [unit("a", [0, 2])], blue).destroy("b", by="a").until(3)
    assert sortie["late"].alive
    assert sortie.until().result == (0, "round_limit", 4)


@both_games
def test_b14_dice_bring_no_unit_on_where_it_is_sealed_in(game):
    rows = [".R.......", "RR.......", ".........", ".........", "........."]
    red = side(unit("a", [4, 4]), unit("late", arrives=2), zone={"columns": [0, 0], "rows": [0, 2]})
    sorties = [Sortie(game, red, [FAR], seed, rows=rows).until(2) for seed in range(6)]
    assert {tuple(sortie["late"].at) for sortie in sorties} == {(0, 2)}


@both_games
@pytest.mark.parametrize(
    ("zone", "hexes"),
    [
        ({"at": [4, 0], "radius": 1}, {(3, 0), (4, 0), (5, 0), (3, 1), (4, 1)}),
        ({"columns": [6, 7], "rows": [3, 4]}, {(6, 3), (7, 3), (6, 4), (7, 4)}),
    ],
)
def test_b15_a_zone_replaces_the_sides_edge(game, zone, hexes):
    scenario = mission(game, side(unit("a", count=3), zone=zone), [unit("b")])
    starts = [[tuple(each.at) for each in Battle(scenario, seed).units] for seed in range(8)]
    assert {at for start in starts for at in start[:3]} == hexes
    assert {start[3][0] for start in starts} <= {7, 8}


def test_b15_with_a_zone_a_unit_faces_the_centre_of_the_map():
    scenario = mission(
        "mech", side(unit("a"), zone={"columns": [7, 8]}), side(unit("b"), zone={"rows": [0, 0]})
    )
    assert [each.facing for each in Battle(scenario, 0).units] == ["W", "SE"]


@both_games
def test_b15_the_players_place_their_units_one_at_a_time_the_sides_alternating(game):
    red = side(unit("a", count=3), unit("fixed", [0, 0]), zone={"columns": [0, 0]}, deploy="player")
    blue = side(unit("b", count=1), zone={"columns": [8, 8]}, deploy="player")
    orders = set()
    for seed in range(12):
        battle, placed = Battle(mission(game, red, blue), seed), {"fixed": (0, 0)}
        while battle.kind == "deployment":
            free = {(8 * battle.decision.side, row) for row in range(5)} - set(placed.values())
            assert sorted(action.to for action in battle.legal_actions()) == sorted(free)
            placed[battle.decision.unit] = max(free)
            battle.apply(Deployment(battle.decision.unit, max(free)))
        assert {each.name: tuple(each.at) for each in battle.units if each.alive} == placed
        assert battle.round == 1
        orders.add(tuple(placed)[1:])
    assert orders == {("a-1", "b", "a-2", "a-3"), ("b", "a-1", "a-2", "a-3")}


@both_games
def test_b15_the_player_places_a_reinforcement_when_it_arrives(game):
    red = side(unit("a", [0, 0]), unit("late", arrives=2), zone={"rows": [4, 4]}, deploy="player")
    sortie = Sortie(game, red, [FAR]).until(2)
    assert (sortie.battle.phase, sortie.battle.decision) == ("deployment", (0, "late", "deployment"))
    sortie.battle.apply({"kind": "deployment", "unit": "late", "to": [6, 4]})
    assert sortie.move("late", [6, 2]).battle.round == 2


@both_games
def test_b15_only_scenarios_that_use_it_have_the_deployment_head(game):
    by_dice, by_player = (mission(game, side(unit("a"), deploy=who), [FAR]) for who in ("dice", "player"))
    assert "deployment" not in tables_for(by_dice).heads
    assert (
        list(tables_for(by_player).heads)[-1]
        == list(tables_for([by_dice, by_player]).heads)[-1]
        == "deployment"
    )


def test_a_mech_unit_starts_in_the_state_that_its_entry_gives():
    worn = unit("a", [0, 0], ap={"Hull": 3}, energy=2, ammo={"gun": 1})
    scenario = mission("mech", [worn], [FAR])
    for battle in (Battle(scenario, 0), Battle.from_position({"scenario": scenario})):
        first = battle.units[0]
        assert (first.health, first.full_health, first.energy, first.abilities["gun"]["ammo"]) == (3, 4, 2, 1)


def test_a_location_that_starts_at_0_ap_has_lost_its_abilities():
    lancer = {"type": "lancer", "at": [0, 0], "ap": {"left_arm": 0}}
    battle = Battle(mission("mech", [lancer], [FAR]), 0)
    arm = battle.scenario.units["lancer"].locations["left_arm"].abilities
    assert {name for name, use in battle.units[0].abilities.items() if use["lost"]} == set(arm)


def test_a_model_starts_with_the_wounds_that_its_entry_gives():
    scenario = mission("galactic", [unit("a", [0, 0], wounds=1)], [FAR])
    for battle in (Battle(scenario, 0), Battle.from_position({"scenario": scenario})):
        assert (battle.units[0].wounds, battle.units[0].full_health) == (1, 4)


@both_games
def test_a_position_written_by_hand_leaves_reinforcements_to_come_and_takes_up_a_hold(game):
    red = side(unit("a", [2, 2]), unit("late", [0, 0], arrives=4), victory={"hold": "depot", "rounds": 3})
    position = {"scenario": mission(game, red, [FAR], objectives=[DEPOT]), "round": 3}
    sortie = Sortie(game, red, [FAR], objectives=[DEPOT])
    sortie.battle = Battle.from_position(position | {"held": {"depot": [2 * SCORINGS[game], 0]}}, 0)
    assert sortie["late"].away == "coming"
    assert sortie.until().result == (0, "hold", 3)


@both_games
@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        (
            {"units": [{"name": "a", "away": "coming"}, {"name": "far"}]},
            "away: is `coming`, but the unit starts",
        ),
        ({"units": [{"name": "a"}, {"name": "far", "away": "left"}]}, "away: is `left`, but it has no exit"),
        ({"units": [{"name": "a", "away": "left", "alive": True}, {"name": "far"}]}, "must be false while"),
        ({"decision": {"kind": "deployment", "unit": "a"}}, "unit: is not one that its player places"),
        ({"held": {"depot": [1, 1]}}, "only one side can have earned it last"),
        ({"held": {"deport": [1, 0]}}, "did you mean 'depot'"),
        ({"reason": "exit"}, "reason: must be null until the battle is over"),
    ],
)
def test_a_position_that_the_mission_cannot_have_is_refused(game, keys, fault):
    scenario = mission(game, [unit("a", [0, 0])], [FAR], objectives=[DEPOT], exits=[GATE])
    with pytest.raises(InputError, match=fault):
        Battle.from_position({"scenario": scenario} | keys)
