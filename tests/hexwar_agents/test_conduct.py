"""Faults that other projects' bots and benchmarks have had, and ours must not."""

import pytest

from hexwar_agents import load_agent, match
from hexwar_env import Battle
from hexwar_env.tactics.tactic_file import shipped_tactics
from tests.episodes import episode, make

GAMES = {"mech": "skirmish", "galactic": "patrol"}


@pytest.mark.parametrize("scenario", GAMES.values())
def test_the_moves_that_won_one_battle_do_not_win_others_unseen(scenario):
    """On fixed maps, a policy can win without looking at its observation."""
    env, tactician = make(scenario, opponent="rusher", side=0), load_agent("tactician")

    def outcome(seed, choose):
        return episode(env, seed, choose)[-1][4]["outcome"]

    def look(mask):
        moves.append(env.battle.encode(tactician.act(env.battle)))
        return moves[-1]

    def repeat(seed):
        blind = iter(moves)
        return outcome(seed, lambda mask: action if mask[action := next(blind, 0)] else mask.argmax())

    for won in range(99):
        moves = []
        if outcome(won, look) == 1:
            break
    assert repeat(won) == 1
    assert sum(repeat(seed) == 1 for seed in range(100, 130)) <= 3


@pytest.mark.parametrize(("ruleset", "scenario"), GAMES.items())
def test_the_veteran_beats_every_lesser_tactic_and_not_only_the_one_it_trained_on(ruleset, scenario):
    for tactic in set(shipped_tactics(ruleset)) - {"tactician", "tactician-v1"}:
        assert match("veteran", tactic, scenario, 200).score > 0.5, tactic


@pytest.mark.parametrize("scenario", ["legion", "front"])
def test_the_veteran_commands_far_more_units_than_it_trained_with(scenario):
    assert match("veteran", "random", scenario, 2).wins == 2


@pytest.mark.parametrize("scenario", GAMES.values())
@pytest.mark.parametrize("bot", ["tactician", "veteran"])
def test_a_bot_neither_stalls_nor_ignores_the_objectives_when_its_enemy_stands_still(bot, scenario):
    agent, held = load_agent(bot), 0
    for seed in range(5):
        battle = Battle(scenario, seed)
        while not battle.over:
            battle.apply(battle.legal_actions()[0] if battle.decision.side else agent.act(battle))
        assert battle.winner == 0
        held += any(event.event == "objective" for event in battle.events)
    assert held >= 3
