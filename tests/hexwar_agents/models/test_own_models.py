import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize
from torch import nn

from hexwar_agents import ModelAgent, OptionPolicy, export_bot, legal_rows, make_vec_env, match
from hexwar_agents.agents.samples import sample_battles
from hexwar_env import Battle, InputError
from hexwar_env.runtime.tables import tables_for
from tests.hexwar_agents.own_ideas import Recurrent

pytestmark = pytest.mark.usefixtures("one_torch_thread")
DUEL = tables_for("duel")


class ByRow(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Dropout(0.5), nn.Linear(len(DUEL.features["options"]), 1))

    def forward(self, battle, units, abilities, options, owners):
        return self.layers(options)[:, 0]


class Whole(nn.Module):
    """Reads every table, hides illegal actions itself, and gives a value too."""

    def __init__(self, outputs=DUEL.action_count):
        super().__init__()
        self.layer = nn.Linear(sum(map(np.prod, DUEL.shapes.values())), outputs)

    def forward(self, observations):
        logits = self.layer(torch.cat([observations[key].flatten(1) for key in DUEL.shapes], 1))
        return logits.masked_fill(observations["action_mask"] == 0, -torch.inf), logits.mean(1)


@pytest.fixture(scope="module")
def battles():
    torch.manual_seed(0)
    return sample_battles(DUEL, 200, 20)


@pytest.fixture(scope="module")
def positions(battles):
    return battles.observe()


def test_a_module_that_scores_rows_plays_its_best_without_dropout_and_stays_in_training(battles, positions):
    module = ByRow()
    scores = module.layers[1](torch.as_tensor(positions["options"]))[..., 0].detach().numpy()
    chosen = ModelAgent(module).choose(battles, battles.everyone)
    best = np.where(positions["action_mask"], scores, -np.inf).max(axis=1)
    assert np.allclose(scores[np.arange(len(chosen)), chosen], best, atol=1e-6)
    assert all(part.training for part in module.modules())
    assert match(ModelAgent(module), "random", "skirmish", games=4).forfeits == []


def test_a_module_that_reads_whole_observations_plays_alike_as_agent_and_bot(battles, positions, tmp_path):
    module = Whole()
    expected = module({key: torch.as_tensor(rows) for key, rows in positions.items()})[0].argmax(1)
    bot = export_bot(module, tmp_path / "bot.onnx", "duel")
    assert np.array_equal(ModelAgent(module).choose(battles, battles.everyone), expected)
    assert np.array_equal(bot.choose(battles, battles.everyone), expected)
    values = module({key: torch.as_tensor(rows) for key, rows in positions.items()})[1].detach()
    assert np.allclose(bot.value_positions(battles), values, atol=1e-5)
    assert match(f"search@8:{tmp_path / 'bot.onnx'}", bot, "duel", games=2).forfeits == []
    with pytest.raises(InputError, match="reads 2 rows of `units`, and this scenario has 6"):
        bot.act(Battle("skirmish"))


def test_a_model_made_for_other_spaces_stops_a_match_instead_of_losing_it(tmp_path):
    model = MaskablePPO("MultiInputPolicy", make_vec_env(2, scenario="duel"), n_steps=32)
    bot = export_bot(model, tmp_path / "bot.onnx", "duel")
    for agent in (bot, f"search@8:{tmp_path / 'bot.onnx'}", ModelAgent(model)):
        with pytest.raises(InputError, match="and this scenario"):
            match(agent, "random", "skirmish", games=4)


def test_a_stock_model_with_several_heads_plays_alike_as_agent_and_bot(battles, positions, tmp_path):
    env = make_vec_env(4, scenario="duel", actions="multi", options=False)
    model = MaskablePPO("MultiInputPolicy", env, n_steps=16, seed=0).learn(64)
    chosen = export_bot(model, tmp_path / "bot.onnx", "duel").choose(battles, battles.everyone)
    assert np.array_equal(chosen, ModelAgent(model).choose(battles, battles.everyone))
    assert np.array_equal(chosen, ModelAgent(model.policy).choose(battles, battles.everyone))
    assert len(set(battles.heads.tolist())) > 1 < len(set(chosen.tolist()))


def test_a_model_that_does_not_fit_is_refused_and_no_file_is_written(battles, positions, tmp_path):
    for module, scenario in ((Whole(), "skirmish"), (Whole(5), "duel"), (nn.Linear(3, 3), "duel")):
        with pytest.raises(InputError, match="does not run on the mech game's observations"):
            export_bot(module, tmp_path / "bot.onnx", scenario)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(InputError, match="or a torch module"):
        ModelAgent("model.zip")
    nn.init.constant_((module := ByRow()).layers[1].bias, torch.nan)
    with pytest.raises(InputError, match="no NaN"):
        ModelAgent(module).choose(battles, battles.everyone)


class WithMore(ByRow):
    def __init__(self, more):
        super().__init__()
        self.more = more

    def forward(self, battle, units, abilities, options, owners):
        pooled = torch.zeros_like(battle[:, :1]).index_add(0, owners, options[:, :1] * 0 + 0.01)
        return super().forward(battle, units, abilities, options, owners), *self.more(battle, pooled)


def test_a_column_of_values_is_kept_and_may_read_the_options(battles, positions, tmp_path):
    bot = export_bot(WithMore(lambda battle, pooled: (pooled, battle)), tmp_path / "bot.onnx", "duel")
    counts = np.bincount(legal_rows(positions)[0]["owners"])
    assert np.allclose(bot.value_positions(battles), np.minimum(counts / 100, 1), atol=1e-5)
    assert match(f"search@8:{tmp_path / 'bot.onnx'}", "random", "duel", games=2).forfeits == []


@pytest.mark.parametrize("more", [lambda battle, _: (battle,), lambda _, pooled: (pooled + 40,)])
def test_an_output_that_is_no_outcome_is_not_taken_for_one(more, tmp_path):
    assert (
        export_bot(WithMore(more), tmp_path / "bot.onnx", "duel").value_positions(Battle("duel").batch)
        is None
    )


def test_a_normalised_model_plays_alike_as_agent_and_bot_and_needs_its_statistics(
    battles, positions, tmp_path
):
    env = VecNormalize(make_vec_env(4, scenario="duel", seed=0))
    model = MaskablePPO("MultiInputPolicy", env, n_steps=16, n_epochs=1, seed=0).learn(64)
    masks = positions["action_mask"]
    expected, _ = model.predict(env.normalize_obs(positions), action_masks=masks, deterministic=True)
    assert (expected != model.predict(positions, action_masks=masks, deterministic=True)[0]).any()
    bot = export_bot(model, tmp_path / "bot.onnx", "duel")
    assert np.array_equal(bot.choose(battles, battles.everyone), expected)
    assert np.array_equal(ModelAgent(model).choose(battles, battles.everyone), expected)
    assert match(ModelAgent(model), "random", "duel", games=2, out=tmp_path / "out").forfeits == []

    model.save(tmp_path / "model")
    with pytest.raises(InputError, match="learned under VecNormalize"):
        ModelAgent(MaskablePPO.load(tmp_path / "model"))
    with pytest.raises(InputError, match="learned under VecNormalize"):
        export_bot(MaskablePPO.load(tmp_path / "model"), tmp_path / "bot.onnx", "duel")
    loaded = ModelAgent(MaskablePPO.load(tmp_path / "model", env))
    assert np.array_equal(loaded.choose(battles, battles.everyone), expected)


@pytest.mark.parametrize("keys", [None, ["units"], ["action_mask"]])
def test_option_policy_refuses_scaled_flags(keys):
    env = VecNormalize(make_vec_env(2, scenario="duel"), norm_obs_keys=keys)
    with pytest.raises(InputError, match="norm_obs=False"):
        MaskablePPO(OptionPolicy, env, n_steps=32).learn(64)


def test_a_value_learned_from_scaled_rewards_is_left_out(tmp_path):
    env = VecNormalize(make_vec_env(2, scenario="duel"), norm_obs=False)
    model = MaskablePPO(OptionPolicy, env, n_steps=32, n_epochs=1, policy_kwargs={"width": 16}).learn(64)
    assert export_bot(model, tmp_path / "bot.onnx", "duel").value_positions(Battle("duel").batch) is None


def test_recurrent_ppo_plays_with_its_memory_and_with_masks(tmp_path):
    keywords = {"lstm_hidden_size": 4, "n_lstm_layers": 2}
    env = make_vec_env(2, scenario="duel", options=False)
    model = RecurrentPPO("MultiInputLstmPolicy", env, n_steps=64, policy_kwargs=keywords, seed=0)
    model.policy.action_net.weight.data *= 1000
    agents = ModelAgent(model), export_bot(model, tmp_path / "bot.onnx", "duel")
    battle, forgetful = Battle("duel", 0), 0
    states = [(torch.zeros(2, 1, 4),) * 2] * 2
    for _ in range(12):
        side, seen = battle.decision.side, battle.batch.observe(options=False)
        with torch.no_grad():
            odds, states[side] = model.policy.get_distribution(
                model.policy.obs_to_tensor(seen)[0], states[side], torch.zeros(1)
            )
        legal = odds.distribution.logits[0].numpy()[seen["action_mask"][0] == 1]
        expected = pytest.approx(legal - legal[0], abs=1e-4)
        for agent in agents:
            scores = np.array([*agent.consider(battle).scores.values()])
            assert scores - scores[0] == expected
        scores = np.array([*agents[0].consider(battle.clone(0)).scores.values()])
        forgetful += scores - scores[0] != expected
        action = agents[0].act(battle)
        assert battle.encode(action) == np.flatnonzero(seen["action_mask"])[legal.argmax()]
        battle.apply(action)
    assert forgetful > 3
    assert match(*agents, "duel", 2).forfeits == []


def test_a_recurrent_module_is_handed_back_each_sides_memory():
    module, calls = Recurrent({key: len(names) for key, names in DUEL.features.items()}, 4), ([], [])
    module.register_forward_hook(
        lambda _, given, made: calls[battle.decision.side].append((given[-1], made[-1]))
    )
    agent, battle = ModelAgent(module), Battle("duel", 0)
    for _ in range(12):
        battle.apply(agent.act(battle))
    for side in calls:
        given, made = map(torch.cat, zip(*side, strict=True))
        assert not given[0].any()
        assert made.any()
        assert torch.equal(given[1:], made[:-1])


def test_a_model_of_stacked_frames_is_refused_by_name(tmp_path):
    stacked = MaskablePPO(
        "MultiInputPolicy", VecFrameStack(make_vec_env(2, scenario="duel", options=False), 2), n_steps=32
    )
    with pytest.raises(InputError, match="VecFrameStack"):
        ModelAgent(stacked)
    with pytest.raises(InputError, match="VecFrameStack"):
        export_bot(stacked, tmp_path / "bot.onnx", "duel")
    with pytest.raises(InputError, match="VecFrameStack"):
        MaskablePPO(OptionPolicy, VecFrameStack(make_vec_env(2, scenario="duel"), 2))
