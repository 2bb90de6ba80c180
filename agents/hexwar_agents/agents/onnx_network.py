"""A bot's network in ONNX Runtime, which runs any architecture."""

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from hexwar_agents.agents.bot_file import Card, damaged
from hexwar_agents.agents.legal_rows import BY_ROW, COMPACT, INPUTS, SITUATION, Arrays, observe_for_network
from hexwar_agents.agents.memories import Memories
from hexwar_env.errors import MisfitError
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.observer import column_axis

FATAL_ONLY = 4  # onnxruntime's log level: its errors reach us as exceptions

onnxruntime.disable_telemetry_events()  # for a program that started it before importing this package


class OnnxNetwork:
    def __init__(self, data: bytes, card: Card, name: str, threads: int) -> None:
        self.card, self.name, self._memories = card, name, Memories(card.memory)
        self._form = card.observes.form if card.observes else COMPACT
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, FATAL_ONLY
        try:
            self._session = onnxruntime.InferenceSession(data, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise damaged(name, "onnxruntime cannot load its network") from error
        outputs = self._session.get_outputs()
        self.has_values = any(out.name == "values" and out.shape[1:] in ([], [1]) for out in outputs)

    def score_options(self, batch: Batch) -> NDArray[np.float32]:
        observed = observe_for_network(batch, self._form)
        return self._run("logits", observed, batch, len(observed["owners"]))

    def value_positions(self, batch: Batch) -> NDArray[np.float32] | None:
        if not self.has_values:
            return None
        if self.card.values_need_options:
            observed = observe_for_network(batch, self._form)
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

    def _inputs(self, observed: Arrays, batch: Batch) -> Arrays:
        """A network for tables of fixed sizes also takes each row's flat action."""
        features = batch.tables.features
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
        inputs, outputs = self._inputs(observed, batch), [output]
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


class OnnxObserver(OnnxNetwork):
    """One that reads whole observations with more than features."""

    def _inputs(self, observed: Arrays, batch: Batch) -> Arrays:
        assert self.card.observes
        features = self._form.offered(batch.tables.ruleset)
        inputs = {key: observed[key] for key in BY_ROW}
        for key, wanted in self.card.observes.tables.items():
            if key not in observed:
                raise MisfitError(f"the bot {self.name!r} reads `{key}`, and this scenario has no such table")
            inputs[key] = observed[key]
            if wanted and wanted != features[key]:
                inputs[key] = inputs[key].take(list(map(features[key].index, wanted)), column_axis(key))
        for given in self._session.get_inputs():
            made_for, found = given.shape[1:], inputs.get(given.name, np.zeros(0)).shape[1:]
            if any(isinstance(size, int) and size != own for size, own in zip(made_for, found, strict=False)):
                raise MisfitError(
                    f"the bot {self.name!r} reads `{given.name}` of shape {tuple(made_for)}, and this "
                    f"scenario's is {found}; only a network that takes tables of any size fits any scenario"
                )
        return inputs
