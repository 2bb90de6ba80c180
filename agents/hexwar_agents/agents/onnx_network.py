"""A bot's network in ONNX Runtime, which runs any architecture."""

from collections.abc import Mapping, Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from hexwar_agents.agents.bot_file import Card, damaged
from hexwar_agents.agents.legal_rows import INPUTS, SITUATION, Arrays
from hexwar_agents.agents.memories import Memories
from hexwar_env.errors import MisfitError
from hexwar_env.runtime.batch import Batch

FATAL_ONLY = 4  # onnxruntime's log level: its errors reach us as exceptions

onnxruntime.disable_telemetry_events()  # for a program that started it before importing this package


class OnnxNetwork:
    def __init__(self, data: bytes, card: Card, name: str, threads: int) -> None:
        self.card, self.name, self._memories = card, name, Memories(card.memory)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, FATAL_ONLY
        try:
            self._session = onnxruntime.InferenceSession(data, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise damaged(name, "onnxruntime cannot load its network") from error
        outputs = self._session.get_outputs()
        self.has_values = any(out.name == "values" and out.shape[1:] in ([], [1]) for out in outputs)

    def score_options(self, batch: Batch) -> NDArray[np.float32]:
        observed = batch.observe(options="compact")
        return self._run("logits", observed, batch, len(observed["owners"]))

    def value_positions(self, batch: Batch) -> NDArray[np.float32] | None:
        if not self.has_values:
            return None
        if self.card.values_need_options:
            observed = batch.observe(options="compact")
        else:
            nothing, no_options = (
                np.zeros(0, np.int64),
                np.zeros((0, len(batch.tables.features["options"])), np.float32),
            )
            observed = batch.observe(options=False) | {
                "options": no_options,
                "owners": nothing,
                "actions": nothing,
            }
        return self._run("values", observed, batch, batch.size).clip(-1, 1)

    def _inputs(self, observed: Arrays, features: Mapping[str, Sequence[str]]) -> Arrays:
        """A network for tables of fixed sizes also takes each row's flat action."""
        for key, count in self.card.rows.items():
            if (found := observed[key if key in SITUATION else "action_mask"].shape[1]) != count:
                raise MisfitError(
                    f"the bot {self.name!r} reads {count} rows of `{key}`, and this scenario has "
                    f"{found}; only a network that scores option rows fits any scenario"
                )
        inputs = {key: observed[key] for key in ((*INPUTS, "actions") if self.card.rows else INPUTS)}
        for table, wanted in self.card.features:
            if wanted != tuple(features[table]):
                inputs[table] = inputs[table].take([features[table].index(column) for column in wanted], -1)
        return inputs

    def _run(self, output: str, observed: Arrays, batch: Batch, count: int) -> NDArray[np.float32]:
        inputs, outputs = self._inputs(observed, batch.tables.features), [output]
        if self.card.memory:
            battles, inputs["memory"] = self._memories.recall(batch)
            outputs.append("next_memory")
        try:
            found, *memory = self._session.run(outputs, inputs)
            if memory:
                self._memories.keep(battles, memory[0].reshape(inputs["memory"].shape))
        except Exception as error:
            raise damaged(self.name, "its network does not run on this game's observations") from error
        if found.shape not in ((count,), (count, 1)) or not np.isfinite(found).all():
            raise damaged(self.name, f"its network's {output} are not one finite number each")
        return np.ravel(found)
