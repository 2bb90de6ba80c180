import os
import re
import subprocess

import pytest
from PIL import Image

from hexwar_cli.main import main
from tests.manual import HEXWAR

WATCH = ("watch", "tactician", "rusher", "--scenario", "duel", "--set", "rounds=3", "--seed", "4")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments, code=0):
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        printed = capsys.readouterr()
        assert stop.value.code == code, printed.err
        return printed.err if code else printed.out

    return run


def maps_in(printed):
    return len(re.findall(r"^duel, round \d of 3", printed, re.MULTILINE))


def test_a_pipe_gets_the_log_between_two_plain_maps(run):
    printed = run(*WATCH)
    assert printed.startswith("tactician (red) against rusher (blue)")
    assert "Round 1, movement" in printed
    assert maps_in(printed) == 2
    assert "\x1b" not in printed


def test_a_terminal_gets_every_moment_in_colour(run, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    printed = run(*WATCH, "--delay", "0")
    assert maps_in(printed) > 2
    assert "\x1b[38;2;" in printed


def test_the_seed_decides_the_battle(run):
    assert run(*WATCH) == run(*WATCH) != run(*WATCH, "--seed", "5")


def test_a_replay_shows_what_watch_showed(run):
    run(*WATCH, "--out", "battle.json")
    assert run("replay", "battle.json") == run(*WATCH)
    run("replay", "battle.json", "--out", "battle.gif", "--delay", "0.25")
    with Image.open("battle.gif") as film:
        assert film.n_frames > 2
        assert film.info["duration"] == 250


def test_a_file_is_replaced_only_on_request(run, tmp_path):
    (tmp_path / "end.svg").write_text("mine")
    assert "already exists" in run(*WATCH, "--out", "end.svg", code=2)
    assert (tmp_path / "end.svg").read_text() == "mine"
    run(*WATCH, "--out", "end.svg", "--overwrite")
    assert (tmp_path / "end.svg").read_bytes().startswith(b"<svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*WATCH, "--out", "battle.mp4"), ".gif"),
        ((*WATCH, "--delay", "nan"), "--delay"),
        (("watch", "tactican", "rusher"), "tactician"),
        (("replay", "nothing.json"), "nothing.json: cannot be read"),
    ],
)
def test_bad_input_gets_one_message(run, arguments, message):
    assert message in run(*arguments, code=2)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_output_that_is_redirected_on_windows_spells_out_what_its_encoding_lacks(encoding):
    arguments = ["watch", "sniper", "rusher", "--scenario", "duel", "--set", "sides.0.name=赤é"]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*HEXWAR, *arguments], env=environment, capture_output=True, encoding=encoding)
    assert done.returncode == 0, done.stderr
    assert "sniper (\\u8d64é)" in done.stdout
    assert "A1>" in done.stdout
