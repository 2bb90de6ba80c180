import pytest
import torch

from hexwar_agents import OptionNetwork, legal_rows
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.networks.new_columns import network_with_columns
from hexwar_env.runtime.tables import tables_for


def test_a_network_that_gains_columns_in_every_table_scores_as_it_did(one_torch_thread):
    tables = tables_for("skirmish")
    inputs = {
        key: torch.tensor(rows) for key, rows in legal_rows(sample_battles(tables).observe())[0].items()
    }
    now = tables.features
    # The shared columns that the network finds by their places stay; a later one of each table goes.
    kept = {key: [n for n in range(len(names)) if n != len(names) - 2] for key, names in now.items()}
    then = {key: [now[key][n] for n in places] for key, places in kept.items()}
    old, new = (OptionNetwork({key: len(names) for key, names in each.items()}, 16) for each in (then, now))
    new.load_state_dict(network_with_columns(old.state_dict(), then, now))
    with torch.no_grad():
        expected = old(**inputs | {key: inputs[key][..., places] for key, places in kept.items()})
        for found, wanted in zip(new(**inputs), expected, strict=True):
            assert found.numpy() == pytest.approx(wanted.numpy(), abs=1e-5)
            assert wanted.std() > 1e-3
