import pickle
import subprocess
import sys

import numpy as np
import onnx
import pytest
import torch

from hexwar_agents import Bot, legal_rows
from hexwar_agents.agents.bot_file import seal, unseal
from hexwar_agents.agents.legal_rows import best_rows
from hexwar_agents.networks.export import sample_positions
from hexwar_env import Battle, InputError
from hexwar_env.runtime.tables import tables_for


def with_options(bot_file, columns):
    model, card = unseal(bot_file.read_bytes(), "bot")
    card.features.options = columns(card.features.options)
    return Bot(seal(model, card))


@pytest.mark.parametrize(("scenario", "count"), [("skirmish", 10_000), ("fleet", 200), ("legion", 50)])
def test_onnx_picks_what_torch_picks_whatever_the_map_and_army(exporter, bot_file, scenario, count):
    tables = tables_for(scenario)
    positions = sample_positions(tables, count, steps=12 * tables.shapes["units"][0])  # into every phase
    inputs, actions = legal_rows(positions)
    with torch.no_grad():
        logits, _ = exporter.network(**{key: torch.as_tensor(rows) for key, rows in inputs.items()})
    table = np.full(positions["action_mask"].shape, -np.inf)
    table[inputs["owners"], actions] = logits.numpy()
    picked = Bot(bot_file).act_batch(positions, tables)
    assert (table.max(1) - table[np.arange(count), picked]).max() < 1e-4
    assert (picked == table.argmax(1)).mean() > 0.95
    assert (picked != positions["action_mask"].argmax(1)).mean() > 0.1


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
    inputs, _ = legal_rows(sample_positions(tables_for("duel")))
    reversed_inputs = inputs | {"options": inputs["options"][:, ::-1].copy()}
    made_for_another_order = with_options(bot_file, lambda columns: columns[::-1])
    expected = Bot(bot_file).score_rows(inputs, "mech")
    assert np.array_equal(made_for_another_order.score_rows(reversed_inputs, "mech"), expected)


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
    with pytest.raises(InputError, match=r"has bot format 2.*upgrade"):
        Bot(bot_file.read_bytes().replace(b'"format":1', b'"format":2'))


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
