"""A user's network in a run. Torch plays it, where the engine plays ours."""

import copy
import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import INPUTS, Arrays
from hexwar_agents.agents.memories import Memories
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.networks.export import Exporter
from hexwar_agents.networks.modules import inputs_of, memory_size_of, tensors_for
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.training.own_parts import Part, blaming
from hexwar_env.agents.base import ScoringAgent
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.policy import InPython, Policy, Scores
from hexwar_env.runtime.tables import Tables

FIRST_LOOK = 5  # battles


class OwnNetwork(nn.Module):
    """It adds what a run asks of `OptionNetwork`, and checks what the module returns."""

    def __init__(self, module: nn.Module, columns: Mapping[str, int]) -> None:
        super().__init__()
        self.module, self.columns, self.memory_size = module, columns, memory_size_of(module)
        self.sharpness = nn.Buffer(torch.ones(1))

    def forward(
        self,
        battle: Tensor,
        units: Tensor,
        abilities: Tensor,
        options: Tensor,
        owners: Tensor,
        memory: Tensor | None = None,
    ) -> tuple[Tensor, ...]:
        with blaming("network"):
            outputs = self.module(battle, units, abilities, options, owners, *[memory] * (memory is not None))
        if not torch.compiler.is_exporting():
            self._check(outputs, len(options), len(battle))
        logits, values, *remembered = outputs
        return self.sharpness * logits.flatten(), values.flatten(), *remembered

    def _check(self, outputs: Any, options: int, battles: int) -> None:
        wanted = {"logits": (options,), "values": (battles,)}
        wanted_too = {"memory": (battles, self.memory_size)} if self.memory_size else {}
        shapes = [*wanted.values(), *wanted_too.values()]
        found = [
            tuple(output.shape) if isinstance(output, Tensor) else type(output).__name__
            for output in (outputs if isinstance(outputs, tuple) else [outputs])
        ]
        if len(found) != len(shapes) or any(
            x not in (y, (*y, 1)) for x, y in zip(found, shapes, strict=True)
        ):
            listed = " and ".join(f"{name} of shape {shape}" for name, shape in (wanted | wanted_too).items())
            raise InputError(
                f"the network has the wrong shape: for {options} legal options in {battles} battles it must "
                f"return {listed}, and it returns {' and '.join(map(str, found))}"
            )
        if not all(output.isfinite().all() for output in outputs):
            raise InputError("the network returns NaN or infinity; check it, or lower the learning rates")

    def arrays(self) -> Arrays:
        return {name: tensor.numpy(force=True).copy() for name, tensor in self.state_dict().items()}

    def take(self, weights: Arrays, source: str) -> None:
        """Weights that they lack stay as they are, since a bot's file has only those that it plays by."""
        own = self.state_dict()
        shared = {name: torch.tensor(weights[name]) for name in own if name in weights}
        if shared.keys() <= {"sharpness"} or any(own[name].shape != x.shape for name, x in shared.items()):
            raise InputError(f"{source} has another network than this; copy its play instead, with --teacher")
        self.load_state_dict(shared, strict=False)


def new_network(maker: Part | None, tables: Tables, width: int, seed: int) -> OptionNetwork | OwnNetwork:
    """`maker` is a module to copy, or is called with as many of (columns, width) as it takes."""
    columns = {key: len(names) for key, names in tables.features.items()}
    with torch.random.fork_rng(devices=[]), blaming("network"):
        torch.default_generator.manual_seed(seed)
        if isinstance(maker, nn.Module):
            module: Any = copy.deepcopy(maker)
        else:
            make: Part = maker or OptionNetwork
            module = make(*(columns, width)[: len(inspect.signature(make).parameters)])
        if type(module) is OptionNetwork and module.columns == columns:
            return module
        if not isinstance(module, nn.Module) or not list(module.parameters()):
            raise InputError(f"the network must be a torch module with weights; found {module!r}")
        network = OwnNetwork(module.cpu(), columns)
        try:
            inspect.signature(module.forward).bind(*inputs_of(network))
        except TypeError:
            raise InputError(
                f"the network's forward must take ({', '.join(INPUTS)}), and then the memory if it has a "
                "`memory_size`"
            ) from None
        with torch.no_grad():  # this also gives lazy layers their sizes
            network.eval()(
                *tensors_for(network, sample_battles(tables, FIRST_LOOK).observe(options="compact"))
            )
        return network.train()


def exporter_for(network: OwnNetwork, positions: Batch) -> Exporter:
    """It is tried now, rather than at the first save."""
    try:
        exporter = Exporter(network, positions.tables)
        exporter.bot(positions)
    except RuntimeError as error:
        reason = str(error.__cause__ or error).strip().partition("\n")[0]
        raise InputError(
            f"the network cannot be made a bot's ONNX file ({reason[:200]}); its forward must not branch on "
            "a tensor's values, nor draw random numbers outside training"
        ) from error
    return exporter


class OwnAgent(ScoringAgent):
    """Plays a copy of the network, as `hexwar_env.Network` does ours."""

    def __init__(self, network: OwnNetwork, weights: Arrays, name: str, temperature: float = 0) -> None:
        self.name, self.network = name, copy.deepcopy(network).cpu().eval()
        self.memories, self.remembers = Memories(network.memory_size), network.memory_size > 0
        self._values: dict[int, float] = {}
        self._policy = Policy(InPython(self.score_options, self.value_positions), temperature)
        self.update(weights)

    def update(self, weights: Arrays) -> None:
        self.network.take(weights, self.name)

    def policy(self, ruleset: str) -> Policy:
        return self._policy

    @torch.no_grad()
    def score_options(self, batch: Batch) -> Scores:
        observed = batch.observe(options="compact")
        if self.remembers:
            battles, observed["memory"] = self.memories.recall(batch)
        else:
            battles = batch.identify(self.memories).battles.tolist()
        logits, values, *memory = (x.numpy() for x in self.network(*tensors_for(self.network, observed)))
        if memory:
            self.memories.keep(battles, memory[0])
        self._values.update(zip(battles, values.tolist(), strict=True))
        return np.asarray(logits)

    def value_positions(self, batch: Batch) -> Scores:
        """A rollout asks for these straight after the scores, which one pass of the network gave too."""
        return np.array([self._values[battle] for battle in batch.identify(self.memories).battles.tolist()])
