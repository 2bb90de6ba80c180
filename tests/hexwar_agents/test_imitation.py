import json
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest

from hexwar_agents import Recording, label, load_agent, record
from hexwar_agents.arena.playing.jobs import seeds_for
from hexwar_cli.main import main
from hexwar_env import Battle, InputError, Tactic
from tests.playing import RULESETS, same, sample


class Last:
    def act(self, battle):
        return battle.legal_actions()[-1]


@pytest.fixture(scope="module")
def recording():
    return record("sniper", scenario="duel", games=3)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("teacher", [None, Tactic("sniper"), Last()])
def test_a_recording_holds_what_a_battle_with_the_same_seed_shows(ruleset, teacher, monkeypatch):
    scenario, players = sample(ruleset), [Tactic("rusher"), Tactic("random")]
    monkeypatch.setattr("hexwar_agents.datasets.imitation.UNITS_AT_ONCE", 2 * len(scenario.roster))
    recording = record(*players, scenario, games=3, seed=5, teacher=teacher)
    arrays, decision = recording.arrays, 0
    for game, seed in enumerate(seeds_for("record", 5, scenario, 3)):
        battle = Battle(scenario, seed)
        while not battle.over:
            action = players[(theirs := battle.decision.side != game % 2)].act(battle)
            if not theirs:
                seen = {key: rows[0] for key, rows in recording.observations([decision]).items()}
                assert same(seen, battle.observe())
                assert arrays["played"][decision] == battle.encode(action)
                assert arrays["labels"][decision] == battle.encode((teacher or players[0]).act(battle))
                decision += 1
            battle.apply(action)
        outcome = {game % 2: 1, None: 0}.get(battle.winner, -1)
        assert set(arrays["outcomes"][arrays["games"] == game].tolist()) == {outcome}
    assert decision == len(recording)


def test_decisions_may_be_taken_in_any_order(recording):
    everything, order = recording.observations(range(len(recording))), [7, 0, -1, 7]
    assert same(recording.observations(order), {key: rows[order] for key, rows in everything.items()})


def test_a_teacher_changes_no_game():
    alone, taught = (record("random", "random", "duel", 2, teacher=each) for each in (None, "random"))
    assert same(alone.arrays["played"], taught.arrays["played"])


def test_a_file_loads_as_it_was_saved_and_holds_no_pickle(recording, tmp_path):
    recording.save(path := tmp_path / "games.npz")
    loaded = Recording.load(path)
    assert loaded.about == recording.about
    assert same(loaded.arrays, recording.arrays)
    with np.load(path, allow_pickle=False) as file:
        assert json.loads(str(file["about"]))["player"] == "sniper"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"about": '{"format": 2}'}, "has format 2, but this HexWar reads 1"),
        ({"about": "[]"}, "is not a recording"),
        ({"labels": np.array([len])}, "is not a recording"),
        ({"labels": np.zeros(3, int)}, "`labels` does not fit"),
        ({"option_counts": np.array([-1])}, "`option_counts` does not fit"),
    ],
)
def test_a_file_that_is_not_as_we_wrote_it_is_refused(recording, tmp_path, changes, message):
    np.savez(tmp_path / "a.npz", **{"about": recording.about.model_dump_json()} | recording.arrays | changes)
    with pytest.raises(InputError, match=message):
        Recording.load(tmp_path / "a.npz")


def test_a_cut_or_missing_file_is_refused(recording, tmp_path):
    recording.save(path := tmp_path / "games.npz")
    whole = path.read_bytes()
    for content in (b"", b"games", whole[:-40], whole[:3000] + bytes(50) + whole[3050:]):
        path.write_bytes(content)
        with pytest.raises(InputError, match="is damaged"):
            Recording.load(path)
    with pytest.raises(InputError, match="no such file"):
        Recording.load(tmp_path / "lost.npz")


@pytest.mark.parametrize("agent", ["tactician", "veteran", "easy", "search@8", Last()])
def test_a_vector_environments_labels_are_those_of_its_battles_alone_through_their_resets(agent):
    envs, ends = gym.make_vec("HexWar-v0", 3, scenario="duel", illegal="raise"), 0
    singles = gym.make_vec("HexWar-v0", 3, "sync", scenario="duel")
    envs.reset(seed=0), singles.reset(seed=0)
    while ends < 4:
        battles = [env.unwrapped.battle for env in singles.envs]
        labels = label(agent, envs)
        assert labels.tolist() == [0 if b.over else b.encode(load_agent(agent).act(b)) for b in battles]
        singles.step(labels)
        ends += envs.step(labels)[2].sum()


def test_a_label_is_the_agents_action():
    env = gym.make("HexWar-v0", scenario="patrol")
    with pytest.raises(gym.error.ResetNeeded):
        label("sniper", env)
    env.reset(seed=0)
    for _ in range(10):
        battle, [action] = env.unwrapped.battle, label("sniper", env)
        assert battle.decode(action) == Tactic("sniper").act(battle)
        env.step(action)
    with pytest.raises(InputError, match="expected an environment"):
        label("sniper", battle)


def test_the_command_keeps_an_existing_file_and_refuses_bad_input(tmp_path, capsys, monkeypatch):
    def run(line):
        with pytest.raises(SystemExit) as end:
            main(f"record random --scenario duel {line}".split())
        return end.value.code, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10**9))
    assert json.loads(run("--games 2 --out a.npz --json")[1])["decisions"] == len(Recording.load("a.npz"))
    for line, message in [
        ("--out a.npz", "--overwrite"),
        ("--out b.json", "ends in .npz"),
        ("--out b.npz --games 0", "from 1 to"),
        ("--out b.npz --games 1000000", "lower the number of games"),
        ("--out b.npz --teacher snipr", "'sniper'?"),
    ]:
        code, text = run(line)
        assert (code, message in text) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["a.npz"]
