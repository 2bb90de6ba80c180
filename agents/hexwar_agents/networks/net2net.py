"""A wider network that plays as a trained one does, with room to learn (Net2Net: Chen et al., 2015)."""

import torch

from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_env.engine.network import MAX_WIDTH
from hexwar_env.errors import InputError


def grown(network: OptionNetwork, times: int, seed: int) -> OptionNetwork:
    """Each neuron is copied. The copies share its outgoing weights unevenly, or they would learn as one."""
    if times == 1:
        return network
    if network.width % 4 or network.width * times > MAX_WIDTH:
        raise InputError(
            f"growth: a width of {network.width} cannot grow {times} times. It must be a multiple of 4, and "
            f"end at {MAX_WIDTH} or less. Copy the bot's play instead, with --teacher"
        )
    wider, dice = OptionNetwork(network.columns, network.width * times), torch.Generator().manual_seed(seed)
    small = network.state_dict()
    for name, large in wider.state_dict().items():
        weights = small[name].repeat_interleave(len(large) // len(small[name]), 0)
        if weights.shape != large.shape:
            # A layer's inputs are the observation's columns first, then neurons.
            neurons = (large.shape[1] - weights.shape[1]) // (times - 1)
            shares = torch.rand(len(large), neurons, times, generator=dice)
            shared = weights[:, -neurons:, None] * shares / shares.sum(2, keepdim=True)
            weights = torch.cat([weights[:, :-neurons], shared.flatten(1)], 1)
        large.copy_(weights)
    return wider
