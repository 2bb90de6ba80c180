import pytest
import torch

from hexwar_agents import OptionNetwork, legal_rows
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.networks.net2net import grown
from hexwar_env import InputError
from hexwar_env.runtime.tables import tables_for


def network_and_inputs(width):
    tables = tables_for("skirmish")
    inputs = {
        key: torch.tensor(rows) for key, rows in legal_rows(sample_battles(tables).observe())[0].items()
    }
    return OptionNetwork({key: len(names) for key, names in tables.features.items()}, width), inputs


@pytest.mark.parametrize("times", [2, 3])
def test_a_grown_network_scores_as_it_did(one_torch_thread, times):
    small, inputs = network_and_inputs(12)
    small.sharpness.fill_(0.7)
    large = grown(small, times, seed=0)
    assert large.option.out_features == 12 * times
    with torch.no_grad():
        for found, wanted in zip(large(**inputs), small(**inputs), strict=True):
            assert found.numpy() == pytest.approx(wanted.numpy(), abs=1e-5)
            assert wanted.std() > 1e-3


def test_the_copies_of_a_neuron_learn_differently(one_torch_thread):
    small, inputs = network_and_inputs(12)
    large = grown(small, 2, seed=0)
    sum(output.square().sum() for output in large(**inputs)).backward()
    for layer in (large.option, large.blend, large.reader.unit, large.critic.whole):
        first, second = layer.weight.grad[::2], layer.weight.grad[1::2]
        assert (first - second).norm() > 0.05 * first.norm()


@pytest.mark.parametrize(("width", "times"), [(10, 2), (256, 5)])
def test_a_width_that_cannot_grow_is_refused(width, times):
    with pytest.raises(InputError, match=f"a width of {width} cannot grow {times} times"):
        grown(network_and_inputs(width)[0], times, seed=0)
