"""A softmax for each decision over its legal options, whose logits lie end to end. See `legal_rows`."""

import torch
from torch import Tensor


def log_softmax(logits: Tensor, owners: Tensor, decisions: int) -> Tensor:
    """Each option's log-probability."""
    logits = logits - _highest(logits.detach(), owners, decisions).index_select(0, owners)
    return logits - sum_by_owner(logits.exp(), owners, decisions).log().index_select(0, owners)


def entropy(log_probs: Tensor, owners: Tensor, decisions: int) -> Tensor:
    return -sum_by_owner(log_probs * log_probs.exp(), owners, decisions)


def pick(log_probs: Tensor, owners: Tensor, decisions: int, greedy: bool) -> Tensor:
    """The row of each decision's likeliest option, or of one drawn by its probability."""
    scores, rows = log_probs.detach(), torch.arange(len(owners), device=owners.device)
    if not greedy:  # the best after Gumbel noise is a draw from the softmax
        scores = scores - (-torch.rand_like(scores).clamp_min(1e-30).log()).log()
    best = scores == _highest(scores, owners, decisions).index_select(0, owners)
    return -_highest(torch.where(best, -rows, -len(rows)), owners, decisions)


def sum_by_owner(numbers: Tensor, owners: Tensor, decisions: int) -> Tensor:
    return numbers.new_zeros(decisions).index_add(0, owners, numbers)


def _highest(numbers: Tensor, owners: Tensor, decisions: int) -> Tensor:
    return numbers.new_zeros(decisions).scatter_reduce(0, owners, numbers, "amax", include_self=False)
