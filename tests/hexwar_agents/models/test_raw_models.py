"""Models of the raw state, the board or pointers, as agents and as bots' files."""

import json

import numpy as np
import onnx
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize
from torch import nn

from hexwar_agents import Bot, ModelAgent, OptionPolicy, export_bot, make_vec_env, match
from hexwar_agents.agents.bot_file import seal, unseal
from hexwar_agents.agents.samples import sample_battles
from hexwar_env import Battle, InputError, load_scenario
from hexwar_env.runtime.observer import Form
from hexwar_env.runtime.tables import tables_for

pytestmark = pytest.mark.usefixtures("one_torch_thread")
DUEL, OBSERVED = tables_for("duel"), {"observation": "raw", "pointers": True, "board": True}
COLUMNS = Form(**OBSERVED).columns(DUEL)


class Pointer(nn.Module):
    """It takes tables of any size."""

    def __init__(self):
        super().__init__()
        self.option = nn.Linear(sum(len(COLUMNS[key]) for key in ("pointers", "units", "board")), 1)

    def forward(self, seen):
        pointers, each = seen["pointers"].long(), torch.arange(seen["pointers"].shape[0])[:, None]
        target, _, q, r, *_ = pointers.clamp(min=0).unbind(2)
        rows = [pointers.float(), seen["units"][each, target] / 50, seen["board"][each, :, r, q]]
        return self.option(torch.cat(rows, 2))[..., 0], (seen["objectives"].mean((1, 2)) / 9).tanh()


@pytest.fixture(scope="module")
def pointer(tmp_path_factory):
    torch.manual_seed(0)
    module = Pointer()
    return module, export_bot(module, tmp_path_factory.mktemp("raw") / "bot.onnx", "duel", **OBSERVED)


@pytest.mark.parametrize("scenario", ["duel", "skirmish", "ambush"])
def test_a_pointer_network_plays_alike_as_agent_and_bot_in_any_scenario(pointer, scenario):
    (module, bot), battles = pointer, sample_battles(tables_for(scenario))
    seen = {key: torch.as_tensor(rows) for key, rows in battles.observe(**OBSERVED).items()}
    logits, values = module(seen)
    expected = logits[seen["action_mask"].bool()].detach()
    for agent in bot, ModelAgent(module, **OBSERVED):
        assert np.allclose(agent.score_options(battles), expected, atol=1e-4)
        assert np.allclose(agent.value_positions(battles), values, atol=1e-5)
        assert match(agent, "random", scenario, games=2).forfeits == []


def test_such_a_bot_is_named_searched_over_and_met_like_any_other(pointer):
    bot = pointer[1]
    assert match(f"search@8:{bot.name}", f"easy:{bot.name}", "duel", games=2).forfeits == []
    env = make_vec_env(2, scenario="duel", opponent=bot.name, seed=0)
    assert np.isfinite(env.reset()["battle"]).all()
    with pytest.raises(InputError, match="reads `objectives`, and this scenario has no such table"):
        match(bot, "random", load_scenario("duel").vary({"objectives": []}), games=2)


def test_its_file_names_what_it_reads_and_picks_columns_by_name(pointer):
    module, bot = pointer
    card = json.loads(onnx.load_from_string(bot.data).metadata_props[0].value)
    assert card["format"] == 2
    assert card["observes"]["tables"].keys() == {"objectives", "units", "board", "pointers", "action_mask"}

    battles, (graph, card) = sample_battles(DUEL), unseal(bot.data, "bot")
    card.observes.tables |= {key: COLUMNS[key][::-1] for key in ("units", "board")}
    seen = {key: torch.as_tensor(rows) for key, rows in battles.observe(**OBSERVED).items()}
    logits, _ = module(seen | {"units": seen["units"].flip(2), "board": seen["board"].flip(1)})
    expected = logits[seen["action_mask"].bool()].detach()
    assert np.allclose(Bot(seal(graph, card)).score_options(battles), expected, atol=1e-4)
    card.observes.tables["units"] += ("morale",)
    with pytest.raises(InputError, match=r"reads units\.morale"):
        Bot(seal(graph, card)).act(Battle("duel"))


def test_a_stock_model_is_given_what_its_spaces_say_and_fits_only_those(tmp_path):
    env, battles = VecNormalize(make_vec_env(4, scenario="duel", seed=0, **OBSERVED)), sample_battles(DUEL)
    model = MaskablePPO("MultiInputPolicy", env, n_steps=16, n_epochs=1, seed=0).learn(64)
    seen = battles.observe(**OBSERVED)
    expected, _ = model.predict(env.normalize_obs(seen), action_masks=seen["action_mask"], deterministic=True)
    assert len(set(expected.tolist())) > 1
    for agent in ModelAgent(model), export_bot(model, tmp_path / "bot.onnx", "duel"):
        assert np.array_equal(agent.choose(battles, battles.everyone), expected)
        with pytest.raises(InputError, match="and this scenario's is"):
            match(agent, "random", "skirmish", games=2)


@pytest.mark.parametrize("policy", ["MultiInputPolicy", OptionPolicy])
def test_a_model_of_the_features_and_the_board_plays(policy):
    model = MaskablePPO(policy, make_vec_env(2, scenario="duel", board=True), n_steps=32)
    assert match(ModelAgent(model), "search@8", "duel", games=2).forfeits == []


def test_a_module_that_is_given_the_wrong_observation_is_told_what_to_pass(tmp_path):
    class ByRow(nn.Module):
        def forward(self, battle, units, abilities, options, owners):
            return options[:, 0]

    for module, keywords, words in [
        (Pointer(), {}, "pass the same keywords"),
        (Pointer(), {"pointer": True}, "did you mean 'pointers'"),
        (Pointer(), {"observation": "rawer"}, "'features', 'raw'"),
        (ByRow(), OBSERVED, "one mapping of observations"),
    ]:
        with pytest.raises(InputError, match=words):
            export_bot(module, tmp_path / "bot.onnx", "duel", **keywords)
        with pytest.raises(InputError, match=words):
            ModelAgent(module, **keywords).act(Battle("duel"))
    assert list(tmp_path.iterdir()) == []
