"""A file of each format as it was released, in tests/formats. Every later release must open them.

Never rewrite a sample. When a format changes, add a folder with the next number.
Folder 2 has what release 0.2 added: bots of format 2, missions, fog and its own PPO.
"""

import json
import shutil

import numpy as np
import pytest

from hexwar_agents import Bot, match, rematch, train
from hexwar_agents.arena.reports.games_csv import read_row
from hexwar_agents.datasets.recording import Recording
from hexwar_env import Battle, InputError, Tactic, render
from hexwar_env.replay import load_replay
from hexwar_env.rulesets import RULES_VERSION
from tests.playing import ROOT, played

FORMATS = ROOT / "tests/formats"
SAMPLES = FORMATS / "1"
SAME_RULES = RULES_VERSION == 0  # a run or a game goes on only under the rules that it began with


def each(pattern):
    paths = sorted(FORMATS.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(FORMATS).as_posix())


def test_a_bot_plays():
    assert Bot(SAMPLES / "run/bot.onnx").ruleset == "mech"
    assert match(SAMPLES / "run/bot.onnx", "random", "duel", 100).low > 0.6


def test_a_bot_of_the_raw_state_scores_as_it_did():
    battle = Battle.from_dict(json.loads((SAMPLES / "mech-position.json").read_bytes()), 0)
    scores = Bot(FORMATS / "2/pointer.onnx").scores(battle)
    assert list(scores.values()) == pytest.approx([0.5122, 0.4542, 0.4946, 0.3961, 0.4365], abs=1e-4)


@each("*/run")
def test_a_run_resumes(path, tmp_path, traced_once):
    folder = shutil.copytree(path, tmp_path / "run")
    steps = json.loads((folder / "evaluation.json").read_bytes())["steps"]
    if SAME_RULES:
        assert steps < train(out=folder, resume=True, steps=steps + 1, games=2).steps < 1.5 * steps
    else:
        with pytest.raises(InputError, match="--from"):
            train(out=folder, resume=True)


def test_results_are_read_and_a_game_plays_again():
    row = read_row(SAMPLES / "results/games.csv", 2)
    assert (row.scenario, row.first, row.second) == ("duel", "random", "rusher")
    if SAME_RULES:
        assert rematch(SAMPLES / "results/games.csv", 2).moments[-1].score == (
            row.first_score,
            row.second_score,
        )


@each("*/*-replay.json")
def test_a_replay_is_shown(path):
    frames = list(load_replay(path).frames())
    assert all(render.svg(*frame).startswith("<svg") for frame in frames)
    assert frames[-1].events[-1]["event"] == "battle_over"


@each("*/*-position.json")
def test_a_position_is_taken_up_as_it_was_and_plays_on(path):
    written = json.loads(path.read_bytes())
    battle = Battle.from_dict(written, 0)
    read = battle.to_dict()
    for old, new in [
        (written["decision"], read["decision"]),
        *zip(written["units"], read["units"], strict=True),
    ]:
        assert old.items() <= new.items()
    assert played(battle).over


def test_a_tuned_tactic_plays():
    assert match(Tactic(SAMPLES / "tuned.yaml"), "random", "duel", 100).low > 0.6


def test_recorded_decisions_are_read():
    recording = Recording.load(SAMPLES / "decisions.npz")
    masks = recording.observations(every := np.arange(len(recording)))["action_mask"]
    assert len(recording) > 0
    assert masks[every, recording.arrays["labels"]].all()


@each("**/*.json")
def test_a_file_states_its_format(path):
    assert json.loads(path.read_bytes())["format"] == 1
