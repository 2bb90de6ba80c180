from types import SimpleNamespace

import pytest
import typer

from benchmarks import learning
from hexwar_agents import match
from hexwar_agents.training.recipe import load_recipe
from tests.playing import ROOT

BOT = ROOT / "tests/formats/1/run/bot.onnx"
COMMAND = """
import json, pathlib, shutil, sys

def main():
    recipe, out = json.loads(pathlib.Path(sys.argv[3]).read_text()), pathlib.Path(sys.argv[5])
    assert recipe["opponent"] == ["veteran"]
    out.mkdir()
    shutil.copy({bot!r}, out / "bot.onnx")
    (out / "evaluation.json").write_text(json.dumps({{"steps": {steps}[recipe["seed"]], "seconds": 2}}))
"""


def cells_of(printed):
    """Of the table's rows, after its headings."""
    rows = [line.strip("|").split("|") for line in printed.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row] for row in rows[2:]]


def checkout_that_makes(steps, folder):
    (package := folder / "scripts/hexwar_cli").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "main.py").write_text(COMMAND.format(bot=str(BOT), steps=steps))
    return folder


def test_each_lever_is_a_recipe_of_its_own():
    recipes = [str(load_recipe(keys).to_dict()) for keys in learning.LEVERS.values()]
    assert len(set(recipes)) == len(recipes)


def test_each_checkout_runs_its_own_code_and_its_median_speed_is_compared(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(learning, "ROOT", checkout_that_makes([6000, 100, 9000], tmp_path / "new"))
    old = checkout_that_makes([2000, 2400, 5000], tmp_path / "old")
    learning.main(["beside"], ["duel"], checkout=[old], opponent=["veteran"], games=40, out=tmp_path)
    score = "{0:.3f} ({0:.3f} to {0:.3f})".format(match(BOT, "tactician", "duel", 40).score)
    assert cells_of(capsys.readouterr().out) == [
        ["duel", "this one", "3,000", "1.00", score],
        ["duel", str(old), "1,200", "2.50", score],
    ]
    with pytest.raises(typer.BadParameter, match="not the top folder"):
        learning.main(["beside"], checkout=[old / "scripts"])


def test_the_race_is_won_when_the_mean_of_three_points_reaches_a_half(tmp_path, capsys, monkeypatch):
    ours = SimpleNamespace(curve=[(10, 0.1), (20, 0.6), (30, 0.4), (40, 0.56), (50, 0.84)])
    monkeypatch.setattr(learning, "_train", lambda *_: ours)
    monkeypatch.setattr(learning, "_stock_curve", lambda *_: [(30, 0.1), (60, 0.2)])
    learning.main(["race"], minutes=1, out=tmp_path)
    assert [row[1:] for row in cells_of(capsys.readouterr().out)] == [["40", "0.600"], ["over 60", "0.150"]]
    assert (tmp_path / "race.png").read_bytes().startswith(b"\x89PNG")


def test_a_runs_curve_is_that_of_its_games_against_the_tactician(tmp_path):
    recipe = {
        "scenario": "duel",
        "opponent": ["random", "tactician"],
        "width": 8,
        "steps": 40_000,
        "games": 2,
    }
    run = learning._train(tmp_path / "run", recipe)
    assert run.result["steps"] >= 40_000
    assert 0 < run.curve[-1][0] <= run.result["seconds"] + 0.01
    assert run.curve[-1][1] < 0.6  # it scores far more against random
