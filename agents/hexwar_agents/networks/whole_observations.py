"""A torch module that reads more than features: the raw state, the board or pointers."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from hexwar_agents.agents.bot_file import Observes
from hexwar_agents.agents.legal_rows import Arrays, observe_for_network
from hexwar_agents.agents.samples import sample_battles
from hexwar_agents.networks.modules import TableScorer, inputs_of, run, tensors_for
from hexwar_env.errors import InputError
from hexwar_env.runtime.observer import column_axis
from hexwar_env.runtime.tables import Tables

EXAMPLES = 3  # battles; with one, torch would take their number to be fixed


class _Noting(Mapping[str, Tensor]):
    """Notes which tables are read."""

    def __init__(self, tables: Mapping[str, Tensor], read: set[str]) -> None:
        self.tables, self.read = tables, read

    def __getitem__(self, key: str) -> Tensor:
        self.read.add(key)
        return self.tables[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)


def _examples(scorer: TableScorer, tables: Tables) -> Arrays:
    battles = sample_battles(tables, EXAMPLES, 1)
    return observe_for_network(battles, scorer.form, np.arange(EXAMPLES) % battles.size)


def drop_unread(scorer: TableScorer, tables: Tables) -> Observes:
    """Leave it only the tables that it reads, so that it fits scenarios without the rest. Returns which."""
    read = {"action_mask"}

    def noting(_: nn.Module, arguments: tuple[Any, ...]) -> Any:
        return _Noting(arguments[0], read), *arguments[1:]

    with scorer.module.register_forward_pre_hook(noting):
        run(scorer, _examples(scorer, tables), tables.ruleset.name)
    scorer.keys, columns = [key for key in scorer.keys if key in read], scorer.form.columns(tables)
    kept = {key: columns.get(key, ()) for key in scorer.keys}
    return Observes.model_validate(scorer.form._asdict() | {"tables": kept})


def example_for(scorer: TableScorer, tables: Tables) -> tuple[tuple[Tensor, ...], tuple[Any, ...]]:
    """Inputs to trace it on, and their free axes. If it runs on larger tables too, their sizes are free."""
    observed, columns = _examples(scorer, tables), scorer.form.columns(tables)
    free, larger = {key: [0] for key in inputs_of(scorer)}, dict(observed)
    sizes = {key: _axes_of_size(key, observed[key].ndim, key in columns) for key in scorer.keys}
    for key, axes in sizes.items():
        widths = [(0, 2 * (axis in axes)) for axis in range(observed[key].ndim)]  # a row for each side
        larger[key] = np.pad(observed[key], widths, "edge")
    try:
        run(scorer, larger, tables.ruleset.name)
    except InputError:
        larger = observed
    else:
        free |= {key: [0, *axes] for key, axes in sizes.items()}
    dimensions = tuple(dict.fromkeys(axes, torch.export.Dim.AUTO) for axes in free.values())
    return tuple(tensors_for(scorer, larger)), (dimensions,)


def _axes_of_size(key: str, axes: int, has_columns: bool) -> list[int]:
    """Those of a batch's table whose length depends on the scenario."""
    fixed = {column_axis(key) % axes} if has_columns else set()
    fixed |= {1} if key.startswith(("side", "zones")) else set()
    return [axis for axis in range(1, axes) if axis not in fixed]
