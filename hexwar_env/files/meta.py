"""`meta`: the user's own data, which is kept and handed back."""

import json
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from hexwar_env.core.limits import MAX_META
from hexwar_env.files.document import Bare
from hexwar_env.files.fields import FrozenDict
from hexwar_env.files.suggest import quote

DEEPEST = 12


def _as_json(value: Any, depth: int) -> Any:
    if depth > DEEPEST:
        raise ValueError(f"is nested deeper than the limit of {DEEPEST} levels")
    if isinstance(value, dict):
        return FrozenDict((str(key), _as_json(item, depth + 1)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return [_as_json(item, depth + 1) for item in value]
    if isinstance(value, str):
        return json.loads(value.lower()) if isinstance(value, Bare) else str(value)
    if not isinstance(value, int | float | None):
        raise ValueError(f"can hold only what JSON can, not {quote(value)}")
    return value


def _read(written: Any) -> Any:
    meta = _as_json(written, 0)
    if len(json.dumps(meta, allow_nan=False, ensure_ascii=False).encode()) > MAX_META:
        raise ValueError(f"is longer than the limit of {MAX_META:,} bytes of JSON; name a file of your own")
    return meta


Meta = Annotated[Any, BeforeValidator(_read), Field(description="Your own data. HexWar never reads it.")]
