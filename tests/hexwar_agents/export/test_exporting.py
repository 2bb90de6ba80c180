"""What `export_game` takes, refuses and writes."""

import errno
import re
import sys
from pathlib import Path

import pytest

from benchmarks.export_calls import opening
from hexwar_agents import Bot, Search, export_game, load_agent
from hexwar_agents.export import exporting, libraries, toolchain
from hexwar_env import Battle, InputError, load_scenario
from hexwar_env.compiler.cache import cache_folder
from hexwar_env.files.shipped import CONFIGS
from tests.hexwar_agents.export.hosting import SYSTEM, library_in, opened
from tests.playing import ROOT, python, random_play


class Mine:
    def act(self, battle):
        return battle.legal_actions()[0]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("bots", "scenarios", "message"),
    [
        ("py:no_such_file.py:Mine", "duel", "cannot be exported.*--teacher"),
        (" CMD:no-such-program", "duel", "cannot be exported.*--teacher"),
        ("mine=py:no_such_file.py:Mine", "duel", "cannot be exported.*--teacher"),
        ("search:py:no_such_file.py:Mine", "duel", "builds on a tactic or a bot"),
        (Mine(), "duel", "cannot be exported.*--teacher"),
        (["easy", "easy=hard"], "duel", "two bots are named 'easy'"),
        ([], "duel", "at least one bot"),
        (ROOT / "tests/formats/1/run/bot.onnx", "patrol", "mech"),
        ("easy", "any-mech", "is a family.*any-mech#7"),
        ("easy", ["duel", "patrol"], "galactic and mech"),
        ("easy", [], "no scenarios"),
        ("easy", ["duel", load_scenario("duel", ["rounds=1"])], "two scenarios are named 'duel'"),
    ],
)
def test_what_cannot_be_exported_is_refused_before_anything_is_written(tmp_path, bots, scenarios, message):
    with pytest.raises(InputError, match=message):
        export_game(bots, scenarios, tmp_path / "out")
    assert not any(tmp_path.iterdir())


def test_a_network_that_the_engine_does_not_run_is_refused(tmp_path, bot_file):
    for bot in (foreign := Bot(bot_file, in_engine=False), Search(foreign)):
        with pytest.raises(InputError, match="--teacher"):
            export_game(bot, "duel", tmp_path)


def test_an_unknown_target_and_a_missing_linker(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="linux"):
        export_game("easy", "duel", tmp_path, "linx")
    monkeypatch.setattr(toolchain, "find_spec", lambda _: None)
    with pytest.raises(InputError, match=re.escape("pip install 'hexwar-env[export]'")):
        export_game("easy", "duel", tmp_path)


def test_nothing_is_overwritten_unasked(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        export_game("easy", "duel", tmp_path)
    with pytest.raises(InputError, match="not a folder"):
        export_game("easy", "duel", notes, overwrite=True)
    assert contents(tmp_path) == {Path("notes.txt"): b"mine"}
    files = export_game("easy", "duel", tmp_path, overwrite=True)
    assert {*files, notes} == set(tmp_path.iterdir())
    before = contents(tmp_path)
    with pytest.raises(InputError):
        export_game("nobody", "duel", tmp_path, overwrite=True)
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_no_part_of_an_export(tmp_path, monkeypatch):
    def write(path, content, write=exporting.write_atomically):
        if path.name == "hexwar.h":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    monkeypatch.setattr(exporting, "write_atomically", write)
    with pytest.raises(OSError, match="No space"):
        export_game("easy", "duel", tmp_path / "game/bots", SYSTEM)
    assert not any(tmp_path.iterdir())


def test_ones_own_bot_plays_as_in_python(tmp_path, bot_file):
    export_game({"mine": bot_file, "old": ROOT / "tests/formats/1/run/bot.onnx"}, "duel", tmp_path, SYSTEM)
    library, battle, bot = opened(tmp_path), Battle("duel", 1), load_agent(bot_file)
    for _ in random_play(battle, 1, 30):
        decided = library("decide_position", position=battle.to_position(), bot="mine").value
        assert decided == bot.act(battle).to_dict()


@pytest.mark.parametrize("target", [SYSTEM, "web"])
def test_no_file_names_a_path_of_this_machine(tmp_path, bot_file, game, target):
    scenario = CONFIGS / "scenarios" / ("duel.yaml" if game == "mech" else "patrol.yaml")
    bots = [CONFIGS / f"tactics/{game}/rusher.yaml"]
    bots += [Bot(bot_file), f"search:{bot_file}"] if game == "mech" else []
    export_game(bots, scenario, tmp_path, target)
    folders = ROOT, tmp_path.parent, cache_folder(), Path(sys.prefix), Path(sys.base_prefix)
    for content in contents(tmp_path).values():
        assert not [folder for folder in folders if len(folder.parts) > 2 and bytes(folder) in content]
        assert not re.search(rb"hexwar-\w{8}/|site-packages", content)


def test_two_processes_write_the_same_bytes(tmp_path):
    """So the data holds no address, nor whatever memory held before."""
    given = ["champion", "easy"], ["duel", "any-mech#3"]
    for out in (str(tmp_path / "one"), str(tmp_path / "two")):
        python(f"import hexwar_agents; hexwar_agents.export_game(*{given}, {out!r}, {SYSTEM!r})")
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    summary = library_in(tmp_path / "one").make(opening(tmp_path / "two")).value
    assert (summary["bots"], summary["scenarios"]) == given


def test_a_build_is_kept_and_a_damaged_or_unwritable_cache_costs_only_a_build(tmp_path, monkeypatch):
    def kept():
        return libraries._kept("build", lambda: built.append(1) or {"file": b"code" * 99})

    built = []
    monkeypatch.setenv("HEXWAR_CACHE", str(tmp_path))
    assert kept() == kept() == {"file": b"code" * 99}
    assert len(built) == 1
    whole = bytearray((tmp_path / "build.zip").read_bytes())
    whole[36] ^= 1
    (tmp_path / "build.zip").write_bytes(whole)
    assert kept() == kept() == {"file": b"code" * 99}
    assert len(built) == 2
    monkeypatch.setenv("HEXWAR_CACHE", str(tmp_path / "build.zip/within"))
    assert kept() == {"file": b"code" * 99}
