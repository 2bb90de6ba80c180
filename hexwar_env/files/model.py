"""The base of every model that is read from a file, and pydantic's errors in plain words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, ValidationError, model_validator
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from hexwar_env.files.document import KeyPath, Section, lookup, without
from hexwar_env.files.problems import MOST_PROBLEMS, Problem, Problems
from hexwar_env.files.suggest import advice, fold, match, nearest, quote

T = TypeVar("T")
FORMAT = 1
MISSING = "is required but missing"
CONFIG = ConfigDict(frozen=True, extra="forbid", defer_build=True)
EXPECTED = {  # by the first word of pydantic's error type
    "int": "a whole number",
    "float": "a number (decimals take a point: 0.5)",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text",
    "dict": "`key: value` pairs",
    "model": "`key: value` pairs",
    "tuple": "a list",
    "list": "a list",
}


class Model(BaseModel):
    """A frozen record whose keys may be typed in any case, and which reports all its faults together."""

    model_config = CONFIG

    # For a model with a `kind`: the keys that only some kinds have. A trailing ! marks one as required.
    KIND_KEYS: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def shorthand(cls, written: Any) -> Any:
        """The mapping that `written` stands for."""
        return written

    @classmethod
    def check_written(cls, keys: dict[str, Any]) -> Iterable[Problem]:
        """Faults that show even when some of the values are not valid."""
        return ()

    def check(self) -> Iterable[Problem]:
        """Faults in how valid values fit together."""
        return ()

    @classmethod
    @cache
    def keys_of(cls, kind: str | None) -> dict[str, bool]:
        """The keys of one kind, or of any if None, and whether each is required."""
        special = {key.rstrip("!") for keys in cls.KIND_KEYS.values() for key in keys.split()}
        own = cls.KIND_KEYS[kind].split() if kind else special
        return {
            key: field.is_required() or f"{key}!" in own
            for key, field in cls.model_fields.items()
            if key not in special or key in own or f"{key}!" in own
        }

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, written: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        written = cls.shorthand(written)
        if not isinstance(written, dict):
            return handler(written)
        kind = match(lookup(written, "kind"), cls.KIND_KEYS) if cls.KIND_KEYS else None
        keys, found = read_keys(written, cls.keys_of(kind), cls._kinds_with)
        found += cls.check_written(keys)
        try:
            model = handler(keys)
        except ValidationError as error:
            found += [p for p in explain(error) if p.message != MISSING or len(p.path) > 1]
        else:
            found = found or list(model.check())
        if found:
            raise _as_error(found)
        return model

    @classmethod
    def _kinds_with(cls, key: str) -> list[str]:
        return [kind for kind in cls.KIND_KEYS if key in cls.keys_of(kind)]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON that reads back as an equal model."""
        return {key: plain(value) for key, value in self.given().items()}

    def given(self) -> dict[str, Any]:
        """The keys of its kind that have a value."""
        keys = self.keys_of(getattr(self, "kind", None) if self.KIND_KEYS else None)
        return {key: value for key in keys if (value := getattr(self, key)) is not None}

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Unlike pydantic's own, this copy is validated."""
        return self.model_validate({**self.to_dict(), **(update or {})})


def plain(value: Any) -> Any:
    """Models and their containers as fresh dicts and lists."""
    if isinstance(value, Model):
        return value.to_dict()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def opened(value: Any, changes: Any) -> Any:
    """Plain wherever `changes` reach. Models that they leave alone are kept, and not validated again."""
    if not isinstance(changes, dict) or not isinstance(value, Model | dict):
        return value
    reached = {fold(key): inner for key, inner in changes.items()}
    parts = value.given() if isinstance(value, Model) else value
    return {key: opened(part, changes.get(key, reached.get(fold(key)))) for key, part in parts.items()}


def read_keys(
    written: Mapping[str, Any],
    required: Mapping[str, bool],
    kinds_with: Callable[[str], list[str]] = lambda _: [],
) -> tuple[dict[str, Any], list[Problem]]:
    """The known keys in their own spelling, and the unknown, repeated and missing ones as problems."""
    keys: dict[str, Any] = {}
    found: list[Problem] = []
    misspelt = set()
    for typed, value in islice(written.items(), len(required) + MOST_PROBLEMS + 1):
        key = typed if typed in required else fold(typed)
        if key in keys:
            found.append(Problem((str(typed),), f"repeats the key {key!r}; keep one"))
        elif key in required:
            keys[key] = value
        elif kinds := kinds_with(key):
            found.append(Problem((typed,), f"does not apply to this kind, only to: {', '.join(kinds)}"))
        else:
            misspelt.add(nearest(key, required))
            hint = "put a space after the colon" if ":" in key else advice(key, required)
            found.append(Problem((str(typed),), f"unknown key; {hint}"))
    for key, needed in required.items():
        if keys.get(key) is None:
            if key in keys and needed:
                found.append(Problem((key,), "needs a value"))
            elif needed and key not in misspelt:
                found.append(Problem((key,), MISSING))
            keys.pop(key, None)
    return keys, found


def check_format(keys: dict[str, Any], problems: Problems) -> None:
    """Takes out the optional `format` key, and refuses a file from a later HexWar."""
    if str(version := keys.pop("format", FORMAT)).removesuffix(".0") != str(FORMAT):
        problems.found.clear()  # its other keys may well be right
        problems.add(("format",), f"is {quote(version)}, but this HexWar reads format {FORMAT}; upgrade it")
        problems.raise_any()


def without_format(written: Mapping[str, Any], problems: Problems) -> Section:
    """`check_format`, for keys that are still as they were typed."""
    version = lookup(dict(written), "format")
    check_format({} if version is None else {"format": version}, problems)
    return without(written, "format")


def validated(validate: Callable[[Any], T], written: Any, path: KeyPath, problems: Problems) -> T | None:
    """What `validate` makes of `written`; or None, with the reasons added to `problems`."""
    try:
        return validate(written)
    except ValidationError as error:
        problems.extend(explain(error), under=path)
        return None


def explain(error: ValidationError) -> Iterator[Problem]:
    for details in error.errors(include_url=False):
        yield Problem(tuple(step for step in details["loc"] if step != "[key]"), _in_words(details))


def _in_words(details: ErrorDetails) -> str:
    kind, context, found = details["type"], details.get("ctx", {}), quote(details["input"])
    if kind == "missing":
        return MISSING
    if kind == "value_error":
        return str(context["error"])
    if kind == "greater_than_equal":
        return f"is {found}, but must be at least {context['ge']:,g}"
    if kind == "less_than_equal":
        return f"is {found}, but the limit is {context['le']:,g}"
    if expected := EXPECTED.get(kind.split("_")[0]):
        return f"expected {expected}, found {found}"
    return details["msg"]


def _as_error(problems: list[Problem]) -> ValidationError:
    details = [
        InitErrorDetails(type=PydanticCustomError("rule", "{text}", {"text": message}), loc=path, input=None)
        for path, message, _ in problems[: MOST_PROBLEMS + 1]
    ]
    return ValidationError.from_exception_data("HexWar data", details)
