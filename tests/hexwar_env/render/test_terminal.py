import re

from hexwar_env import render

EXPECTED = """\
ford, round 3 of 9: first shooting
     .   *   .   ×
   .   w   .   L   .
A1↗  .   .   .   B1
. open   w woods (cost 2, cover 2)   L lava (damage 2)   * objective   × wreck
A north: 10 points, 1 of 1 left
  A1  anvil  health 6/8  energy 3/10  shield 2  at [0, 2]  facing NE
B south: 0 points, 1 of 2 left
  B1  hammer  health 6/8  at [4, 2]
  B2  tongs   destroyed"""


def test_plain_text_shows_map_legend_and_armies(position):
    assert render.ansi(position, colour=False) == EXPECTED


def test_colour_adds_nothing_but_colour(position):
    coloured = render.ansi(position)
    assert "\x1b[" in coloured
    stripped = re.sub(r"\x1b\[[\d;]*m", "", coloured)
    assert [line.rstrip() for line in stripped.splitlines()] == EXPECTED.splitlines()


def test_names_cannot_steer_the_terminal(position):
    position["units"][0]["name"] = position["scenario"]["sides"][0]["name"] = "\x1b[2J"
    assert "\x1b" not in render.ansi(position, colour=False)


def test_the_result_replaces_the_phase(position):
    assert render.ansi(position | {"over": True, "winner": 1}).startswith("ford, round 3 of 9: south wins")
    assert render.ansi(position | {"over": True}).startswith("ford, round 3 of 9: a draw")


def test_a_wide_map_takes_two_characters_a_hex(position):
    position["map"] = ["." * 40] * 3
    assert max(map(len, render.ansi(position, colour=False).splitlines()[1:4])) <= 81
