import numpy as np
import pytest
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.distributions import MaskableCategorical
from stable_baselines3 import PPO
from stable_baselines3.common.save_util import load_from_zip_file, save_to_zip_file
from stable_baselines3.common.vec_env import VecEnvWrapper

from hexwar_agents import LegalRowsBuffer, OptionPolicy, export_bot, legal_rows, make_vec_env
from hexwar_agents.agents.samples import sample_battles
from hexwar_env import InputError
from hexwar_env.runtime.tables import tables_for

pytestmark = pytest.mark.usefixtures("one_torch_thread")


def model_for(scenario="skirmish", **keywords):
    env = make_vec_env(8, scenario=scenario, illegal="raise")
    return MaskablePPO(OptionPolicy, env, n_steps=16, seed=0, policy_kwargs={"width": 16}, **keywords)


def tensors(arrays):
    return {key: torch.as_tensor(rows) for key, rows in arrays.items()}


@pytest.fixture
def policy():
    policy = model_for().policy.requires_grad_(False)
    policy.network.sharpness.fill_(20)
    return policy


@pytest.fixture
def positions():
    return sample_battles(tables_for("skirmish")).observe()


def test_probabilities_and_entropy_are_those_of_a_masked_categorical(policy, positions):
    inputs, actions = legal_rows(positions)
    logits = torch.zeros(positions["action_mask"].shape)
    logits[inputs["owners"], actions] = policy.network(**tensors(inputs))[0]
    expected = MaskableCategorical(logits=logits, masks=positions["action_mask"])
    chosen, _, log_probs = policy(tensors(positions))
    _, again, entropy = policy.evaluate_actions(tensors(positions), chosen)
    assert torch.allclose(log_probs, expected.log_prob(chosen), atol=1e-5)
    assert torch.equal(again, log_probs)
    assert torch.allclose(entropy, expected.entropy(), atol=1e-5)
    assert np.array_equal(policy.predict(positions, deterministic=True)[0], expected.probs.argmax(1))


def test_actions_are_drawn_as_often_as_their_probability(policy, positions):
    widest = positions["action_mask"].sum(1).argmax()
    copies = tensors({key: rows[[widest] * 2000] for key, rows in positions.items()})
    expected = policy.get_distribution(copies).distribution.probs[0]
    drawn = torch.bincount(policy(copies)[0], minlength=len(expected)) / 2000
    assert (drawn - expected).abs().max() < 0.04


def test_a_narrower_mask_is_obeyed(policy, positions):
    first = positions["action_mask"].argmax(1)
    masks = np.eye(positions["action_mask"].shape[1], dtype=bool)[first]
    assert np.array_equal(policy(tensors(positions), action_masks=masks)[0], first)


def test_the_order_and_padding_of_rows_change_nothing(policy, positions):
    inputs, _ = legal_rows(positions)
    shuffled = {key: np.pad(inputs[key][:, ::-1], [(0, 0), (2, 3), (0, 0)]) for key in ("units", "abilities")}
    for expected, found in zip(
        policy.network(**tensors(inputs)), policy.network(**tensors(inputs | shuffled)), strict=True
    ):
        assert torch.allclose(expected, found, atol=1e-4)


@pytest.mark.parametrize("scenario", ["skirmish", "patrol"])
def test_the_legal_rows_buffer_teaches_what_the_stock_buffer_does(scenario):
    untrained = model_for(scenario).policy.parameters_to_vector()
    stock, lean = (
        model_for(scenario, batch_size=128, n_epochs=2, rollout_buffer_class=buffer).learn(256)
        for buffer in (None, LegalRowsBuffer)
    )
    assert np.abs(stock.policy.parameters_to_vector() - untrained).max() > 5e-4
    assert np.allclose(stock.policy.parameters_to_vector(), lean.policy.parameters_to_vector(), atol=2e-5)


def test_a_saved_model_loads(tmp_path):
    model = model_for()
    model.save(tmp_path / "model")
    loaded = MaskablePPO.load(tmp_path / "model")
    assert np.array_equal(loaded.policy.parameters_to_vector(), model.policy.parameters_to_vector())
    model.policy.save(tmp_path / "policy")
    alone = OptionPolicy.load(tmp_path / "policy")
    assert np.array_equal(alone.parameters_to_vector(), model.policy.parameters_to_vector())


class WithFewerColumns(VecEnvWrapper):
    """Without each table's last column."""

    def __init__(self, env):
        shapes = {key: table.shape for key, table in self.cut(env.observation_space.sample()).items()}
        tables = {key: spaces.Box(-np.inf, np.inf, shape) for key, shape in shapes.items()}
        super().__init__(env, spaces.Dict(tables))

    @staticmethod
    def cut(observed):
        return {key: table if key == "action_mask" else table[..., :-1] for key, table in observed.items()}

    def reset(self):
        return self.cut(self.venv.reset())

    def step_wait(self):
        observed, *rest = self.venv.step_wait()
        return self.cut(observed), *rest


def test_a_model_with_release_0_1s_names_and_fewer_columns_loads_as_the_changelog_says(tmp_path, positions):
    env = make_vec_env(8, scenario="skirmish")
    old = MaskablePPO(OptionPolicy, WithFewerColumns(env), n_steps=16, policy_kwargs={"width": 16}).learn(128)
    old.save(tmp_path / "new.zip")
    data, parameters, _ = load_from_zip_file(tmp_path / "new.zip")
    weights = parameters["policy"].items()
    parameters["policy"] = {
        k.replace("option_weights", "taste").replace("option_bias", "mood"): x for k, x in weights
    }
    save_to_zip_file(tmp_path / "old.zip", data | {"policy_class": None}, parameters)

    new = {"policy_class": OptionPolicy, "rollout_buffer_class": LegalRowsBuffer}
    model = MaskablePPO.load(
        tmp_path / "old.zip", env, custom_objects=new | {"observation_space": env.observation_space}
    )
    expected = old.policy(tensors(WithFewerColumns.cut(positions)), deterministic=True)
    for found, wanted in zip(model.policy(tensors(positions), deterministic=True), expected, strict=True):
        assert torch.allclose(found, wanted, atol=1e-5)
    added = model.policy.network.reader.ability.weight[:, -1]
    assert not added.any()
    model.learn(128)
    assert added.any()


@pytest.mark.parametrize("keywords", [{"options": False}, {"actions": "multi"}])
def test_spaces_without_option_rows_are_refused(keywords):
    with pytest.raises(InputError, match="actions='flat' and options=True"):
        MaskablePPO(OptionPolicy, make_vec_env(2, **keywords))


def test_what_cannot_be_exported_is_refused(tmp_path):
    stock = PPO("MultiInputPolicy", make_vec_env(2, scenario="duel"), n_steps=32)
    with pytest.raises(InputError, match="ModelAgent"):
        export_bot(stock, tmp_path / "bot.onnx", "duel")
    with pytest.raises(InputError, match="does not run on the galactic"):
        export_bot(model_for("duel"), tmp_path / "bot.onnx", "patrol")
