"""Each part's figures, against those that the public functions or the rules of chance give."""

import pytest

from benchmarks import strength
from hexwar_agents import balance, match
from hexwar_env import Battle, Tactic, load_scenario


def table(part, games, scenario="duel"):
    headings, *rows = part(strength.Effort(games, (scenario,), minutes=0.001, seed=3))
    return [dict(zip(headings, row, strict=True)) for row in rows]


def share(cell):
    return float(cell.removesuffix("%")) / 100


def test_each_tactic_gets_the_score_of_its_own_match(capsys):
    strength.main(["tactics"], ["duel"], games=20, seed=3)
    headings, _, cells = (line.split("|")[3:-1] for line in capsys.readouterr().out.strip().splitlines()[-3:])
    assert len(cells) == 5
    for opponent, cell in zip(headings, cells, strict=True):
        assert cell.strip() == f"{match('tactician', opponent.strip(), 'duel', 20, 3).interval}"


def test_deciding_at_random_costs_a_tactic_games():
    scores = {row["Made at random"]: row["Score"] for row in table(strength.decisions, 200, "skirmish")}
    assert min(scores["skirmish: movement"].low, scores["skirmish: allocation"].low) > 0.7


def test_the_seats_are_those_that_balance_reports():
    [row], result = table(strength.seats, 100), balance("duel", "tactician", 100, 3)
    assert (row["First side's score"], share(row["Drawn"])) == (result.interval, result.draws / 100)


def test_games_in_which_nobody_can_reach_anybody_are_all_dull():
    apart = load_scenario("duel").vary({"rounds": 1, "map.generate.radius": 28})
    [row] = table(strength.dull, 10, apart)
    assert (share(row["No attack"]), share(row["Either"])) == (1, 1)


def test_the_first_turn_is_scored_for_whoever_won_it():
    patrol, tactic, points = load_scenario("patrol"), Tactic("tactician"), 0
    for seed in strength.seeds_for("first turn", 3, patrol, 10).tolist():
        battle = Battle(patrol, seed)
        while not battle.over:
            battle.apply(tactic.act(battle))
        first = next(event.side for event in battle.events if event.event == "first_turn")
        points += 0.5 if battle.winner is None else battle.winner == first
    [row] = table(strength.first_turn, 10, "patrol")
    assert row["Score of the side that goes first"].value == pytest.approx(points / 10)
    assert table(strength.first_turn, 2, "duel") == []  # mechs have no turns by side


def test_an_ability_that_is_never_used_is_named():
    apart = load_scenario("duel").vary({"rounds": 1, "map.generate.radius": 28})
    assert "barrier" in table(strength.abilities, 2, apart)[0]["Never used"]
    assert "barrier" not in table(strength.abilities, 20)[0]["Never used"]


def test_the_intervals_cover_the_true_score():
    assert all(share(row["100 games"]) > 0.85 for row in table(strength.coverage, 100))


def test_the_sequential_test_finds_the_stronger_and_sooner_by_the_gap():
    equal, *_, clear, plain = table(strength.sequential, 8)
    assert share(equal["Called stronger"]) + share(equal["Called weaker"]) <= 0.25
    assert share(clear["Called stronger"]) == share(plain["Called stronger"]) == 1
    assert plain["Median games"] < clear["Median games"] < equal["Median games"]


def test_an_agent_is_seldom_called_different_from_itself():
    assert share(table(strength.itself, 8)[0]["Called different"]) <= 0.2


def test_known_ratings_are_recovered():
    for row in table(strength.ratings, 2):
        assert float(row["Mean estimate"]) == pytest.approx(row["True Elo"], abs=40)
