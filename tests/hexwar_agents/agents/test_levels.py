import json

import numpy as np
import pytest

from hexwar_agents import Fallible, load_agent, match
from hexwar_env import Battle, InputError, Tactic


@pytest.mark.parametrize("scenario", ["duel", "patrol"])
@pytest.mark.parametrize(
    ("stronger", "weaker", "games"), [("easy", "random", 64), ("normal", "easy", 256), ("hard", "normal", 64)]
)
def test_each_level_beats_the_one_below(stronger, weaker, games, scenario):
    assert match(stronger, weaker, scenario, games, cores=1).better == stronger


@pytest.mark.parametrize("scenario", ["skirmish", "assault"])
@pytest.mark.parametrize("slips", [0, 0.3, 1])
def test_slips_are_as_common_as_asked_and_are_active_options_from_the_better_half(scenario, slips):
    battle, fallible, slipped = Battle(scenario, seed=1), Fallible("tactician", slips), []
    while not battle.over:
        scores, action = Tactic().scores(battle), fallible.act(battle)
        if action != (best := Tactic().act(battle)):
            assert action != battle.legal_actions()[0]
            assert sum(score > scores[action] for score in scores.values()) < len(scores) / 2
        if len(scores) > 4:
            slipped.append(action != best)
        battle.apply(action)
    assert np.mean(slipped) == pytest.approx(slips, abs=0.13 if 0 < slips < 1 else 0)


@pytest.mark.parametrize("slips", [-0.1, 1.5, float("nan"), "often", True])
def test_a_chance_of_slips_that_is_none_is_refused(slips):
    with pytest.raises(InputError, match="from 0 to 1"):
        Fallible("tactician", slips)


def test_every_listed_bot_loads_under_its_name(capsys, tmp_path, monkeypatch):
    from hexwar_cli.listing import listing

    monkeypatch.chdir(tmp_path)
    listing("bots", as_json=True)
    names = [bot["name"] for bot in json.loads(capsys.readouterr().out)["bots"]]
    assert names == ["easy", "normal", "veteran", "hard", "champion"]
    assert [load_agent(name.upper()).name for name in names] == names


@pytest.mark.parametrize("scenario", ["duel", "patrol"])
def test_the_veteran_beats_the_tactician_and_the_champion_plays_either_game(scenario):
    assert match("veteran", "tactician", scenario, 200, cores=1).better == "veteran"
    battle = Battle(scenario, seed=0)
    assert load_agent("champion").act(battle) in battle.legal_actions()


@pytest.mark.parametrize("base", ["sniper", "veteran"])
def test_a_level_takes_any_agent_that_scores_options(base):
    easy = load_agent(f" Easy : {base}")
    assert (easy.base.name, easy.slips) == (base, load_agent("easy").slips)
    assert match(base, easy, "skirmish", 64, cores=1).better == base
    assert load_agent(f"hard:{base}").simulations == 32


def test_a_choice_says_whether_it_was_a_slip():
    battle, easy, slips = Battle("skirmish", seed=1), load_agent("easy"), []
    while not battle.over:
        action, scores, slipped = easy.consider(battle)
        assert slipped == (action != Tactic().act(battle))
        assert scores == Tactic().scores(battle)
        slips.append(slipped)
        battle.apply(action)
    assert 0.2 < np.mean(slips) < 0.8
