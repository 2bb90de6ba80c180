import pytest

from hexwar_env.runtime.tables import tables_for


@pytest.fixture(scope="session")
def one_torch_thread():
    """Under xdist, torch's threads would fight over the cores."""
    import torch

    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def exporter(one_torch_thread):
    """For a small mech network with random weights, large enough that its options are seldom tied."""
    import torch

    from hexwar_agents import OptionNetwork
    from hexwar_agents.networks.export import Exporter

    tables = tables_for("duel")
    torch.manual_seed(0)
    network = OptionNetwork({key: len(columns) for key, columns in tables.features.items()}, 16)
    network.sharpness.fill_(20)
    return Exporter(network, tables)


@pytest.fixture(scope="session")
def bot_file(exporter, tmp_path_factory):
    from hexwar_agents.agents.samples import sample_battles

    path = tmp_path_factory.mktemp("bots") / "bot.onnx"
    path.write_bytes(exporter.bot(sample_battles(tables_for("duel"))).data)
    return path
