"""What Tianshou and TorchRL ask of an environment beyond Gymnasium's and PettingZoo's interfaces."""

from typing import Any

from hexwar_env.errors import InputError


class KeywordError(InputError, TypeError):
    """TorchRL offers every environment `frameskip`, and takes only Python's own words for a refusal."""


class BoardGameObservation(dict[str, Any]):
    """As in PettingZoo's board games, `["observation"]` is all but the mask. Tianshou reads it there."""

    def __missing__(self, key: str) -> dict[str, Any]:
        if key != "observation":
            raise KeyError(key)
        return {name: table for name, table in self.items() if name != "action_mask"}


class Info(dict[str, Any]):
    """TorchRL and Tianshou store `items()` as arrays of fixed keys, so it lists only `side` and `illegal`."""

    def items(self) -> Any:
        return {key: self[key] for key in ("side", "illegal")}.items()

    def __reduce__(self) -> tuple[Any, ...]:
        return Info, (dict(self),)
