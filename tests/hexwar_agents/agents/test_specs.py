import sys

import pytest

from hexwar_agents import Bot, load_agent
from hexwar_agents.agents.specs import runs_code
from hexwar_env import Battle, InputError, Tactic
from tests.episodes import episode, make, make_vec
from tests.hexwar_agents.arena import guests
from tests.playing import same

MY_BOT = """
from dataclasses import dataclass
from my_bots_neighbour import LAST

@dataclass
class MyBot:
    def act(self, battle):
        return battle.legal_actions()[LAST]

class Mute:
    pass

class Needy(MyBot):
    def __init__(self, depth):
        pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "my_bot.py").write_text(MY_BOT)
    (tmp_path / "my_bots_neighbour.py").write_text("LAST = -1")
    (tmp_path / "mine.yaml").write_text("name: mine\nruleset: mech\nextend: sniper\n")
    return tmp_path


def test_tactics_load_by_name_in_any_case_and_by_path(folder):
    assert load_agent(" Tactician ").name == "tactician"
    assert load_agent("mine.yaml").name == load_agent(folder / "mine.yaml").name == "mine"


def test_an_agent_stands_for_itself():
    tactic = Tactic("sniper")
    assert load_agent(tactic, "mech") is tactic


def test_an_onnx_file_is_a_bot(bot_file):
    assert isinstance(load_agent(str(bot_file)), Bot)


def test_a_class_in_a_file_plays_and_may_import_its_neighbours():
    battle = Battle("duel", seed=0)
    assert load_agent("py:my_bot.py:MyBot").act(battle) == battle.legal_actions()[-1]


def test_a_class_in_a_module_loads():
    assert load_agent("py:hexwar_env.tactics.tactic:Tactic").name == "tactician"


def test_an_edited_file_is_run_again(folder):
    first = load_agent("py:my_bot.py:MyBot")
    (folder / "my_bot.py").write_text(MY_BOT.replace("[LAST]", "[0000]"))
    battle = Battle("duel", seed=0)
    assert load_agent("py:my_bot.py:MyBot").act(battle) == battle.legal_actions()[0] != first.act(battle)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("tactican", "did you mean 'tactician'"),
        ("", "names no agent"),
        ("my_bot.py", "py:FILE.py:CLASS"),
        ("model.zip", "names no agent"),
        ("lost.onnx", "no such bot file"),
        ("py:my_bot.py", "expected py:FILE.py:CLASS"),
        ("py:my_bto.py:MyBot", "did you mean 'my_bot.py'"),
        ("py:my_bot.py:Mybot", "did you mean 'MyBot'"),
        ("py:my_bot.py:Mute", "no method act"),
        ("py:my_bot.py:Needy", "no arguments"),
        ("py:not.installed:MyBot", "no module 'not.installed'"),
        (7, "by name or by path"),
    ],
)
def test_a_bad_spec_says_what_to_do(spec, message):
    with pytest.raises(InputError, match=message):
        load_agent(spec)


def test_a_runs_folder_points_to_its_bot(folder):
    (folder / "run").mkdir()
    (folder / "run" / "bot.onnx").touch()
    with pytest.raises(InputError, match=r"run.bot\.onnx"):
        load_agent("run")


def test_a_tactic_of_the_other_game_is_refused():
    with pytest.raises(InputError, match="belongs to the mech ruleset"):
        load_agent("mine.yaml", "galactic")


def test_every_spelling_of_a_spec_that_runs_code_is_recognised():
    assert all(map(runs_code, ["py:a.py:B", " PY:a.py:B", "cmd:node bot.js"]))
    assert not any(map(runs_code, ["tactician", "py.yaml", "runs/py:1/bot.onnx"]))


class Forwarding:
    def __getattr__(self, name):
        return getattr(load_agent("sniper"), name)


def test_an_agent_may_forward_act_to_another():
    assert load_agent(agent := Forwarding(), "mech") is agent
    assert type(load_agent(f"py:{__file__}:Forwarding", "mech")).__name__ == "Forwarding"


def test_every_kind_of_name_is_an_opponent_in_gymnasiums_environments(bot_file):
    names = [
        "Rusher",
        "easy",
        "veteran",
        "search@8:sniper",
        str(bot_file),
        bot_file,
        guests.spec("Tactician"),
    ]
    for name in names:
        named, given = (episode(make("duel", opponent=who), 1) for who in (name, load_agent(name)))
        assert same(named, given)
    envs = make_vec(2, "duel", opponent="veteran")
    assert envs.reset(seed=0)[1]["opponent"].tolist() == ["veteran"] * 2
    envs.set_opponents(["hard"])
    assert envs.reset(seed=0)[1]["opponent"].tolist() == ["hard"] * 2
    with pytest.raises(InputError, match="did you mean 'veteran'"):
        make("duel", opponent="vetran")
