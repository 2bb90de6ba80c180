"""From a torch network to a bot's file, and back."""

import copy
import logging
import warnings
from typing import Any

import onnx
import torch
from onnx import numpy_helper
from torch import nn

from hexwar_agents.agents.bot import Bot, agree
from hexwar_agents.agents.bot_file import FORMAT, LATEST_FORMAT, Card, Columns, parts_of, seal
from hexwar_agents.agents.legal_rows import TABLES
from hexwar_agents.networks.modules import (
    FlatScorer,
    TableScorer,
    inputs_of,
    logits_of,
    memory_size_of,
    observe_for,
    run,
)
from hexwar_agents.networks.new_columns import network_from
from hexwar_agents.networks.option_network import OptionNetwork
from hexwar_agents.networks.whole_observations import drop_unread, example_for
from hexwar_env.core.actions import Deployment
from hexwar_env.errors import InputError
from hexwar_env.rulesets import rules_version
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import Tables


class Exporter:
    """Tracing takes seconds, so it is done once; each bot then takes the network's weights of the moment."""

    def __init__(self, network: nn.Module, tables: Tables, values: bool = True) -> None:
        """`values` is whether the bot keeps the network's second output."""
        self.network, self.ruleset = network, tables.ruleset.name
        rows = {key: tables.shapes[key][0] for key in TABLES[1:]} if isinstance(network, FlatScorer) else {}
        observes = drop_unread(network, tables) if isinstance(network, TableScorer) else None
        self.card = Card(
            format=LATEST_FORMAT if observes or memory_size_of(network) else FORMAT,
            ruleset=self.ruleset,
            rules=rules_version(self.ruleset),
            features=Columns.model_validate(dict.fromkeys(TABLES, ()) if observes else tables.features),
            observes=observes,
            rows=rows,
            memory=memory_size_of(network),
            values_need_options=values and type(network) is not OptionNetwork,
            deploys=Deployment.kind in tables.sizes,
        )
        self.model = _trace(copy.deepcopy(network).cpu().eval(), tables, values)

    def bot(self, positions: Batch) -> Bot:
        """Checked to score these positions as torch does."""
        network = copy.deepcopy(self.network).cpu().eval()
        weights = network.state_dict()
        for tensor in self.model.graph.initializer:
            if tensor.name in weights:
                tensor.CopyFrom(numpy_helper.from_array(weights[tensor.name].numpy(), tensor.name))
        try:
            bot = Bot(seal(self.model, self.card))
        except InputError as error:
            raise InputError(
                f"ONNX Runtime cannot run this network ({error.__cause__ or error}); change that operation, "
                "or play it as ModelAgent(model)"
            ) from error
        expected = logits_of(run(network, observe_for(network, positions), self.ruleset)).numpy()
        if not agree(bot.onnx_network.score_options(positions), expected):
            raise RuntimeError("the exported bot scores options differently from the torch network")
        return bot


def _example(network: nn.Module, tables: Tables) -> tuple[tuple[torch.Tensor, ...], tuple[Any, ...]]:
    """Inputs to trace it on, and their free axes."""
    if isinstance(network, TableScorer):
        return example_for(network, tables)
    # Sizes that differ, and none of 1, or torch would take them to be tied or fixed.
    rows = {"battle": (3,), "units": (3, 4), "abilities": (3, 5), "options": (7,)}
    free = {key: {0: "battles"} if key == "battle" else {0: "battles", 1: key} for key in TABLES}
    free |= {key: {0: "rows"} for key in ("options", "owners", "actions")}
    if isinstance(network, FlatScorer):
        for key in ("units", "abilities"):
            rows[key], free[key] = (3, tables.shapes[key][0]), {0: "battles"}
    example = {key: torch.ones(*rows[key], len(tables.features[key])) for key in TABLES}
    example |= {"owners": torch.tensor([0, 0, 1, 1, 1, 2, 2]), "actions": torch.tensor([0, 1, 0, 1, 2, 0, 1])}
    example["memory"], free["memory"] = torch.ones(3, memory_size_of(network)), {0: "battles"}
    names = inputs_of(network)
    return tuple(example[name] for name in names), tuple(free[name] for name in names)


def _trace(network: nn.Module, tables: Tables, values: bool) -> onnx.ModelProto:
    example, free = _example(network, tables)
    memory = memory_size_of(network)

    def kept(outputs: Any) -> tuple[torch.Tensor, ...]:
        valued = [outputs[1].flatten().float()] if values else []
        return logits_of(outputs), *valued, *([outputs[-1]] if memory else [])

    network.register_forward_hook(lambda _, __, outputs: kept(outputs))  # a wrapper would rename its weights
    names = inputs_of(network)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it lists torchvision's absent operators
    logging.getLogger("onnx_ir").setLevel(logging.ERROR)  # it remarks on each empty list of axes
    with warnings.catch_warnings(action="ignore"):
        # Unoptimised, the weights keep their names. onnxruntime optimises as it loads.
        program = torch.onnx.export(
            network,
            example,
            input_names=names,
            output_names=["logits", *["values"] * values, *["next_memory"] * bool(memory)],
            dynamic_shapes=free,
            external_data=False,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    for part in list(parts_of(model)):
        if hasattr(part, "metadata_props"):
            part.ClearField("metadata_props")  # stack traces, with this machine's paths
    return model


def network_of(bot: Bot, tables: Tables) -> OptionNetwork:
    """The bot's network, to train further."""
    bot.check(tables.ruleset.name)
    try:
        return network_from(bot.weights(), bot.features, tables.features)
    except (LookupError, RuntimeError):
        raise InputError(
            f"{bot.name} has another network than this HexWar trains; copy its play instead, with --teacher"
        ) from None
