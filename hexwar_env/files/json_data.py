"""Reading JSON that another program or a person wrote, and naming the key at fault."""

import json
from collections import Counter
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from hexwar_env.files.document import KeyPath
from hexwar_env.files.model import explain
from hexwar_env.files.suggest import LONGEST_QUOTE, advice, quote


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(keys := dict(pairs)) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {quote(repeated)} is repeated")
    return keys


def _number(text: str) -> float:
    """Some game engines write every number with a point."""
    return int(value) if (value := float(text)).is_integer() else value


def parse_json(content: bytes) -> Any:
    """Raises ValueError, and nothing else, for what is not JSON or repeats a key."""
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def first_fault(error: ValidationError, model: type[BaseModel]) -> tuple[KeyPath, str]:
    """Where it is and what is wrong. A misspelt key comes before the missing one that it was meant for."""
    kinds = [details["type"] for details in error.errors()]
    unknown = "extra_forbidden" in kinds
    path, fault, _ = list(explain(error))[kinds.index("extra_forbidden") if unknown else 0]
    if unknown:
        for step in path[:-1]:
            if step in model.model_fields:
                model = _model_in(model.model_fields[str(step)].annotation) or model
        fault = f"unknown key; {advice(str(path[-1]), model.model_fields)}"
    return tuple(step[:LONGEST_QUOTE] if isinstance(step, str) else step for step in path), fault


def _model_in(hint: Any) -> type[BaseModel] | None:
    if isinstance(hint, type) and issubclass(hint, BaseModel):
        return hint
    return next(filter(None, map(_model_in, get_args(hint))), None)
