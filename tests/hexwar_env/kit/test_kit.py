"""What the kit does for a game, and what it refuses of one."""

from itertools import product

import pytest

from tests.hexwar_env.kit.scrap import install_variant, printed_by

ROLLS = [(1, 1), (1, 6), (2, 6), (3, 4), (5, 3)]
MISSION = {
    "name": "dash",
    "ruleset": "sound",
    "rounds": 3,
    "map": {"rows": ["......"] * 3},
    "objectives": [{"name": "mound", "at": [3, 1], "points": 1, "side": "blue"}],
    "exits": [{"name": "gate", "at": [2, 0], "radius": 1, "side": "red", "points": 2}],
    "sides": [
        {
            "name": "red",
            "deploy": "player",
            "zone": {"columns": [0, 0]},
            "victory": [{"exit": 2}],
            "units": ["brute", "slinger"],
        },
        {
            "name": "blue",
            "victory": [{"hold": "mound", "rounds": 3}],
            "units": [{"type": "brute", "arrives": 2}],
        },
    ],
}
STANCE = [
    (
        "\nMOVE, STRIKE",
        'class Stance(kit.Choice):\n    kind, choices = "stance", ("wait", "hide", "shout")\nMOVE, STRIKE',
    ),
    ("kit.Movement, Strike", "kit.Movement, Stance"),
    (
        "    else:\n        for number",
        "    else:\n        for n in 2, 1, 2:\n            kit.offer(game, n)\n        for number",
    ),
    ("if kit.sees(game, unit, game.units[number]):", "if False:"),
    ("    elif option > 0:", "    elif option > 9:"),
    ("STRIKE and option > 0:", "STRIKE and option > 9:"),
]
# By name: what the error must say, and the edit.
MISTAKES = {
    "stuck": (
        "go round for ever",
        ("def proceed(game):\n", "def proceed(game):\n    game.work.idle += 10**5\n    return\n"),
    ),
    "headless": ("a place in the game's `actions`", ("kit.ask(game, MOVE,", "kit.ask(game, 5,")),
    "traitor": ("a unit of the side that it asks", ("MOVE, unit.side,", "MOVE, 1 - unit.side,")),
    "lavish": (
        "does not have",
        ("kit.offer_moves(game, unit, kit.design_of(game, unit).move)", "kit.offer(game, 999)"),
    ),
    "lost": ("off the map, impassable or taken", ("kit.destination(game, option))\n", "0)\n")),
    "plain": ("`proceed` must be a function with the @kernel", ("@kit.kernel\ndef proceed", "def proceed")),
    "nameless": ("needs `example`", ('name, example = "scrap", "yard"', 'name = "scrap"')),
    "kindless": ("with a `kind`", ('kind = "strike"', "pass")),
    "borrowing": ("choose another `kind`", ('kind = "strike"', 'kind = "melee"')),
    "clashing": (
        "already has a field 'attacked'",
        ("    acted: bool\n", "    acted: bool\n    attacked: bool\n"),
    ),
    "rootless": ("must extend hexwar_env.kit.State", ("State(kit.State)", "State(kit.Unit)")),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = install_variant(tmp_path_factory.mktemp("site"), "sound")
    for name, (_, edit) in MISTAKES.items():
        install_variant(folder, name, edit)
    return install_variant(folder, "posing", *STANCE)


def test_chances_are_exact(site):
    tests = [(dice, sides, needed) for dice, sides in ROLLS for needed in range(-2, dice * sides + 3)]
    asked = [*tests, (20, 100, 1011), (20, 100, 1010)]
    code = f"from hexwar_env import kit\nprint(json.dumps([kit.chance(kit.odds(*t, 1)) for t in {asked}]))"
    *chances, above, from_the_middle = printed_by(site, code)
    for (dice, sides, needed), chance in zip(tests, chances, strict=True):
        rolls = list(product(range(1, sides + 1), repeat=dice))
        assert chance == pytest.approx(sum(sum(roll) >= needed for roll in rolls) / len(rolls))
    assert above + from_the_middle == pytest.approx(1)


def test_missions_need_no_code(site):
    code = f"""
from hexwar_env import Battle, Scenario
from hexwar_env.conformance.checks import check_bounds, check_fairness, check_positions
from hexwar_env.conformance.playing import random_play
scenario, seen = Scenario.from_dict({MISSION}), set()
for check in check_bounds, check_fairness, check_positions:
    check(scenario, 0, 12)
for seed in range(6):
    battle = Battle(scenario, seed)
    seen |= {{action.kind for action in random_play(battle, seed)}}
    seen |= {{battle.reason, *(event.event for event in battle.events)}}
print(json.dumps(list(seen)))
"""
    assert {"deployment", "arrived", "exited", "exit"} <= set(printed_by(site, code))


def test_choices_are_listed_in_order_and_once(site):
    code = """
from hexwar_env import Battle
battle = Battle("posing", 0)
battle.apply(0)
print(json.dumps([[action.choice for action in battle.legal_actions()], battle.legal_actions()[1].to_dict()]))
"""
    words, action = printed_by(site, code)
    assert (words, list(action)) == (["wait", "hide", "shout"], ["kind", "unit", "choice"])


def test_an_authors_mistake_is_told_in_words(site):
    code = f"""
from hexwar_env import Battle
told = {{}}
for name in {list(MISTAKES)}:
    try:
        Battle(name, 0).apply(0)
    except ValueError as error:
        told[name] = str(error)
print(json.dumps(told))
"""
    told = printed_by(site, code)
    assert {
        name: told.get(name) for name, (words, _) in MISTAKES.items() if words not in told.get(name, "")
    } == {}


def test_what_a_new_game_lacks_is_refused(site):
    code = """
from hexwar_agents import load_agent
from hexwar_env import Battle, Family, load_scenario
from hexwar_env.errors import InputError
position = Battle("sound", 0).to_dict()
told = []
for attempt in (
    lambda: load_scenario("sound", ["sides.0.units.0={type: brute, wounds: 1}"]),
    lambda: Family.from_dict({"name": "any", "ruleset": "sound"}),
    lambda: load_agent("veteran", "sound"),
    lambda: Battle.from_dict(position | {"decision": {"side": 0, "kind": "strike"}}),
):
    try:
        told.append(repr(attempt()))
    except InputError as error:
        told.append(str(error))
print(json.dumps(told))
"""
    expected = ["wounds", "has no families", "no veteran", "decision.unit: is required"]
    for told, words in zip(printed_by(site, code), expected, strict=True):
        assert words in told
