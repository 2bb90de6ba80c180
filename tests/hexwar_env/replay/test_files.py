import json

import pytest

from hexwar_env import render
from hexwar_env.errors import InputError
from hexwar_env.replay import files, load_replay, save_replay

# Format 1 as released. It must always load.
REPLAY = """\
{"format": 1,
 "scenario": {"name": "ford", "ruleset": "mech", "rounds": 2, "terrain": {"open": {"symbol": "."}},
              "sides": [{"name": "rosé"}, {"name": "blue"}]},
 "map": ["..."],
 "units": {"anvil": {"type": "lancer", "kind": "mech", "side": 0, "full_health": 9}},
 "moments": [
  {"round": 1, "phase": "movement", "score": [0, 0], "events": [],
   "changed": {"anvil": {"at": [0, 0], "alive": true, "health": 9, "facing": "E"}}},
  {"round": 1, "phase": "movement", "score": [0, 0],
   "events": [{"event": "moved", "round": 1, "phase": "movement", "unit": "anvil", "path": [[0, 0], [1, 0]],
               "words": "anvil moves."}],
   "changed": {"anvil": {"at": [1, 0], "alive": true, "health": 9, "facing": "E"}}},
  {"round": 2, "phase": "restoration", "score": [5, 0], "over": true, "winner": 0,
   "events": [], "changed": {}}]}
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "battle.json").write_bytes(text.encode(encoding))
        return load_replay(tmp_path / "battle.json")

    return load


def test_units_stay_as_last_changed(load):
    frames = list(load(REPLAY).frames())
    assert [frame.position["units"][0]["at"] for frame in frames] == [[0, 0], [1, 0], [1, 0]]
    assert "rosé wins" in render.svg(*frames[-1])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_saved_on_windows_reads_the_same(load, encoding):
    assert load(REPLAY.replace("\n", "\r\n"), encoding) == load(REPLAY)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "upgrade"),
        ('"format": 1,', "", "format: is required"),
        ('"rounds": 2', '"rounds": 2, "rounds": 3', "'rounds' is repeated"),
        ('"rounds": 2', '"rounds": 2, "laps": 3', "scenario.laps"),
        ('["..."]', '["..?"]', r"symbol '\?'"),
        ('["..."]', '["...", "."]', "rows of one length"),
        ('["..."]', "[]", "at least one hex"),
        ('"side": 0', '"side": 2', "units.anvil.side"),
        ('"at": [1, 0]', '"at": [1, -4]', "moments.1.changed.anvil.at"),
        ('"units": {"anvil"', '"units": {"hammer"', "'anvil' is not in units"),
        ('"event": "moved"', '"event": "attack"', "lacks target and hit"),
        ("}]}\n", "}]", "not valid JSON"),
        (REPLAY, "[" * 100_000, "not valid JSON"),
        (REPLAY, "[]", "not a replay"),
        (REPLAY, '{"format": 1}', "no moments"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_replay_is_refused_with_the_cause(load, old, new, message):
    with pytest.raises(InputError, match=f"battle.json: .*{message}"):
        load(REPLAY.replace(old, new))


def test_the_size_limit_holds_for_reading_and_writing(load, tmp_path, monkeypatch):
    replay = load(REPLAY)
    monkeypatch.setattr(files, "MAX_REPLAY_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        load(REPLAY)
    with pytest.raises(InputError, match="limit"):
        save_replay(replay, tmp_path / "copy.json")


@pytest.mark.parametrize(("name", "start"), [("a.GIF", b"GIF8"), ("a.png", b"\x89PNG"), ("a.svg", b"<svg")])
def test_the_suffix_chooses_what_is_written(load, tmp_path, name, start):
    save_replay(load(REPLAY), tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_file_is_replaced_only_on_request(load, tmp_path):
    path = tmp_path / "mine.json"
    path.write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        save_replay(load(REPLAY), path)
    assert path.read_text() == "mine"
    save_replay(load(REPLAY), path, overwrite=True)
    assert json.loads(path.read_bytes()) == json.loads(REPLAY)
