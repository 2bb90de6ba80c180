"""Calling any torch module that scores options, whether it reads legal rows or whole observations."""

from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import BY_ROW, COMPACT, INPUTS, TABLES, Arrays, observe_for_network
from hexwar_agents.agents.memories import MAX_MEMORY
from hexwar_env.arguments import whole
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch, Indices
from hexwar_env.runtime.observer import Form

LARGEST_VALUE = 2.0  # an outcome is at most 1, and a critic may overshoot


class FlatScorer(nn.Module):
    """Rebuilds whole observations from legal rows, for a module that gives a logit for each flat action."""

    def __init__(self, module: nn.Module, action_count: int) -> None:
        super().__init__()
        self.module, self.action_count = module, action_count

    def forward(
        self,
        battle: Tensor,
        units: Tensor,
        abilities: Tensor,
        options: Tensor,
        owners: Tensor,
        actions: Tensor,
    ) -> Any:
        shape, at = (battle.shape[0], self.action_count), (owners, actions)
        table = options.new_zeros(*shape, options.shape[1]).index_put(at, options)
        mask = options.new_zeros(shape).index_put(at, torch.ones_like(options[:, 0])).to(torch.int8)
        seen = dict(zip(TABLES, (battle, units, abilities, table), strict=True))
        return _of_legal_options(self.module(seen | {"action_mask": mask}), self.action_count, at)


class TableScorer(nn.Module):
    """For such a module that reads more than features, or has a memory. See `inputs_of`."""

    def __init__(self, module: nn.Module, form: Form, keys: Iterable[str]) -> None:
        super().__init__()
        self.module, self.form, self.keys = module, form, list(dict.fromkeys([*keys, "action_mask"]))
        self.memory_size = memory_size_of(module)

    def forward(self, *inputs: Tensor) -> Any:
        seen = dict(zip(self.keys, inputs, strict=False))
        owners, actions, *memory = inputs[len(seen) :]
        return _of_legal_options(self.module(seen, *memory), seen["action_mask"].shape[1], (owners, actions))


def _of_legal_options(outputs: Any, action_count: int, at: tuple[Tensor, ...]) -> Any:
    logits = logits_of(outputs)
    if logits.ndim != 2 or logits.shape[1] != action_count:
        raise ValueError(f"it gives logits of shape {tuple(logits.shape)} for {action_count} actions")
    return (logits[at], *outputs[1:]) if isinstance(outputs, tuple) else logits[at]


def observe_for(scorer: nn.Module, batch: Batch, battles: Indices | None = None) -> Arrays:
    return observe_for_network(batch, scorer.form if isinstance(scorer, TableScorer) else COMPACT, battles)


def logits_of(outputs: Any) -> Tensor:
    """A module may give other things, such as values, after them."""
    logits: Tensor = outputs[0] if isinstance(outputs, tuple) else outputs
    return logits


def gives_values(outputs: Any, battles: int) -> bool:
    """Whether a module's second output can be the outcome that it expects in each battle."""
    second = outputs[1] if isinstance(outputs, tuple) and len(outputs) > 1 else None
    return (
        isinstance(second, Tensor)
        and second.is_floating_point()
        and second.shape in ((battles,), (battles, 1))
        and bool((second.abs() <= LARGEST_VALUE).all())
    )


def run(scorer: nn.Module, inputs: Mapping[str, Any], ruleset: str) -> Any:
    """All its outputs, for arrays or tensors by name."""
    try:
        with torch.no_grad():
            return scorer(*tensors_for(scorer, inputs))
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(
            f"the network does not run on the {ruleset} game's observations of this scenario "
            f"({type(error).__name__}: {error}); it is given {', '.join(INPUTS)}, or one mapping of "
            "a batch's observations. If it learned with observation='raw', board=True or pointers=True, "
            "pass the same keywords with it"
        ) from error


def inputs_of(scorer: nn.Module) -> tuple[str, ...]:
    memory = ["memory"] * bool(memory_size_of(scorer))
    if isinstance(scorer, TableScorer):
        return (*scorer.keys, *BY_ROW, *memory)
    return (*INPUTS, *["actions"] * isinstance(scorer, FlatScorer), *memory)


def memory_size_of(module: nn.Module) -> int:
    """A recurrent module has so many numbers for each battle as its last input, and as its last output."""
    return whole("memory_size", getattr(module, "memory_size", 0), MAX_MEMORY, 0)


def tensors_for(scorer: nn.Module, inputs: Mapping[str, Any]) -> list[Tensor]:
    """Its arguments. With no `memory` among the inputs, it is a battle's first decision."""
    device = next((weight.device for weight in scorer.parameters()), None)
    inputs = {"memory": torch.zeros(len(inputs["battle"]), memory_size_of(scorer)), **inputs}
    return [torch.as_tensor(inputs[key], device=device) for key in inputs_of(scorer)]
