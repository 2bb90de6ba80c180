"""A trained network as an agent. It plays through onnxruntime, without torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from hexwar_agents.agents.bot_file import damaged, read_bytes, unseal
from hexwar_agents.agents.legal_rows import SITUATION, Arrays, best_rows, legal_rows
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.errors import InputError, MisfitError
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.batch import Indices, Observations
from hexwar_env.runtime.tables import Tables
from hexwar_env.scenario.discovery import other_game

FATAL_ONLY = 4  # onnxruntime's log level: its errors reach us as exceptions

onnxruntime.disable_telemetry_events()  # for a program that started it before importing this package


class Bot:
    """Takes the legal option that its network scores highest, on any map and with any army of its game."""

    def __init__(self, source: str | Path | bytes, threads: int = 1, name: str = "bot") -> None:
        """`source` is a bot's file, or the bytes of one."""
        self.name, self.threads = name if isinstance(source, bytes) else str(source), threads
        self.data = source if isinstance(source, bytes) else read_bytes(Path(source).expanduser())
        _, card = unseal(self.data, self.name)
        self.ruleset, self.features, self.rows = card.ruleset, dict(card.features), card.rows
        self.values_need_options = card.values_need_options
        self._columns: dict[str, Indices] | None = None
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, FATAL_ONLY
        try:
            self._session = onnxruntime.InferenceSession(self.data, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base
            raise damaged(self.name, "onnxruntime cannot load its network") from error

    def __repr__(self) -> str:
        return f"Bot({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self.data, self.threads, self.name)

    def check(self, ruleset: str) -> None:
        if ruleset != self.ruleset:
            raise InputError(other_game(f"the bot {self.name!r}", self.ruleset, ruleset))
        if self._columns is None:
            self._columns = self._find_columns(find_ruleset(ruleset).features)

    def for_game(self, ruleset: str) -> "Bot":
        self.check(ruleset)
        return self

    def fingerprint(self, ruleset: str) -> bytes:
        return self.data

    def _find_columns(self, offered: Mapping[str, Sequence[str]]) -> dict[str, Indices]:
        """Where its columns are, in each table that does not hold just those in its order."""
        columns = {}
        for key, wanted in self.features.items():
            if missing := [f"{key}.{column}" for column in wanted if column not in offered[key]]:
                raise InputError(
                    f"the bot {self.name!r} reads {', '.join(missing)}, which this HexWar does not offer; "
                    "use the version that made it, or train another"
                )
            if wanted != tuple(offered[key]):
                columns[key] = np.array([offered[key].index(column) for column in wanted], np.int64)
        return columns

    def inputs_for(self, observations: Observations) -> tuple[Arrays, Indices]:
        """As `legal_rows`. A network for tables of fixed sizes also takes each row's flat action."""
        for key, count in self.rows.items():
            if observations[key].shape[1] != count:
                raise MisfitError(
                    f"the bot {self.name!r} reads {count} rows of `{key}`, and this scenario has "
                    f"{observations[key].shape[1]}; only a network that scores option rows fits any scenario"
                )
        inputs, actions = legal_rows(observations)
        return (inputs | {"actions": actions} if self.rows else inputs), actions

    def score_rows(self, inputs: Arrays, ruleset: str) -> NDArray[np.float32]:
        """A logit for each option row that `inputs_for` gave."""
        return self._run("logits", inputs, ruleset, len(inputs["owners"]))

    def outlooks(self, observations: Observations, tables: Tables) -> NDArray[np.float32] | None:
        """The outcome that it expects for the side that decides, from −1 to 1; None if it has no `values`.

        The observations may lack `options`, unless `values_need_options`.
        """
        if not any(
            out.name == "values" and out.shape[1:] in ([], [1]) for out in self._session.get_outputs()
        ):
            return None
        if self.values_need_options:
            inputs, _ = self.inputs_for(observations)
        else:
            no_options = np.zeros((0, len(tables.features["options"])), np.float32)
            inputs = {key: observations[key] for key in SITUATION}
            inputs |= {"options": no_options, "owners": np.zeros(0, np.int64)}
        return self._run("values", inputs, tables.ruleset.name, len(inputs["battle"])).clip(-1, 1)

    def _run(self, output: str, inputs: Arrays, ruleset: str, count: int) -> NDArray[np.float32]:
        self.check(ruleset)
        picked = {key: inputs[key].take(columns, -1) for key, columns in (self._columns or {}).items()}
        try:
            found: NDArray[np.float32] = self._session.run([output], inputs | picked)[0]
        except Exception as error:
            raise damaged(self.name, "its network does not run on this game's observations") from error
        if found.shape not in ((count,), (count, 1)) or not np.isfinite(found).all():
            raise damaged(self.name, f"its network's {output} are not one finite number each")
        return found.ravel()

    def act_batch(self, observations: Observations, tables: Tables) -> Indices:
        if not len(observations["action_mask"]):
            return np.zeros(0, np.int64)
        inputs, actions = self.inputs_for(observations)
        return actions[best_rows(self.score_rows(inputs, tables.ruleset.name), inputs["owners"])]

    def act(self, battle: Battle) -> Action:
        return battle.decode(int(self.act_batch(battle.batch.observe(), battle.batch.tables)[0]))

    def scores(self, battle: Battle) -> dict[Action, float]:
        """Its logit for each legal action."""
        logits = self.score_rows(self.inputs_for(battle.batch.observe())[0], battle.ruleset.name)
        return dict(zip(battle.legal_actions(), logits.tolist(), strict=False))

    def outlook(self, battle: Battle) -> float | None:
        found = self.outlooks(battle.batch.observe(options=self.values_need_options), battle.batch.tables)
        return None if found is None else float(found[0])
