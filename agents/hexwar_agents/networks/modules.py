"""Calling any torch module that scores options, whether it reads legal rows or whole observations."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import INPUTS, TABLES
from hexwar_agents.agents.memories import MAX_MEMORY
from hexwar_env.arguments import whole
from hexwar_env.errors import InputError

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
        outputs = self.module(seen | {"action_mask": mask})
        logits = logits_of(outputs)
        if logits.shape[1:] != shape[1:]:
            raise ValueError(
                f"it gives logits of shape {tuple(logits.shape)} for {self.action_count} actions"
            )
        return (logits[at], *outputs[1:]) if isinstance(outputs, tuple) else logits[at]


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
            "a batch's observations, without `board`"
        ) from error


def inputs_of(scorer: nn.Module) -> tuple[str, ...]:
    return (
        *INPUTS,
        *["actions"] * isinstance(scorer, FlatScorer),
        *["memory"] * bool(memory_size_of(scorer)),
    )


def memory_size_of(module: nn.Module) -> int:
    """A recurrent module has so many numbers for each battle as its last input, and as its last output."""
    return whole("memory_size", getattr(module, "memory_size", 0), MAX_MEMORY, 0)


def tensors_for(scorer: nn.Module, inputs: Mapping[str, Any]) -> list[Tensor]:
    """Its arguments. With no `memory` among the inputs, it is a battle's first decision."""
    device = next((weight.device for weight in scorer.parameters()), None)
    inputs = {"memory": torch.zeros(len(inputs["battle"]), memory_size_of(scorer)), **inputs}
    return [torch.as_tensor(inputs[key], device=device) for key in inputs_of(scorer)]
