"""Evaluations along the way, kept bots, several seeds and best replies."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from hexwar_agents import Bot, exploit, match, plot_curves, train, train_seeds
from hexwar_agents.training import plots
from hexwar_agents.training import run_folder as folder
from hexwar_env import InputError
from hexwar_env.core.dice import derive_seed
from tests.hexwar_agents.training.test_trainer import TINY, press_ctrl_c
from tests.playing import ROOT

pytestmark = pytest.mark.usefixtures("quick_and_tidy")
SHORT = TINY | {"steps": 256, "eval_games": 4, "ppo": {"n_steps": 8}}


def metrics(run, column):
    rows = csv.DictReader(Path(run, "metrics.csv").read_text().splitlines())
    return {int(row["steps"]): float(row[column]) for row in rows if row[column]}


def test_evaluations_are_of_the_kept_bots_on_held_out_scenarios_and_change_nothing():
    keys = TINY | {"eval_games": 20}
    result = train(keys, eval_every="0.5k", keep_every=500, eval_scenario="hazard", out="run")
    assert result.bot.read_bytes() == train(keys).bot.read_bytes()
    kept = sorted(Path("run/checkpoints").iterdir())
    assert [int(path.stem) for path in kept] == [512, 1024]
    assert list(metrics("run", "eval/duel")) == list(metrics("run", "eval/hazard")) == [0, 512, 1024]
    again = match(kept[0], "random", "hazard", 20, derive_seed("curves", 0))
    logged = [metrics("run", f"{column}/hazard")[512] for column in ("eval", "eval_low", "eval_high")]
    assert logged == pytest.approx(list(again.interval), abs=1e-5)
    assert list(result.held_out["random"].by_scenario) == ["hazard"]

    train(out="run", resume=True, steps=1504)
    assert list(metrics("run", "eval/hazard")) == [0, 512, 1024, 1504]


def test_with_no_scenario_named_the_games_family_is_held_out():
    train(SHORT, eval_every="1M", out="run")
    assert list(metrics("run", "eval/any-mech")) == [0, 256]


def test_each_past_self_is_kept_as_a_bot():
    train(SHORT | {"cloning": None, "league": {"share": 0.5, "every": 96, "size": 4}}, out="run")
    saved, kept = folder.read_checkpoint(Path("run")), sorted(Path("run/checkpoints").iterdir())
    assert len(kept) == len(saved["ratings"]) == 3
    for number, path in enumerate(kept):
        assert np.array_equal(Bot(path).weights()["option.weight"], saved[f"pool.{number}.option.weight"])


def test_seeds_are_the_runs_that_each_would_be_alone_and_resume_together(hexwar, monkeypatch):
    Path("short.yaml").write_text(json.dumps(SHORT | {"games": 20, "eval_scenario": "hazard"}))
    press_ctrl_c(monkeypatch, 128)
    said = hexwar("train --config short.yaml --seeds 3,1,2 --eval-every 128 --out runs", 130).err
    assert "hexwar train --seeds 3,1,2 --resume --out runs" in said
    assert "add --seeds 1,2,3" in hexwar("train --resume --out runs", 2).err
    assert "add --resume" in hexwar("train --seeds 4 --out runs", 2).err
    result = json.loads(hexwar("train --seeds 3,1,2 --resume --out runs --json").out)
    assert Path("runs/seed-2/bot.onnx").read_bytes() == train("short.yaml", seed=2).bot.read_bytes()
    scores = [result["runs"][seed]["score"] for seed in "312"]
    interval = stats.t.interval(0.95, 2, np.mean(scores), stats.sem(scores))
    assert [result["low"], result["high"]] == pytest.approx(np.clip(interval, 0, 1))
    assert Path("runs/curves.png").read_bytes().startswith(b"\x89PNG")
    plot_curves({"three $seeds$": "runs", "one": "runs/seed-1"}, "both.svg")
    assert all(
        text in Path("both.svg").read_text()
        for text in ("three $seeds$", "hazard (held out)", "against random")
    )
    with pytest.raises(InputError, match="holds no run"):
        plot_curves("nowhere", "both.svg")


@pytest.mark.parametrize(
    "flags", ["--seeds 1,1", "--seeds 1,x", "--seeds -1", "--seeds 1,2 --seed 3", "--ray local"]
)
def test_bad_seeds_are_refused(hexwar, flags):
    assert "--seeds" in hexwar(f"train {flags}", 2).err
    assert list(Path().iterdir()) == []


def test_a_seed_on_ray_is_the_same_bot():
    pytest.importorskip("ray")
    result = train_seeds([5], SHORT, ray="local", out="runs")
    assert result.runs[5].bot.read_bytes() == train(SHORT, seed=5).bot.read_bytes()


def test_a_band_is_across_seeds_at_steps_that_all_have_reached():
    seeds = [[(0, 0.1), (10, 0.5), (20, 0.9)], [(0, 0.1), (5, 0.4), (15, 0.8)]]
    steps, means = plots._summed_up([[{"steps": x, "eval/a": y} for x, y in own] for own in seeds], "eval/a")
    assert steps == [0, 10, 15]
    assert [mean.value for mean in means] == pytest.approx([0.1, 0.55, 0.75])
    assert means[0].low == means[0].high < means[1].value < means[1].high


def test_a_run_of_release_0_1_can_be_plotted():
    run = shutil.copytree(ROOT / "tests/formats/1/run", "run")
    points = json.loads(folder.read_checkpoint(Path(run))["state"].tobytes())["points"]
    rows = folder.read_state(Path(run)).rows
    assert all(
        {"steps": x, f"score/{name}": y}.items() <= next(r for r in rows if r["steps"] == x).items()
        for name, x, _, y in points
    )
    plot_curves(run, "old.pdf")
    assert Path("old.pdf").read_bytes().startswith(b"%PDF")


def test_exploit_reports_its_replys_score_on_seeds_that_chose_nothing(hexwar):
    flags = "--scenario duel --steps 256 --games 40 --set battles=4 --out reply --json"
    result = json.loads(hexwar(f"exploit sample:rusher {flags}").out)
    again = match("reply/bot.onnx", "sample:rusher", "duel", 40)
    assert [result[key] for key in ("opponent", "score", "low", "high")] == ["sample:rusher", *again.interval]
    assert folder.read_plan(Path("reply")).recipe.opponent == {"sample:rusher": 1}
    assert result["low"] > 0.5


def test_exploit_begins_from_the_veteran_unless_the_agent_is_a_stronger_bot(bot_file, monkeypatch):
    monkeypatch.setattr("hexwar_agents.training.exploiting.train", lambda _, **keywords: keywords["start"])
    assert exploit(bot_file, scenario="duel") == "veteran"
    strong = shutil.copy(ROOT / "agents/hexwar_agents/bots/veteran-mech.onnx", "strong.onnx")
    monkeypatch.setattr("hexwar_agents.agents.veteran._load", lambda _: Bot(bot_file))
    assert exploit(strong, scenario="duel") == "strong.onnx"
