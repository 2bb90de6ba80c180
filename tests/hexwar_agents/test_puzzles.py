"""Battles that any person solves at a glance. Each stands for a kind of mistake: never tune on them."""

import re
from pathlib import Path

import pytest

from hexwar_agents import load_agent
from hexwar_env import Battle

PUZZLES = sorted(Path(__file__).with_name("puzzles").glob("*.yaml"))


def solves(agent, puzzle, seed):
    """The bot plays red, and blue always takes option 0. The file's head says what red must do."""
    battle, task = Battle(puzzle, seed), re.search(r"Red must: (?:win|score (\d+))", puzzle.read_text())
    while not battle.over:
        battle.apply(battle.legal_actions()[0] if battle.decision.side else agent.act(battle))
    return battle.score[0] >= int(task[1]) if task[1] else battle.winner == 0


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("bot", ["tactician", "hard"])
def test_a_bot_solves_the_puzzle_in_nine_games_of_ten(bot, puzzle):
    assert sum(solves(load_agent(bot), puzzle, seed) for seed in range(10)) >= 9
