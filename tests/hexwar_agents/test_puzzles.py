"""Battles that any person solves at a glance. Each stands for a kind of mistake: never tune on them."""

import json
import re
from pathlib import Path

import pytest

from hexwar_agents import load_agent
from hexwar_env import Battle
from tests.geometry import distance

PUZZLES = sorted(Path(__file__).with_name("puzzles").rglob("*.yaml"))
ORDERS = [path for path in PUZZLES if path.stem.startswith(("go_to", "guard", "attack", "hold"))]


def is_done(task, battle):
    """`win`, `score N`, `destroy UNIT`, or `end UNIT within N of [COLUMN, ROW]`."""
    verb, *words = task.split(" ", 5)
    if verb in ("win", "score"):
        return battle.score[0] >= int(words[0]) if words else battle.winner == 0
    [unit] = [unit for unit in battle.to_dict()["units"] if unit["name"] == words[0]]
    if verb == "destroy":
        return not unit["alive"]
    return distance(unit["at"], json.loads(words[4])) <= int(words[2])


def solves(agent, puzzle, seed, only=""):
    """The bot plays red, and blue always takes option 0. The file's head says what red must do."""
    battle, tasks = Battle(puzzle, seed), re.search(r"Red must: (.*)", puzzle.read_text())[1].split("; ")
    while not battle.over:
        battle.apply(battle.legal_actions()[0] if battle.decision.side else agent.act(battle))
    return all(is_done(task, battle) for task in tasks if task.startswith(only))


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("bot", ["tactician", "hard"])
def test_a_bot_solves_the_puzzle_in_nine_games_of_ten(bot, puzzle):
    assert sum(solves(load_agent(bot), puzzle, seed) for seed in range(10)) >= 9


@pytest.mark.parametrize("puzzle", ORDERS, ids=lambda path: path.stem)
@pytest.mark.parametrize("bot", ["veteran", "search@8:veteran", "easy", "rusher", "sniper"])
def test_any_bot_goes_where_its_orders_say_and_still_fights(bot, puzzle):
    assert sum(solves(load_agent(bot), puzzle, seed) for seed in range(4)) >= 3


@pytest.mark.parametrize("puzzle", ORDERS, ids=lambda path: path.stem)
def test_even_a_random_bot_ends_where_it_was_sent(puzzle):
    assert all(solves(load_agent("random"), puzzle, seed, "end") for seed in range(5))


@pytest.mark.parametrize("puzzle", ["deployment_mech", "deployment_galactic"])
@pytest.mark.parametrize("bot", ["veteran", "search@8:veteran", "defender"])
def test_a_bot_that_never_learnt_to_deploy_does_it_sensibly(bot, puzzle):
    [path] = [path for path in PUZZLES if path.stem == puzzle]
    assert solves(load_agent(bot), path, 0)
