"""A full disk, Ctrl-C and a closed pipe: each command ends with one message, and nothing is lost."""

import itertools
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
import typer

from hexwar_cli.main import app
from tests.hexwar_agents.arena import guests
from tests.manual import HEXWAR, hear_ctrl_c

resource = pytest.importorskip("resource")

SHORT = "--scenario duel --set rounds=2"
WRITERS = {
    "watch": f"watch rusher random {SHORT} --out out/battle.json",
    "generate": "generate any-mech --seed 1 --out out/drawn.yaml",
    "replay": "replay ../battle.json --out out/battle.svg",
    "rematch": "rematch ../games/games.csv 1 --out out/game.json",
    "match": f"match rusher random {SHORT} --games 2 --out out",
    "tournament": f"tournament rusher {SHORT} --games 2 --out out",
    "tune": f"tune rusher {SHORT} --generations 1 --games 2 --out out/tuned.yaml",
    "balance": "balance duel --games 4 --out out/plot.png",
    "record": f"record rusher random {SHORT} --games 2 --out out/games.npz",
    "export": "export --bot rusher --scenario duel --out out",
    "train": f"train {SHORT} --config ../tiny.yaml --out out",
    "exploit": f"exploit random {SHORT} --config ../tiny.yaml --out out",
}
TINY = "opponent: random\nwidth: 16\ngames: 2\nsteps: 256\nbattles: 4\n"
WITH_TIMES = {"checkpoint.npz", "curves.png", "evaluation.json", "metrics.csv"}  # differ from run to run
GROWING = {"journal.txt", ".lock", "tensorboard"}  # and these are read only as far as they are whole


def written():
    """The files that the command has left, by name."""
    paths = [path for path in Path().rglob("*") if path.is_file() and GROWING.isdisjoint(path.parts)]
    return {path.name: path.read_bytes() for path in paths}


@pytest.fixture(params=WRITERS)
def mishap(request, hexwar, traced_once, tmp_path, monkeypatch):
    """Runs a command under a fault in a new folder, checks what it left, and runs it again unhindered."""
    command, folders = WRITERS[request.param].split(), (tmp_path / str(n) for n in itertools.count())
    monkeypatch.chdir(tmp_path)
    Path("tiny.yaml").write_text(TINY)
    if request.param in ("replay", "rematch"):
        hexwar(*WRITERS["match"].split()[:-1], "games")
        hexwar(*WRITERS["watch"].split()[:-1], "battle.json")

    def move_on():
        (folder := next(folders)).mkdir()
        os.chdir(folder)

    def check_whole(files):
        assert {name for name in files if files[name] != whole.get(name)} <= WITH_TIMES

    def run(fault):
        move_on()
        with fault:
            ending = hexwar(*command)
        check_whole(left := written())
        if ending[0]:
            assert hexwar(*command, *["--resume"] * ("run.json" in left))[0] == 0
        check_whole(written())
        assert written().keys() == whole.keys()
        return ending

    move_on()
    assert hexwar(*command)[0] == 0
    run.whole = whole = written()
    return run


@contextmanager
def room_for(size):
    """No file can grow past this size, whichever library writes it."""
    limits, sys.dont_write_bytecode = resource.getrlimit(resource.RLIMIT_FSIZE), True  # or Python tears them
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = bool(sys.flags.dont_write_bytecode)


@contextmanager
def raising_at_write(number, error):
    """Raises while the file of that number is half way to the disk."""
    writes, fsync = itertools.count(), os.fsync

    def failing(descriptor):
        if next(writes) == number:
            raise error
        fsync(descriptor)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        yield


def test_every_command_that_writes_is_tried():
    commands = typer.main.get_command(app).commands
    writing = {name for name, command in commands.items() if any("--out" in p.opts for p in command.params)}
    assert writing == set(WRITERS)


def test_a_full_disk_or_ctrl_c_at_any_write_leaves_only_whole_files_and_the_command_can_be_repeated(mishap):
    for size in (0, max(map(len, mishap.whole.values())) // 2):
        code, _, said = mishap(room_for(size))
        assert code == 2
        assert said.splitlines()[-1].startswith("out")
        assert said.endswith(": File too large\n")
    for number in range(len(mishap.whole)):
        assert mishap(raising_at_write(number, KeyboardInterrupt))[0] == 130


def test_a_tuned_tactic_that_cannot_be_saved_is_printed(hexwar, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = WRITERS["tune"].split()
    with raising_at_write(0, OSError(28, "No space left on device")):
        code, printed, said = hexwar(*command)
    assert (code, said.splitlines()[-1]) == (2, "out/tuned.yaml: No space left on device")
    hexwar(*command)
    assert printed.strip() == Path("out/tuned.yaml").read_text().strip()


def test_ctrl_c_ends_a_tournament_quietly_with_all_its_processes(tmp_path):
    command = [*HEXWAR, "tournament", guests.spec("Hangs"), "--games", "2", "--time-limit", "600"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
        guests.wait_until((tmp_path / "pids").exists)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        _, said = process.communicate()  # its children hold the pipe too, so this waits for them
    assert process.returncode == 130
    assert b"Traceback" not in said
    assert len(family) >= 2
    guests.wait_until_gone([child.pid for child in family])


def test_ctrl_c_stops_the_first_compilation(tmp_path):
    cold = {"env": os.environ | {"HEXWAR_CACHE": str(tmp_path)}, "preexec_fn": hear_ctrl_c}
    with subprocess.Popen([*HEXWAR, "match", "rusher", "random"], stderr=subprocess.PIPE, **cold) as process:
        assert b"compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@pytest.mark.parametrize(
    ("command", "kept"),
    [
        ("check duel", ""),
        ("list units", ""),
        (f"watch rusher random {SHORT}", ""),
        (WRITERS["match"], "games.csv"),
        (WRITERS["balance"], "plot.png"),
    ],
)
def test_a_closed_pipe_is_quiet_and_costs_no_file(command, kept, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*HEXWAR, *command.split()], cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert ended.returncode == 1
    assert [line for line in ended.stderr.splitlines() if not line.startswith((b"Wrote", b"HexWar:"))] == []
    assert not kept or (tmp_path / "out" / kept).exists()
