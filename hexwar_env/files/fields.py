"""The kinds of value that files hold, each read as people type it."""

from collections.abc import Sized
from typing import Annotated, Any, NoReturn, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from hexwar_env.core.limits import MAX_NUMBER, MAX_UNITS
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import advice, match, quote, tidy

LONGEST_NAME = 64
LONGEST_TEXT = 500
T = TypeVar("T")


class FrozenDict(dict[Any, Any]):
    """A dict that stays as it was validated."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this mapping is read-only; Scenario.vary() makes a changed copy")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, found {value}")
    return value.strip().replace("−", "-") if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    value = _number(value)
    return value.removesuffix("%").rstrip() if isinstance(value, str) else value


def _share(value: Any) -> Any:
    if isinstance(value, str) and value.endswith("%"):
        try:
            return float(value[:-1]) / 100
        except ValueError:
            return value
    return _number(value)


def _text(value: Any, longest: int = LONGEST_TEXT) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"expected text, found {quote(value)}")
    text = " ".join(tidy(str(value)).split())
    if len(text) > longest:
        raise ValueError(f"longer than the limit of {longest} characters")
    if printable(text) != text:
        raise ValueError(f"{quote(text)} holds an invisible or control character; retype it")
    return text


def read_name(value: Any) -> str:
    if name := _text(value, LONGEST_NAME):
        return name
    raise ValueError("a name cannot be empty")


def one_or_more(value: Any) -> Any:
    """A list of one needs no brackets."""
    if isinstance(value, list | tuple) and not value:
        raise ValueError("is an empty list; fill it, or remove the key")
    return value if isinstance(value, list | tuple) else [value]


def one_of(*choices: str) -> BeforeValidator:
    """Reads a keyword in any letter case. Annotates the `Literal` of the same choices."""

    def read(value: Any) -> str:
        if word := match(value, choices):
            return word
        raise ValueError(f"{quote(value)} is not valid here; {advice(str(value), choices)}")

    return BeforeValidator(read)


def at_most(limit: int, what: str) -> BeforeValidator:
    """Refuses too long a list or mapping before any time is spent on what it holds."""

    def read(value: Any) -> Any:
        if isinstance(value, Sized) and not isinstance(value, str) and len(value) > limit:
            raise ValueError(f"has {len(value)} {what}; the limit is {limit}")
        return value

    return BeforeValidator(read)


def between(low: int, high: int = MAX_NUMBER) -> Any:
    """The bounds of a whole number."""
    return Field(ge=low, le=high)


WHOLE = BeforeValidator(_whole)  # `60%` is 60
Amount = Annotated[int, between(0), WHOLE]
Positive = Annotated[int, between(1), WHOLE]
Modifier = Annotated[int, between(-MAX_NUMBER), WHOLE]
Real = Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER, allow_inf_nan=False), BeforeValidator(_number)]
Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False), BeforeValidator(_share)]  # `15%` is 0.15
Text = Annotated[str, BeforeValidator(lambda value: _text(value))]
Name = Annotated[str, BeforeValidator(read_name)]
Names = Annotated[tuple[Name, ...], at_most(MAX_UNITS, "names"), BeforeValidator(one_or_more)]
Named = Annotated[dict[Name, T], AfterValidator(FrozenDict)]
