"""Recorded decisions as arrays, and their file: a compressed .npz with no pickle in it."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel, Field

from hexwar_agents.agents.legal_rows import TABLES, Arrays, rows_of
from hexwar_env.errors import InputError
from hexwar_env.files.writing import write_atomically
from hexwar_env.memory import require_memory
from hexwar_env.rulesets import RulesVersion, rules_version
from hexwar_env.runtime.batch import Indices
from hexwar_env.runtime.outputs import Observations
from hexwar_env.runtime.tables import Tables

FORMAT = 1
NUMBERS = ("option_counts", "option_actions", "played", "labels", "games", "outcomes")
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    MemoryError,
    RuntimeError,
    TypeError,
    ValueError,
)


class About(BaseModel):
    format: int = FORMAT
    rules: RulesVersion
    ruleset: str
    scenario: str
    seed: int
    player: str
    opponent: str
    teacher: str
    features: dict[Literal["battle", "units", "abilities", "options"], tuple[str, ...]]
    action_count: int = Field(gt=0, lt=2**16)


class Recording:
    """`arrays` have a row for each decision, but for those of `BY_OPTION`: one for each legal option."""

    BY_OPTION = ("options", "option_actions")

    def __init__(self, about: About, arrays: Arrays) -> None:
        self.about, self.arrays = about, arrays
        self._starts = np.cumsum(arrays["option_counts"]) - arrays["option_counts"]

    @classmethod
    def of(cls, tables: Tables, arrays: Arrays, **about: Any) -> Self:
        ruleset = tables.ruleset.name
        about |= {"ruleset": ruleset, "rules": rules_version(ruleset), "scenario": tables.scenarios[0].name}
        return cls(About(**about, features=dict(tables.features), action_count=tables.action_count), arrays)

    def __len__(self) -> int:
        return len(self._starts)

    def rows(self, decisions: ArrayLike) -> tuple[Arrays, Indices]:
        """As `legal_rows` of these decisions' observations."""
        picked = np.ravel(decisions)
        rows, owners = rows_of(self._starts[picked], self.arrays["option_counts"][picked])
        inputs = {key: self.arrays[key][rows if key in self.BY_OPTION else picked] for key in TABLES}
        return inputs | {"owners": owners}, self.arrays["option_actions"][rows]

    def observations(self, decisions: ArrayLike) -> Observations:
        """As the environment gave them."""
        seen, actions = self.rows(decisions)
        shape, legal = (len(seen["battle"]), self.about.action_count), (seen.pop("owners"), actions)
        options, mask = np.zeros((*shape, seen["options"].shape[1]), np.float32), np.zeros(shape, np.int8)
        options[legal], mask[legal] = seen["options"], 1
        return seen | {"options": options, "action_mask": mask}

    def save(self, path: str | Path) -> None:
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, about=self.about.model_dump_json(), **self.arrays)
        write_atomically(path, file.getvalue())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        if not (path := Path(path).expanduser()).is_file():
            raise InputError(f"{path}: no such file; `hexwar record` makes one")
        try:
            with np.lib.npyio.NpzFile(path.open("rb"), own_fid=True, allow_pickle=False) as file:
                assert file.zip
                size = sum(part.file_size for part in file.zip.infolist())
                require_memory(size, str(path), "the number of games in a file")
                written = json.loads(str(file["about"]))
                if written["format"] != FORMAT:
                    found = f"{path} has format {written['format']!r:.20}"
                    raise InputError(f"{found}, but this HexWar reads {FORMAT}; upgrade it")
                about, arrays = About.model_validate(written), {key: file[key] for key in (*TABLES, *NUMBERS)}
                fault = next((key for key, sound in _checks(about, arrays) if not sound), None)
        except InputError:
            raise
        except (*DAMAGE, OSError) as error:
            raise InputError(f"{path} is damaged, or is not a recording; record it again") from error
        if fault:
            raise InputError(f"{path} is damaged: `{fault}` does not fit the other arrays; record it again")
        return cls(about, arrays)


def _checks(about: About, arrays: Arrays) -> Iterator[tuple[str, Any]]:
    counts = arrays["option_counts"]
    yield "option_counts", counts.ndim == 1 and counts.dtype == np.int64 and counts.min() > 0
    for key, array in arrays.items():
        yield key, len(array) == (counts.sum() if key in Recording.BY_OPTION else len(counts))
    for key in NUMBERS:
        yield key, arrays[key].ndim == 1 and arrays[key].dtype.kind == "i"
    for table, columns in about.features.items():
        yield table, arrays[table].dtype == np.float32 and arrays[table].shape[-1] == len(columns)
    for key in ("option_actions", "played", "labels"):
        yield key, 0 <= arrays[key].min() <= arrays[key].max() < about.action_count
