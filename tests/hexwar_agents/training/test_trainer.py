import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from hexwar_agents import Bot, load_agent, train
from hexwar_agents.training import ppo
from hexwar_agents.training import run_folder as folder
from hexwar_agents.training.run import Run
from hexwar_cli.main import main
from hexwar_env import Battle, InputError, load_scenario
from tests.playing import python

pytestmark = pytest.mark.usefixtures("quick_and_tidy")
TINY = {"scenario": "duel", "opponent": "random", "width": 16, "games": 2, "steps": 1024, "battles": 4}
TINY |= {"ppo": {"n_steps": 32}}
FIRST = "class First:\n    def act(self, battle):\n        return battle.legal_actions()[0]\n"


def command(capsys, *arguments, code=0):
    with pytest.raises(SystemExit) as stop:
        main(["train", *arguments])
    printed = capsys.readouterr()
    assert stop.value.code == code, printed.err
    return printed


def contents(path):
    return {file: file.read_bytes() for file in Path(path).rglob("*") if file.is_file()}


def press_ctrl_c(monkeypatch, at_step):
    goes_on = Run.goes_on

    def interrupted(run, endings):
        if run.state.steps >= at_step:
            monkeypatch.setattr(Run, "goes_on", goes_on)
            raise KeyboardInterrupt
        return goes_on(run, endings)

    monkeypatch.setattr(Run, "goes_on", interrupted)


@pytest.mark.parametrize("scenario", ["skirmish", "patrol"])
def test_a_short_run_beats_random_and_leaves_its_records(capsys, scenario):
    Path("small.yaml").write_text("width: 16\n")
    flags = ["--config", "small.yaml", "--steps", "100000", "--games", "100", "--opponent", "tactician"]
    result = json.loads(command(capsys, "--scenario", scenario, *flags, "--json").out)
    run = Path("runs", f"{scenario}-1")
    assert result["bot"] == str(run / "bot.onnx")
    assert 100_000 <= result["steps"] < 104_000
    assert result["evaluations"]["random"]["score"] > 0.85
    assert result["low"] <= result["score"] == result["evaluations"]["tactician"]["score"] <= result["high"]
    assert json.loads((run / "evaluation.json").read_text()) == {"format": 1} | result
    assert (run / "curves.png").read_bytes().startswith(b"\x89PNG")
    curves = EventAccumulator(str(run / "tensorboard")).Reload().Tags()["scalars"]
    assert {"score/tactician", "rollout/ep_rew_mean", "train/value_loss"} <= set(curves)


@pytest.mark.parametrize("implementation", ["sb3", "hexwar"])
def test_ppo_alone_learns(implementation):
    keys = {"extend": "ppo", "battles": 64, "games": 200, "ppo": {"learning_rate": 0.005, "batch_size": 256}}
    assert train(TINY | keys | {"implementation": implementation}, steps=60_000).score > 0.75


def test_the_ppo_recipe_is_one_call_of_maskable_ppos_learn_and_resumes(monkeypatch):
    learned, learn = [], MaskablePPO.learn
    monkeypatch.setattr(MaskablePPO, "learn", lambda *a, **k: learned.append(learn(*a, **k)))
    keys = TINY | {"extend": "ppo", "league": {"share": 0.5, "every": 256, "size": 2}}
    first = train(keys, teacher="tactician", out="run")
    assert [type(model) for model in learned] == [MaskablePPO]
    assert (first.steps, learned[0].num_timesteps // 32) == (1024, 512 // 32)  # the first half was cloning
    for name, weights in learned[0].policy.network.arrays().items():
        assert np.array_equal(weights, Bot(first.bot).weights()[name])
    updates = folder.read_checkpoint(Path("run"))["optimiser.shaping.step"]
    assert train(out="run", resume=True, steps=1280).steps == 1280
    after = folder.read_checkpoint(Path("run"))
    assert after["optimiser.shaping.step"] > updates > 4
    assert len(after["ratings"]) == 2


def test_the_default_recipe_never_imports_stable_baselines():
    modules = "hexwar_agents.training.ppo, hexwar_agents.training.cloning, hexwar_agents.training.trainer"
    assert "stable_baselines3" not in python(f"import sys, {modules}; print(*sys.modules)").stdout


@pytest.mark.parametrize("recipe", ["default", "ppo"])
def test_a_seed_settles_the_bot_and_each_run_has_a_fresh_folder(recipe):
    bots = [train(TINY | {"extend": recipe}, seed=seed).bot for seed in (1, 1, 2)]
    assert [bot.parent.name for bot in bots] == ["duel-1", "duel-2", "duel-3"]
    assert bots[0].read_bytes() == bots[1].read_bytes() != bots[2].read_bytes()


def test_a_run_on_a_family_resumes_without_its_file():
    Path("small.yaml").write_text("name: small\nruleset: mech\nsize: [10, 14]\narmy_points: [100, 200]\n")
    recipe = TINY | {"scenario": "small.yaml", "curriculum": [{"until": 0.5, "scenario": "duel"}]}
    assert list(train(recipe, out="run").evaluations["random"].by_scenario) == ["small"]
    Path("small.yaml").unlink()
    assert train(out="run", resume=True, steps=2048).steps >= 2048


def test_minutes_end_the_run_even_within_a_rollout_and_learning_nothing_is_a_failure():
    with pytest.raises(InputError, match="nothing was learned"):
        train(TINY | {"ppo": {"n_steps": 60_000}}, minutes=0.001, out="run")
    assert not {"bot.onnx", "evaluation.json"} & {file.name for file in Path("run").iterdir()}


@pytest.mark.parametrize("while_learning", [True, False])
def test_ctrl_c_cannot_stop_the_saving(monkeypatch, while_learning):
    def press_before(owner, name, when=lambda *_: True):
        def pressed(*arguments):
            if when(*arguments):
                signal.raise_signal(signal.SIGINT)
            return method(*arguments)

        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, pressed)

    press_before(Run, "goes_on", lambda run, _: while_learning and run.state.steps >= 256)
    press_before(folder, "write_checkpoint")
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    result = train(TINY, out="run")
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler
    assert (result.interrupted, result.steps) == (True, 256 if while_learning else 1024)
    assert Bot(result.bot).data == folder.read_checkpoint(Path("run"))["bot"].tobytes()


def test_a_run_is_never_overwritten(capsys):
    train(TINY, out="run")
    before = contents("run")
    assert "add --resume" in command(capsys, "--out", "run", "--steps", "100", code=2).err
    assert "began with another seed" in command(capsys, "--out", "run", "--resume", "--seed", "9", code=2).err
    assert "another scenario" in command(capsys, "--out", "run", "--resume", "--set", "rounds=2", code=2).err
    with folder.claimed(Path("run")):
        assert "another process" in command(capsys, "--out", "run", "--resume", code=2).err
    assert contents("run") == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--scenario skirmsh", "did you mean 'skirmish'"),
        ("--opponent tactican", "did you mean 'tactician'"),
        ("--config leage", "did you mean 'league'"),
        ("--minutes 0", "must be above 0"),
        ("--minutes 1 --steps 5", "not both"),
        ("--scenario duel --scenario patrol", "one game"),
        ("--from lost.onnx", "no such bot file"),
        ("--device abacus", "choose from cpu, auto"),
        ("--resume", "add --out"),
        ("--resume --out nowhere", "no run to resume"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(capsys, flags, message):
    assert message in command(capsys, *flags.split(), code=2).err
    assert list(Path().iterdir()) == []


def test_ctrl_c_leaves_a_bot_and_resuming_restores_weights_optimiser_and_pool(capsys, monkeypatch):
    Path("league.yaml").write_text(
        json.dumps(TINY | {"steps": 4096, "league": {"share": 0.5, "every": 256, "size": 3}})
    )
    press_ctrl_c(monkeypatch, 3500)
    stopped = command(capsys, "--config", "league.yaml", "--set", "rounds=4", "--out", "run", code=130)
    assert "hexwar train --resume --out run" in stopped.err
    assert Bot("run/bot.onnx").ruleset == "mech"
    before = folder.read_checkpoint(Path("run"))
    assert len(set(before["ratings"])) > 1
    assert before["optimiser.network.option_weights.weight.mean"].any()

    Path("league.yaml").unlink()
    press_ctrl_c(monkeypatch, 0)
    assert train(out="run", resume=True).interrupted
    after = folder.read_checkpoint(Path("run"))
    states = [json.loads(arrays.pop("state").tobytes()) | {"seconds": None} for arrays in (before, after)]
    assert states[0] == states[1]
    assert [key for key in before if not np.array_equal(before[key], after[key])] == []

    finished = train(out="run", resume=True)
    assert finished.steps == 4096
    digest = load_scenario("duel", ["rounds=4"]).digest
    assert finished.evaluations["random"].provenance["scenario_hashes"] == {"duel": digest}
    assert train(out="run", resume=True, steps=4224).steps == 4224


def test_a_killed_run_resumes():
    keys = TINY | {"steps": 10**9}
    program = (
        "from hexwar_agents.training import run, trainer; run.SECONDS_BETWEEN_SAVES = 0;"
        f"trainer.train({keys}, out='run')"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as process:
        while process.poll() is None and not Path("run/checkpoint.npz").exists():
            time.sleep(0.05)
        process.kill()
    assert train(out="run", resume=True, steps=1).steps >= 128


def test_a_lost_or_damaged_checkpoint_is_refused_unless_there_is_no_bot_to_lose():
    first = train(TINY, out="run").bot.read_bytes()
    checkpoint = Path("run/checkpoint.npz")
    whole = checkpoint.read_bytes()
    for spoilt in (b"", whole[:999], whole[:999] + b"?" * 9 + whole[1008:]):
        checkpoint.write_bytes(spoilt)
        with pytest.raises(InputError, match=r"cannot be resumed from.*--from"):
            train(out="run", resume=True)
    checkpoint.unlink()
    before = contents("run")
    with pytest.raises(InputError, match=r"no checkpoint.npz.*--from"):
        train(out="run", resume=True)
    assert contents("run") == before
    Path("run/bot.onnx").unlink()
    assert train(out="run", resume=True).bot.read_bytes() == first


def test_an_opponent_that_runs_code_must_be_named_again_to_resume():
    Path("first.py").write_text(FIRST)
    assert "py:first.py:First" in train(TINY, opponent="py:first.py:First", steps=64, out="run").evaluations
    with pytest.raises(InputError, match=r"runs code.*--opponent"):
        train(out="run", resume=True)
    assert train(out="run", resume=True, opponent="py:first.py:First").steps == 64


def test_from_starts_with_a_bots_weights_in_any_scenario_of_its_game(bot_file):
    frozen = TINY | {"width": 32, "ppo": {"learning_rate": 0}}
    assert train(frozen, scenario="skirmish", start=bot_file).bot.read_bytes() == bot_file.read_bytes()
    with pytest.raises(InputError, match="belongs to the mech ruleset"):
        train(TINY, scenario="patrol", start=bot_file)


def test_growth_widens_the_first_bot_once(bot_file):
    frozen = TINY | {"growth": 2, "ppo": {"learning_rate": 0}}
    with pytest.raises(InputError, match="name that bot with --from"):
        train(frozen)
    wider, battle = Bot(train(frozen, start=bot_file, out="run").bot), Battle("duel", 0)
    assert len(wider.data) > len(Bot(bot_file).data)
    assert wider.scores(battle) == pytest.approx(Bot(bot_file).scores(battle), abs=1e-4)
    assert Bot(train(out="run", resume=True, steps=2048).bot).data == wider.data


@pytest.mark.parametrize("scenario", ["duel", "patrol"])
def test_from_takes_the_veteran_of_the_scenarios_game(scenario):
    frozen = TINY | {"steps": 128, "ppo": {"learning_rate": 0}}
    bot, battle = Bot(train(frozen, scenario=scenario, start="Veteran").bot), Battle(scenario, 0)
    assert bot.scores(battle) == pytest.approx(load_agent("veteran").scores(battle))


@pytest.mark.parametrize(
    ("typed", "message"), [('"rules": 0', "'rules' is repeated"), ('"recipy": {}', "did you mean 'recipe'")]
)
def test_a_repeated_or_unknown_key_in_a_runs_plan_is_refused(typed, message):
    train(TINY, steps=128, out="run")
    plan = Path("run/run.json")
    plan.write_text(plan.read_text().replace("{", f"{{{typed},", 1))
    with pytest.raises(InputError, match=message):
        train(out="run", resume=True)


def test_a_curriculum_moves_on(monkeypatch):
    units, update = [], ppo.update

    def watch(run, rollout, rate):
        units.append(rollout.situations["units"].any(3).sum(2).max())
        update(run, rollout, rate)

    monkeypatch.setattr(ppo, "update", watch)
    stages = {"scenario": "skirmish", "curriculum": [{"scenario": "duel", "until": 0.4}]}
    train(TINY | stages | {"steps": 512, "cloning": None})
    assert max(units[:7]) == 2 < max(units[7:])


@pytest.mark.skipif(not torch.accelerator.is_available(), reason="needs a GPU")
def test_a_run_learns_on_a_gpu_and_moves_between_devices(monkeypatch):
    devices, update = [], ppo.update

    def noted(run, *arguments):
        devices.append({weights.device.type for weights in run.learner.parameters()})
        update(run, *arguments)

    monkeypatch.setattr(ppo, "update", noted)
    keys = {"scenario": "duel", "opponent": "random", "width": 16, "steps": 100_000, "games": 200}
    assert train(keys, device="auto", out="run").score > 0.85
    assert devices[-1] == {torch.accelerator.current_accelerator().type}
    for steps, device in ((110_000, "cpu"), (120_000, "auto")):
        assert train(out="run", resume=True, steps=steps, device=device).score > 0.85


def test_a_run_from_a_bot_never_leaves_a_weaker_one():
    spoiling = TINY | {"games": 200, "fine_tuning": 1, "ppo": {"learning_rate": 1, "ent_coef": 100}}
    result, battle = train(spoiling, opponent="tactician", start="veteran", out="run"), Battle("duel", 0)
    assert result.kept_start
    assert Bot(result.bot).scores(battle) == pytest.approx(load_agent("veteran").scores(battle))


def test_a_run_from_a_bot_keeps_what_it_learns(bot_file):
    taught = TINY | {"games": 100, "steps": 8192, "cloning": {"steps": 4096}}
    result = train(taught, start=bot_file, teacher="tactician", out="run")
    assert not result.kept_start
    assert result.bot.read_bytes() != Path("run/start.onnx").read_bytes() == bot_file.read_bytes()
    assert train(out="run", resume=True).steps == result.steps
