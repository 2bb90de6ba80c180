"""Each cell of the bots' card is the score of the match that its row and column name."""

import pytest

from benchmarks import bots
from hexwar_agents import match
from hexwar_env import load_family


def table(part, *chosen):
    headings, *rows = part(bots.Effort(10, ["duel"], chosen, seed=3, cores=1))
    return [dict(zip(headings, row, strict=True)) for row in rows]


def score(bot, opponent):
    return f"{match(bot, opponent, 'duel', 10, 3).interval}"


@pytest.mark.parametrize(("part", "bot"), [(bots.card, "easy"), (bots.search, "search@8")])
def test_bots_meet_the_tactician(part, bot):
    assert table(part, bot) == [{"Scenario": "duel", "Games": 10, bot: score(bot, "tactician")}]


def test_a_bot_meets_each_other_tactic():
    scores = {other: score("easy", other) for other in ("random", "rusher", "sniper", "defender")}
    assert table(bots.tactics, "easy") == [{"Bot": "easy", "Scenario": "duel"} | scores]


def test_each_level_meets_the_one_below():
    assert table(bots.ladder, "random", "easy", "normal") == [
        {"Bot": "easy", "Against": "random", "duel": score("easy", "random")},
        {"Bot": "normal", "Against": "easy", "duel": score("normal", "easy")},
    ]


def test_another_opponent_takes_the_tacticians_place():
    _, row = bots.card(bots.Effort(10, ["duel"], ["easy"], seed=3, cores=1, opponent="rusher"))
    assert row[-1] == score("easy", "rusher")


def test_each_kind_of_map_and_mission_is_played_alone():
    rows = {row["Kind"]: row for row in table(bots.kinds, "easy")}
    mazes = load_family("any-galactic").vary({"maps": {"maze": 1}})
    assert len(rows) == 8 + 6
    assert rows["maze"]["galactic"] == f"{match('easy', 'tactician', mazes, 10, 3).interval}"


def test_the_veterans_critic_is_right_more_often_than_not():
    _, *rows = bots.critic(bots.Effort(400, ["duel"], (), seed=3, cores=1))
    assert float(rows[0][3]) < 0.25 < 0.75 < float(rows[-1][3])


def test_search_takes_one_kind_of_decision_at_a_time():
    rows = {row["Searched"]: row["Score"] for row in table(bots.blind_spots, "rusher")}
    assert list(rows) == ["none", "allocation", "movement", "facing", "targeting"]
    assert rows["none"] == score("rusher", "tactician")
    assert len(set(rows.values())) > 1


def test_large_scenarios_get_a_tenth_of_the_games():
    effort = bots.Effort(None, (), (), 0, None)
    assert [effort.games_in(name, 2000) for name in ("duel", "any-mech", "legion")] == [2000, 2000, 200]


def test_the_longest_decision_is_no_shorter_than_the_mean():
    mean, longest = (float(word.strip("()")) for word in table(bots.times, "search@8")[0]["search@8"].split())
    assert 0 <= mean <= longest
