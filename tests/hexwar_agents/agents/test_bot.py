import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import pytest
import torch

from hexwar_agents import Bot, OptionNetwork, export_bot, load_agent
from hexwar_agents.agents.bot_file import seal, unseal
from hexwar_agents.agents.legal_rows import INPUTS, best_rows
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.networks.export import network_of
from hexwar_env import Battle, InputError
from hexwar_env.agents.network import Network
from hexwar_env.runtime.tables import tables_for


def with_options(bot_file, columns):
    model, card = unseal(bot_file.read_bytes(), "bot")
    card.features.options = columns(card.features.options)
    return Bot(seal(model, card))


def torch_outputs(network, battles):
    observed = battles.observe(options="compact")
    with torch.no_grad():
        return [out.numpy() for out in network(*(torch.as_tensor(observed[key]) for key in INPUTS))]


def assert_all_agree(bot, network, battles):
    logits, values = torch_outputs(network, battles)
    assert bot.policy(bot.ruleset).is_compiled
    assert logits.std() > 0.01
    assert values.std() > 0.01
    for runner in (bot, bot.onnx_network):
        assert np.abs(runner.score_options(battles) - logits).max() < 2e-5 * (1 + np.abs(logits).max())
        assert np.abs(runner.value_positions(battles) - values).max() < 2e-5
    observed = battles.observe(options="compact")
    best = observed["actions"][best_rows(logits, observed["owners"])]
    assert (bot.choose(battles, battles.everyone) == best).mean() > 0.95  # the rest are ties


@pytest.mark.parametrize("scenario", ["skirmish", "swarm", "legion", "any-mech", "front", "any-galactic"])
def test_the_engine_torch_and_onnx_runtime_agree_on_the_veteran(scenario):
    tables = tables_for(scenario)
    bot = Bot(load_agent("veteran").for_game(tables.ruleset.name).data)
    battles = sample_battles(tables, 100, steps=12 * tables.shapes["units"][0])  # into every phase
    assert_all_agree(bot, network_of(bot, tables), battles)


@pytest.mark.parametrize("width", [10, 50, 1024])
def test_the_engine_agrees_with_torch_at_any_width(width):
    torch.manual_seed(width)
    tables = tables_for("swarm")
    network, battles = (
        OptionNetwork({k: len(v) for k, v in tables.features.items()}, width),
        sample_battles(tables),
    )
    network.sharpness.fill_(0.7)
    agent = Network({name: tensor.numpy() for name, tensor in network.state_dict().items()}, "mech")
    logits, values = torch_outputs(network, battles)
    assert np.allclose(agent.score_options(battles), logits, atol=1e-5)
    assert np.allclose(agent.value_positions(battles), values, atol=1e-5)


def test_a_bot_of_the_first_release_plays_in_the_engine():
    path = Path(__file__).parents[2] / "formats/1/run/bot.onnx"
    bot = Bot(path)
    tables = tables_for({"mech": "skirmish", "galactic": "patrol"}[bot.ruleset])
    assert bot.features != tables.features
    assert_all_agree(bot, network_of(bot, tables), sample_battles(tables))


def test_a_network_with_our_tensors_and_another_graph_plays_as_its_graph_says(tmp_path):
    class Contrary(OptionNetwork):
        def logits(self, *inputs):
            return -super().logits(*inputs)

    tables = tables_for("duel")
    network, battles = Contrary({k: len(v) for k, v in tables.features.items()}, 16), sample_battles(tables)
    bot = export_bot(network, tmp_path / "bot.onnx", "duel")
    assert not bot.policy("mech").is_compiled
    assert np.allclose(bot.score_options(battles), torch_outputs(network, battles)[0], atol=1e-5)


def test_the_first_of_tied_rows_is_best():
    scores, owners = np.array([1.0, 3, 3, -2, 0, 5]), np.array([0, 0, 0, 1, 2, 2])
    assert best_rows(scores, owners).tolist() == [1, 3, 5]


def test_a_bot_and_its_pickle_play_their_best_scored_action_to_the_end(bot_file):
    bot, battle = Bot(bot_file), Battle("duel", seed=3)
    twin = pickle.loads(pickle.dumps(bot))
    while not battle.over:
        scores = bot.scores(battle)
        assert bot.act(battle) == twin.act(battle) == max(scores, key=scores.get)
        battle.apply(bot.act(battle))


def test_columns_are_picked_by_name(bot_file):
    battles, reversed_bot = (
        sample_battles(tables_for("duel")),
        with_options(bot_file, lambda columns: columns[::-1]),
    )
    observed = battles.observe(options="compact")
    observed["options"] = observed["options"][:, ::-1].copy()
    turned = SimpleNamespace(observe=lambda *_, **__: observed, tables=battles.tables)
    expected = Bot(bot_file).onnx_network.score_options(turned)
    assert np.array_equal(reversed_bot.onnx_network.score_options(battles), expected)
    assert reversed_bot.policy("mech").is_compiled
    assert np.allclose(reversed_bot.score_options(battles), expected, atol=1e-5)


def test_a_missing_column_is_named(bot_file):
    with pytest.raises(InputError, match=r"reads options\.morale, which"):
        with_options(bot_file, lambda columns: ("morale", *columns[1:])).check("mech")


def test_the_other_game_is_refused(bot_file):
    with pytest.raises(InputError, match="belongs to the mech ruleset, and cannot be used in the galactic"):
        Bot(bot_file).act(Battle("patrol", seed=0))


def test_a_file_that_is_cut_or_changed_anywhere_is_refused(bot_file):
    data = bot_file.read_bytes()
    for place in [*range(0, len(data), len(data) // 60), *range(len(data) - 90, len(data), 7)]:
        for spoilt in (data[:place], data[:place] + bytes([data[place] ^ 0x81]) + data[place + 1 :]):
            with pytest.raises(InputError, match="is damaged, or is not a HexWar bot"):
                Bot(spoilt)


def test_a_later_format_asks_for_an_upgrade(bot_file):
    with pytest.raises(InputError, match=r"has bot format 3.*upgrade"):
        Bot(bot_file.read_bytes().replace(b'"format":1', b'"format":3'))


def test_weights_in_another_file_are_refused(bot_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model, card = unseal(bot_file.read_bytes(), "bot")
    weights = model.graph.initializer[0]
    (tmp_path / "weights.bin").write_bytes(weights.raw_data)
    onnx.external_data_helper.set_external_data(weights, "weights.bin")
    weights.ClearField("raw_data")
    with pytest.raises(InputError, match="weights from another file"):
        Bot(seal(model, card))


def test_a_bot_says_nothing_of_the_machine_that_made_it(bot_file):
    assert b".py" not in bot_file.read_bytes()


def test_playing_a_bot_never_imports_torch(bot_file):
    program = (
        "import sys, hexwar_agents, hexwar_env;"
        "hexwar_agents.load_agent(sys.argv[1]).act(hexwar_env.Battle('duel'));"
        "sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, bot_file], check=True)
