"""docs/shipping.md works as written, and so do its C and C# programs."""

import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hexwar_agents import load_agent
from hexwar_env import Battle
from hexwar_env.embedded.interface import CODES, FUNCTIONS
from tests.manual import blocks_of, follow
from tests.playing import ROOT
from tests.tools import need

PAGE, EXAMPLES = ROOT / "docs/shipping.md", ROOT / "docs/examples/shipping"
PROCESSOR = "arm64" if platform.machine() == "aarch64" else "x86_64"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the commands are Linux's")


@pytest.fixture
def run(exported, tmp_path):
    """Runs a command in a folder that has a native export and the examples."""
    export = exported("mech", "linux")
    for path in (*export.glob("*.*"), export / PROCESSOR / "libhexwar.so", *EXAMPLES.glob("*.c*")):
        shutil.copy(path, tmp_path)

    def run(*command, status=0):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    return run


def built_in_c(run):
    strictly = "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"
    run(need("cc"), *strictly, "referee.c", "-L.", "-lhexwar", "-Wl,-rpath,$ORIGIN", "-o", "referee")
    return ["./referee"]


def built_in_csharp(run, source="Referee.cs"):
    run(need("mcs"), "-warnaserror", source, "HexWar.cs", "-out:program.exe")
    return [need("mono"), "program.exe"]


@on_linux
def test_the_page_works_as_written_and_its_round_is_the_real_one(tmp_path, monkeypatch):
    for program in ("node", "cc", "mcs", "mono"):
        need(program)
    for example in EXAMPLES.glob("*.c*"):
        shutil.copy(example, tmp_path)
    monkeypatch.chdir(tmp_path)
    printed = iter(follow(PAGE, {"native/x86_64": f"native/{PROCESSOR}"}).splitlines())
    told = PAGE.read_text(encoding="utf-8").partition("## A whole mech round")[2].partition("\n## ")[0]
    lines = [
        line for block in blocks_of(told) if block.language == "text" for line in block.text.splitlines()
    ]
    assert len(lines) > 30
    assert [line for line in lines if line != "..." and line not in printed] == []  # and in that order


def test_the_page_lists_every_call_and_code():
    text = PAGE.read_text(encoding="utf-8")
    names = [f"`hexwar_{call.name}`" for call in FUNCTIONS] + [f"| `{code}` |" for code in [*CODES][1:]]
    assert [name for name in names if name not in text] == []


@on_linux
@pytest.mark.parametrize("build", [built_in_c, built_in_csharp])
def test_a_program_plays_the_battle_that_python_does(run, build):
    program = build(run)
    *replies, status = map(json.loads, run(*program, "hexwar.data", "duel", "5").splitlines())
    battle, bots = Battle("duel", seed=5), [load_agent("veteran"), load_agent("tactician")]
    while not battle.over:
        battle.apply(bots[battle.decision.side].act(battle))
    assert [event for reply in replies for event in reply["events"]] == [e.to_dict() for e in battle.events]
    assert (status["winner"], status["score"]) == (battle.winner, list(battle.score))
    assert "unknown scenario 'nowhere'" in run(*program, "hexwar.data", "nowhere", "5", status=1)


@on_linux
def test_every_csharp_method_works_and_disposing_takes_any_order(run, tmp_path):
    shutil.copy(Path(__file__).with_name("Checks.cs"), tmp_path)
    assert run(*built_in_csharp(run, "Checks.cs")) == ""
