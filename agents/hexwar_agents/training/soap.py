"""SOAP (Vyas et al., 2024): Adam, along the principal axes of each layer's gradients.

Features such as `threat` and `exposure` nearly repeat each other, and good play lies in their differences.
Adam steps weight by weight, and is slow to find those.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM, MEMORY = 0.9, 0.99  # the decay of the gradients' mean, and of their second moments
STEPS_BETWEEN_TURNS, FIRST_TURNS = 20, 10  # the axes are renewed so often, and at each of the first steps
TINY = 1e-7


def _as_matrix(weights: Tensor) -> Tensor:
    """A vector or a number counts as a matrix of one column."""
    return weights.reshape(*weights.shape[:1] or (1,), -1)


def _fresh_state(weights: Tensor) -> dict[str, Tensor]:
    matrix = _as_matrix(weights.detach())
    state = {"step": torch.zeros(()), "mean": torch.zeros_like(matrix), "square": torch.zeros_like(matrix)}
    for side, size in enumerate(matrix.shape):
        state[f"spread{side}"] = matrix.new_zeros(size, size)
        state[f"axes{side}"] = torch.eye(size, device=matrix.device)
    return state


class Soap(torch.optim.Optimizer):
    """No step along an axis is longer than `lr`, which wants to be about six times Adam's."""

    def __init__(self, params: Iterable[Tensor], lr: float) -> None:
        super().__init__(params, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weights in group["params"]:
                if weights.grad is not None:
                    state = self.state[weights] = self.state[weights] or _fresh_state(weights)
                    direction = _direction(_as_matrix(weights.grad), state)
                    weights.sub_(direction.view_as(weights), alpha=group["lr"])


def _direction(gradient: Tensor, state: dict[str, Tensor]) -> Tensor:
    step = int(state["step"].add_(1))
    for side, lines in enumerate((gradient, gradient.T)):
        state[f"spread{side}"].addmm_(lines, lines.T, beta=MEMORY)
        if step <= FIRST_TURNS or step % STEPS_BETWEEN_TURNS == 0:
            _turn(state, side)
    rows, columns = state["axes0"], state["axes1"]
    state["mean"].lerp_(gradient, 1 - MOMENTUM)
    state["square"].lerp_((rows.T @ gradient @ columns).square_(), 1 - MEMORY)
    size = (state["square"] / (1 - MEMORY**step)).sqrt_().add_(TINY)
    along = (rows.T @ state["mean"] @ columns).div_(size).div_(1 - MOMENTUM**step)
    return rows @ along.clamp_(-1, 1) @ columns.T


def _turn(state: dict[str, Tensor], side: int) -> None:
    """One round of orthogonal iteration, which is far cheaper than finding the eigenvectors afresh."""
    axes, spread = state[f"axes{side}"], state[f"spread{side}"]
    # The small multiple keeps an axis along which no gradient has come yet.
    images = spread @ axes + (TINY * spread.trace() + TINY**3) * axes
    order = (axes * images).sum(0).argsort(descending=True, stable=True)
    state["square"] = state["square"].index_select(side, order)
    state[f"axes{side}"] = torch.linalg.qr(images[:, order]).Q
