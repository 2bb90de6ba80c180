"""The games' own parts of a message: positions, actions and events.

They travel as plain JSON, and the engine checks them. Their schemas are made from the rulesets' classes.
"""

import operator
from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache, reduce
from typing import Annotated, Any, Literal

from pydantic import GetJsonSchemaHandler, TypeAdapter, create_model

from hexwar_env.core.events import EVENTS
from hexwar_env.rulesets import ruleset
from hexwar_env.scenario.discovery import working_rulesets


class _AnyOf:
    """Documents a value as one of some models, which are made only when a schema is asked for."""

    def __init__(self, models: Callable[[], list[Any]]) -> None:
        self.models = cache(models)

    def __get_pydantic_json_schema__(self, _: Any, handler: GetJsonSchemaHandler) -> Any:
        for name in working_rulesets():
            ruleset(name)  # which defines its actions and events
        return handler(TypeAdapter(reduce(operator.or_, self.models())).core_schema)


def _model(source: Any, suffix: str, tag: str, **more: Any) -> Any:
    game = source.__module__.removeprefix("hexwar_env.").split(".")[0]
    keys: Any = {tag: (Literal[getattr(source, tag)], ...)}
    keys |= {key.name: (key.type, ... if key.default is MISSING else key.default) for key in fields(source)}
    name = f"{'' if game == 'core' else game.title()}{source.__name__}{suffix}"
    return create_model(name, __config__={"extra": "forbid"}, **keys, **more)


def _by_place(classes: Any) -> list[Any]:
    return sorted(classes, key=lambda source: (source.__module__, source.__name__))


def _actions() -> set[Any]:
    return {kind for name in working_rulesets() for kind in ruleset(name).actions}


Json = dict[str, Any]
PositionJson = Annotated[Json, _AnyOf(lambda: [ruleset(name).position for name in working_rulesets()])]
ActionJson = Annotated[
    Json, _AnyOf(lambda: [_model(kind, "Action", "kind") for kind in _by_place(_actions())])
]
EventJson = Annotated[
    Json,
    _AnyOf(lambda: [_model(kind, "Event", "event", words=(str, ...)) for kind in _by_place(EVENTS.values())]),
]
