import pytest
import torch

from hexwar_agents.training.soap import Soap

pytestmark = pytest.mark.usefixtures("one_torch_thread")


def test_soap_finds_the_difference_between_two_like_features_sooner_than_adam():
    def error_after(optimiser_class):
        torch.manual_seed(0)
        layer, features = torch.nn.Linear(2, 1), torch.randn(256, 1) + 0.03 * torch.randn(256, 2)
        wanted = 3 * (features[:, :1] - features[:, 1:])
        optimiser = optimiser_class(layer.parameters(), lr=0.05)
        for _ in range(200):
            optimiser.zero_grad()
            (error := (layer(features) - wanted).square().mean()).backward()
            optimiser.step()
        return error.item()

    assert error_after(Soap) < error_after(torch.optim.Adam) / 10
