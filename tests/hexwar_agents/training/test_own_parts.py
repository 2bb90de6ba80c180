"""A user's network, loss and callback in the trainer."""

import csv
import json
import shutil
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from torch import nn

from hexwar_agents import Bot, OptionNetwork, Sampling, Search, match, ppo_loss, train
from hexwar_agents.training import run_folder as folder
from hexwar_env import Battle, InputError
from tests.hexwar_agents import own_ideas
from tests.hexwar_agents.own_ideas import Recurrent
from tests.hexwar_agents.training.test_trainer import TINY

pytestmark = pytest.mark.usefixtures("quick_and_tidy")


class Plain(nn.Module):
    def __init__(self, columns):
        super().__init__()
        self.logit, self.value = nn.LazyLinear(1), nn.Linear(columns["battle"], 1)
        self.gain = nn.Parameter(torch.tensor(1.0))

    def forward(self, battle, units, abilities, options, owners):
        return self.gain * self.logit(options), self.value(battle)


def test_our_own_network_and_loss_passed_in_give_the_default_bot():
    updates = []
    ours = train(TINY, network=OptionNetwork, loss=ppo_loss, callback=updates.append)
    assert ours.bot.read_bytes() == train(TINY).bot.read_bytes()
    assert ours.bot.read_bytes() != train(TINY, loss=lambda batch: -ppo_loss(batch)).bot.read_bytes()
    assert [update.steps for update in updates] == list(range(32, 1025, 32))
    assert "approx_kl" in updates[-1].metrics


@pytest.mark.parametrize("network", [Plain, Recurrent])
def test_the_loss_sees_the_probabilities_and_values_that_the_network_played_by(network):
    gaps, spreads = [], []

    def loss(batch):
        played_values = batch.returns - batch.advantages
        gaps.extend(
            [(batch.log_probs - batch.old_log_probs).abs().max(), (batch.values - played_values).abs().max()]
        )
        spreads.append(batch.values.std())
        assert torch.equal(batch.inputs["owners"], batch.owners)
        return ppo_loss(batch)

    keys = {"cloning": None, "steps": 4096, "ppo": {"n_steps": 16, "learning_rate": 0, "batch_size": 32}}
    train(TINY | keys, network=network, loss=loss, callback=lambda update: update.steps < 384)
    assert len(gaps) == 2 * 384 // 32
    assert max(gaps) < 1e-4 < min(spreads)


def test_a_users_network_learns_and_a_seed_settles_it():
    keys = TINY | {"steps": 8192, "battles": 32, "games": 100, "ppo": {"n_steps": 8}}
    first, second = (train(keys, network=Plain) for _ in range(2))
    assert first.score > 0.75
    assert first.bot.read_bytes() == second.bot.read_bytes()
    frozen = TINY | {"steps": 64, "ppo": {"learning_rate": 0}}
    assert train(frozen, network=Plain, start=first.bot).bot.read_bytes() == first.bot.read_bytes()
    with pytest.raises(InputError, match="has another network"):
        train(frozen, network=Plain, start="veteran")


def test_a_recurrent_network_trains_in_a_league_resumes_plays_and_is_an_opponent(hexwar):
    shutil.copy(own_ideas.__file__, "own.py")
    keys = {"steps": 512, "ppo": {"n_steps": 8}, "league": {"share": 0.5, "every": 128, "size": 2}}
    Path("tiny.yaml").write_text(json.dumps(TINY | keys))
    own = "--network py:own.py:Recurrent --loss py:own.py:penalised --callback py:own.py:log_size"
    hexwar(f"train --config tiny.yaml --out run {own}")
    assert "pass it again with --loss" in hexwar("train --resume --out run", 2).err
    before = folder.read_checkpoint(Path("run"))
    hexwar(f"train --resume --out run {own}")
    after = folder.read_checkpoint(Path("run"))
    assert [key for key in before if not np.array_equal(before[key], after[key])] in ([], ["state"])
    hexwar(f"train --resume --out run --steps 576 {own}")
    last = list(csv.DictReader(Path("run/metrics.csv").read_text().splitlines()))[-1]
    assert (last["steps"], float(last["train/kl"]) >= 0, float(last["train/weight_norm"]) > 0) == (
        "576",
        True,
        True,
    )

    bot = Bot("run/bot.onnx")
    module = Recurrent({key: len(names) for key, names in bot.features.items()}, 16)
    weights = folder.read_checkpoint(Path("run"))
    module.load_state_dict({k: torch.tensor(weights[f"network.module.{k}"]) for k in module.state_dict()})
    battle, memories, forgetful = Battle("duel", 3), torch.zeros(2, 1, 16), 0
    while not battle.over:
        seen, side = battle.batch.observe(options="compact"), battle.decision.side
        inputs = [torch.tensor(seen[key]) for key in ("battle", "units", "abilities", "options", "owners")]
        with torch.no_grad():
            logits, _, memories[side] = module(*inputs, memories[side])
        expected = pytest.approx(logits.numpy() * weights["network.sharpness"], abs=1e-4)
        assert list(bot.consider(battle).scores.values()) == expected
        forgetful += list(bot.consider(battle.clone(0)).scores.values()) != expected
        battle.apply(bot.act(battle))
    assert forgetful > 5

    assert match(Sampling(bot), min(Path("run/checkpoints").iterdir()), "duel", 8).forfeits == []
    env = gym.make("HexWar-v0", scenario="duel", opponent=bot)
    games = []
    for _ in range(2):
        seen, over = env.reset(seed=4)[0], False
        while not over:
            seen, _, over, _, _ = env.step(np.flatnonzero(seen["action_mask"])[-1])
        games.append(env.unwrapped.battle.to_dict())
    assert games[0] == games[1]
    with pytest.raises(InputError, match="has a memory"):
        Search(bot)


def returning(outputs):
    class Wrong(Plain):
        def forward(self, battle, units, abilities, options, owners):
            return outputs(*super().forward(battle, units, abilities, options, owners))

    return Wrong


@pytest.mark.parametrize(
    ("network", "message"),
    [
        (returning(lambda logits, values: logits), r"wrong shape.*logits of shape \(\d+,\) and values of"),
        (returning(lambda logits, values: (values, values)), "wrong shape"),
        (returning(lambda logits, values: (logits.repeat(1, 3), values)), r"it returns \(\d+, 3\)"),
        (returning(lambda logits, values: (logits @ values, values)), "the network raised RuntimeError at"),
        (returning(lambda logits, values: (logits / 0, values)), "returns NaN or infinity"),
        (nn.Linear(3, 3), r"forward must take \(battle, units"),
        (lambda: "a network", "must be a torch module"),
        ("mine.py:Net", "expected py:FILE.py:NAME"),
        (7, "expected a class or a function"),
    ],
)
def test_a_wrong_network_is_refused_before_anything_is_written(network, message):
    with pytest.raises(InputError, match=message):
        train(TINY, network=network)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda loss: loss + torch.nan, "the loss is NaN"),
        (lambda loss: (loss - loss.detach()).sqrt(), "the loss's gradient is"),
        (lambda loss: loss.repeat(2), r"one number, with a gradient; found shape \(2,\)"),
        (lambda loss: 1 / 0, r"the loss raised ZeroDivisionError at test_own_parts.py:\d+"),
    ],
)
def test_a_failing_loss_stops_the_run_and_keeps_the_last_good_checkpoint(spoil, message):
    steps = [0]

    def loss(batch):
        return spoil(ppo_loss(batch)) if steps[-1] >= 320 else ppo_loss(batch)

    keys = {"keep_every": 256, "cloning": None, "steps": 384, "ppo": {"n_steps": 8}}
    with pytest.raises(InputError, match=f"(?s){message}.*last good checkpoint and bot, of step 256"):
        train(TINY | keys, loss=loss, callback=lambda update: steps.append(update.steps), out="run")
    assert Path("run/bot.onnx").read_bytes() == Path("run/checkpoints/0000000256.onnx").read_bytes()
    assert train(out="run", resume=True, loss=ppo_loss).steps == 384


def test_a_callback_that_raises_stops_the_run_where_it_is():
    def callback(update):
        assert update.steps < 96, "too far"

    with pytest.raises(
        InputError, match=r"(?s)callback raised AssertionError.*too far.*of step 96"
    ) as caught:
        train(TINY, callback=callback, out="run")
    assert isinstance(caught.value.__cause__, AssertionError)
    assert folder.read_state(Path("run")).steps == 96
    assert train(out="run", resume=True).steps == 1024


def test_maskable_ppo_takes_a_callback_but_no_loss():
    assert train(TINY | {"extend": "ppo"}, callback=lambda update: update.steps < 64).steps == 64
    with pytest.raises(InputError, match="implementation=hexwar"):
        train(TINY | {"extend": "ppo"}, loss=ppo_loss)


@pytest.mark.parametrize("scenario", ["fog-mech", "missions-mech"])
def test_a_recurrent_network_learns_from_what_it_played_by_under_fog_and_in_missions(scenario):
    gaps = []

    def loss(batch):
        gaps.append((batch.log_probs - batch.old_log_probs).abs().max())
        return ppo_loss(batch)

    keys = {"scenario": scenario, "cloning": None, "steps": 10**6, "battles": 32}
    keys |= {"ppo": {"n_steps": 8, "learning_rate": 0}}
    train(TINY | keys, network=Recurrent, loss=loss, callback=lambda _: len(gaps) < 3)
    assert max(gaps) < 1e-4


def test_a_network_that_cannot_be_a_bot_is_refused_before_it_learns():
    network = returning(lambda logits, values: (logits + torch.rand_like(logits), values))
    with pytest.raises(InputError, match="cannot be made a bot's ONNX file"):
        train(TINY, network=network, out="run")
    assert not Path("run/run.json").exists()
