import pytest

from hexwar_env import render
from tests.hexwar_env.render.test_picture import words

MISSION = """\
ford, round 3 of 9: first shooting
     .   *   .   .
   .   w   .   L   >
A1↗  .   .   .   .
. open   w woods (cost 2, cover 2)   L lava (damage 2)
* mill at [2, 0] (10 points, only for north)   > gap at [4, 1] (exit for south)
A north: 10 points, 1 of 1 left
  to win: hold mill for 3 rounds running (2 of 3)
  A1  anvil  health 6/8  energy 3/10  shield 2  at [0, 2]  facing NE
B south: 0 points, 0 of 2 in play
  to win: destroy anvil (0 of 1)
  to win: get 2 units out by gap (1 of 2)
  B1  hammer  has left
  B2  tongs   yet to come"""

FOG = """\
ford, round 3 of 9, as north sees it: first shooting
     .   *  ░.░░░.░░
   .   w   .  ░L░░░.░░
A1↗  .   .   .  B1?░
. open   w woods (cost 2, cover 2)   L lava (damage 2)   * objective   ░ out of sight
? last seen here
A north: 10 points, 1 of 1 left
  A1  anvil  health 6/8  energy 3/10  shield 2  at [0, 2]  facing NE
B south: 0 points, 2 of 2 left
  B1  hammer  last seen in round 2  health 6/8  at [4, 2]
  B2  tongs   not seen yet"""


@pytest.fixture
def mission(position):
    scenario, (_, hammer, tongs) = position["scenario"], position["units"]
    scenario["objectives"][0] |= {"name": "mill", "side": "north"}
    scenario["exits"] = [{"name": "gap", "at": [4, 1], "side": "south"}]
    scenario["sides"][0] |= {"victory": [{"hold": "mill", "rounds": 3}], "zone": {"columns": [0, 1]}}
    scenario["sides"][1] |= {"victory": [{"destroy": ["anvil"]}, {"exit": 2}]}
    hammer |= {"alive": False, "away": "left"}
    tongs |= {"away": "coming"}
    return position | {"progress": [[[2, 3]], [[0, 1], [1, 2]]]}


@pytest.fixture
def view(position):
    position["scenario"]["fog"], (_, hammer, tongs) = {"sight": 3}, position["units"]
    hammer |= {"seen": False, "last_seen": 2}
    tongs |= {"alive": True, "seen": False, "last_seen": None}
    return position | {"view": 0, "in_sight": ["#..##", "...##", "....#"]}


def test_a_mission_as_text(mission):
    assert render.ansi(mission, colour=False) == MISSION


def test_a_mission_as_a_picture(mission):
    shown = set(words(render.svg(mission)))
    assert {
        "mill",
        "gap",
        "destroy anvil 0 of 1",
        "has left",
        "yet to come",
        "deployment zone north",
    } <= shown


@pytest.mark.parametrize(
    ("condition", "needs", "expected"),
    [
        ({"destroy": ["hammer", "tongs", "scout_car"]}, 4, "destroy hammer, tongs and every scout car"),
        ({"hold": "mill"}, 2, "hold mill for 2 turns running"),
        ({"score": 50}, 50, "score 50 points"),
        ({"survive": True}, 9, "hold out for 9 rounds"),
    ],
)
def test_each_condition_has_its_words(mission, condition, needs, expected):
    mission["scenario"]["sides"][0]["victory"], mission["progress"][0] = [condition], [[0, needs]]
    assert f"to win: {expected} (0 of {needs})" in render.ansi(mission, colour=False)


def test_a_view_as_text(view):
    assert render.ansi(view, colour=False) == FOG


def test_a_picture_of_a_view_draws_the_fog_and_no_guess(view):
    picture = render.svg(view)
    assert {"1?", "last seen in round 2", "not seen yet"} <= set(words(picture))
    assert picture != render.svg(view | {"in_sight": None})
    view["units"][2]["at"] = [3, 1]
    assert render.svg(view) == picture


def test_a_film_keeps_its_size_as_the_fog_lifts_and_the_mission_goes_on(mission):
    mission["scenario"]["fog"] = {"sight": 3}
    later = mission | {"progress": [[[3, 3]], [[1, 1], [2, 2]]], "view": 1, "in_sight": ["#####"] * 3}
    assert render.rgb_array(mission).shape == render.rgb_array(later).shape
