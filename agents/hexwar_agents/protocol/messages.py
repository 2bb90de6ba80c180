"""The messages. They are the same over HTTP and on standard streams, and in either direction."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from hexwar_agents.protocol.vocabulary import ActionJson, EventJson, Json, PositionJson
from hexwar_env.core.game import MAX_SUPPLIED
from hexwar_env.core.limits import MAX_ABILITIES, MAX_FILE_BYTES
from hexwar_env.errors import FieldError
from hexwar_env.files.json_data import first_fault, parse_json
from hexwar_env.files.problems import printable
from hexwar_env.files.suggest import quote
from hexwar_env.guide.parts import Briefing, Difference, Draft, Note, Primer, Share, Standing
from hexwar_env.scenario.armies import Face

PROTOCOL = 1
MAX_MESSAGE_BYTES = MAX_FILE_BYTES
MOST_FILES, MOST_ACTIONS = 100, 256
SEED_BITS = 53  # as many as JavaScript's numbers hold
STATUSES = {
    "malformed": 400,
    "no_token": 401,
    "forbidden": 403,
    "not_found": 404,
    "wrong_method": 405,
    "stale": 409,
    "too_large": 413,
    "invalid": 422,
    "illegal": 422,
    "full": 429,
    "bot_failed": 502,
    "stopping": 503,
}

Seed = Annotated[StrictInt, Field(ge=0, lt=2**SEED_BITS)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
BotName = Annotated[str, Field(max_length=200)]
Players = tuple[BotName | None, BotName | None]
Dice = Literal["internal", "external"]
Awaiting = Literal["action", "roll", "bot", "opponent", "nothing"]
BattleName = Annotated[str, Field(max_length=200)]
ScenarioJson = Annotated[Any, Field(json_schema_extra={"type": ["string", "object", "null"]})]


def _extra(default: Any = None, **limits: Any) -> Any:
    """A key that is left out while it has its default, so that only a client that asks for it sees it."""
    return Field(default, exclude_if=lambda value: value == default, **limits)


class RefusedError(FieldError):
    """A request that was not carried out. Nothing has changed."""

    def __init__(self, code: str, field: str, fault: str) -> None:
        super().__init__(printable(field), printable(fault))
        self.code, self.status = code, STATUSES[code]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class Message(Part):
    protocol: Literal[1] = 1
    id: StrictInt | Annotated[str, Field(max_length=200)] | None = Field(
        None, exclude_if=lambda id: id is None
    )
    """Yours to choose. The reply repeats it."""


# Parts of replies


class Choice(Part):
    action: ActionJson
    words: str


class Option(Choice):
    features: dict[str, float]
    """The facts about it that bots see, such as `hit_chance`."""


class ScoredOption(Choice):
    score: float | None
    """Higher is better, on the bot's own scale. Null if the bot does not say."""


class Influence(Part):
    feature: str
    meaning: str
    value: float
    """For the option chosen."""
    average: float
    """Over all the legal options."""
    effect: float
    """The score that the option would lose if this feature were average, by a fit to all the scores."""


class Outlook(Part):
    chances: tuple[float, float]
    """By side: its chance to win if the tactician played on for both, with a draw as half."""
    method: str


class Reasons(Part):
    options: list[ScoredOption]
    """The one chosen, then the best few others."""
    compared: int | None
    """Which of `options` the choice is compared with: the best other one whose facts differ."""
    differences: list[Difference]
    """How the choice differs from that one, in facts that a player can check."""
    slip: bool
    """Whether the bot passed over its best option on purpose, as the easier levels do."""
    influences: list[Influence]
    """The features that did most to make the choice, strongest first."""
    outlook: Outlook | None
    """Null if too few battles could be played out in time."""


class Step(Part):
    number: int
    round: int
    phase: str
    side: int | None
    bot: str | None
    """Null for an action that was posted."""
    seed: int | None
    """With this, `decide` repeats the bot's choice."""
    action: ActionJson | None
    """Null in step 0, which is what happens before the first decision; and under fog, in the enemy's."""
    words: str
    events: list[EventJson]
    notes: list[Note] = _extra([])
    """If `briefed`."""


class Roll(Part):
    purpose: str
    unit: str | None
    dice: int
    sides: int
    test: Json
    """What is known of the roll's test: `weapon`, `target`, `modifier` and `needed`."""
    action: ActionJson | None
    """The one being resolved."""
    events: list[EventJson]
    """What it has done so far. The position does not show these yet."""
    notes: list[Note] = _extra([])
    """If `briefed`."""


class BotEntry(Part):
    name: str
    description: str
    rulesets: list[str]


class ScenarioEntry(Part):
    name: str
    ruleset: str
    description: str
    family: bool
    """If true, each new battle draws a scenario by its seed; `rounds` and `units` are those of seed 0."""
    rounds: int
    sides: tuple[str, str]
    units: tuple[int, int]
    mission: bool
    """Whether a side has victory conditions."""
    fog: bool


class TerrainArt(Part):
    symbol: str
    name: str
    notes: str
    svg: str


class SiteArt(Part):
    kind: Literal["objective", "exit"]
    name: str
    """Empty if it has none."""
    at: tuple[int, int]
    hexes: list[tuple[int, int]]
    notes: str
    colour: str | None
    """Of the side that owns it."""


class LegendKey(Part):
    name: str
    notes: str
    svg: str


class Aim(Part):
    """A victory condition. A position's `progress` says how near it is."""

    words: str
    targets: list[str]
    """The units that it asks to be destroyed."""


class Fault(Part):
    status: int
    """As in HTTP."""
    code: str = Field(json_schema_extra={"enum": list(STATUSES)})
    field: str
    """The dotted path of the key at fault."""
    message: str


# Replies


class Refusal(Message):
    error: Fault


class Welcome(Message):
    version: str
    """HexWar's."""
    bots: list[BotEntry]
    """The first that plays a game is its default."""
    scenarios: list[ScenarioEntry]


class Decided(Message):
    action: ActionJson | None
    """Null if the position leaves the unit no choice."""
    words: str = ""
    seed: int | None = None
    reasons: Reasons | None = None


class Explained(Decided):
    position: PositionJson | None = _extra()
    """If `briefed`: where the decision was made."""
    units: dict[str, Standing] | None = _extra()
    """If `briefed`: as in that position's briefing."""


class Primers(Message):
    games: dict[str, Primer]
    """By ruleset."""


class Reached(Message):
    weapons: dict[str, list[tuple[int, int]]]
    """The axial offsets `[q, r]` of the hexes in each one's range and arc. Sight is left aside."""


class Drafted(Message):
    draft: Draft


class Planned(Message):
    choices: list[Choice]
    """In order. None if the position leaves the unit no choice."""
    certain: int
    """How many come before any die is rolled. The rest suppose that every shot misses."""
    seed: int


class Options(Message):
    legal: list[Option]


class Described(Message):
    scenario: Json
    """With every unit type and terrain written out."""
    position: PositionJson
    """One way for it to start."""


class Art(Message):
    """SVG fragments. A hex's corners are 100 from its centre, and none holds any of a user's text."""

    column_step: int
    row_step: int
    view_box: tuple[float, float, float, float]
    ground: str
    """The terrain, zones, objectives and exits."""
    terrain: list[TerrainArt]
    colours: tuple[str, str]
    figures: dict[str, tuple[str, str, str]]
    """By kind of unit, facing east: for each side, and as a wreck. Any other kind is under ``."""
    sites: list[SiteArt]
    keys: list[LegendKey]
    """For the exits, the objectives that one side owns, and the zones."""
    victory: tuple[list[Aim], list[Aim]]
    crown: str
    """The mark of a unit among their `targets`."""


class State(Message):
    battle: str
    """Under fog, it is one seat's secret name for the battle, and the reply has only what that seat knows."""
    seat: int | None = _extra()
    """Under fog: the side of that seat."""
    seats: tuple[str | None, str | None] | None = _extra()
    """Under fog, and only for the client that began the battle: each seat's name for it. A bot has none."""
    revision: int
    """Changes whenever the battle does. Send it with every change that you ask for."""
    players: Players
    dice: Dice
    awaiting: Awaiting
    """`opponent` only under fog, while the other seat is to post an action."""
    position: PositionJson
    legal: list[Option]
    """While an action is awaited. The first does least."""
    roll: Roll | None
    undoable: list[int]
    """The numbers of the posted steps that can still be taken back."""
    steps: list[Step]
    """Those that this request played; for `state`, all from `since` on."""
    briefing: Briefing | None = _extra()
    """If `briefed`."""
    last_roll: int | None = _extra()
    """If `briefed`: the total that `correct` would take back."""


class Deleted(Message):
    battle: str


# Requests

_EXAMPLE: Json = {
    "scenario": "patrol",
    "decision": {"unit": "red-marksman-1"},
    "units": [{"name": "red-marksman-1", "at": [4, 9]}, {"name": "blue-urban_grunt-1", "at": [13, 9]}],
}


class Request(Message):
    type: str | None = Field(None, exclude_if=lambda name: name is None)
    """The operation. On standard streams the default is `decide`; over HTTP the address tells it."""


class Hello(Request):
    ruleset: str | None = None
    """The game about to be played, if it is known."""


class Describe(Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"scenario": "duel"}]})

    scenario: ScenarioJson = None
    yaml: str | None = None
    """Instead of `scenario`: the text of a scenario file."""
    files: dict[Annotated[str, Field(max_length=255)], str] | None = Field(None, max_length=MOST_FILES)
    """Or else, by file name: the text of a scenario and of the unit files, map and tilesets that it names."""


class Reach(Request):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"scenario": "duel", "unit": "red-lancer-1", "facing": "E"}]}
    )

    scenario: ScenarioJson
    unit: str
    facing: Face | None = None


class AboutPosition(Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"position": _EXAMPLE}]})

    position: PositionJson


class Plan(AboutPosition):
    bot: BotName | None = None
    seed: Seed | None = None
    """For the bot's own randomness: the same position and seed give the same decision. Default: fresh."""


class Decide(Plan):
    explain: bool = False
    legal: list[Option] | None = None
    """HexWar sends these to a `cmd:` bot, and ignores them itself."""


class AboutReplay(Request):
    replay: Json


class Briefable(Request):
    briefed: bool = _extra(False)
    """Add to the reply what a person needs beside the position."""


class Playing(Briefable):
    replies: Count | None = None
    """The most decisions that bots make before the reply. Default: until you are needed, or 10 s pass."""


class Create(Playing):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"scenario": "duel", "players": [None, "sniper"]}]}
    )

    scenario: ScenarioJson = None
    position: PositionJson | None = None
    """Instead of `scenario`: carry on from here."""
    players: Players | None = None
    """By side: a bot's name, or null where you post the actions. Default: you, and the default bot."""
    dice: Dice = "internal"
    """With `external`, the battle stops at each roll and asks for it."""
    seed: Seed | None = None
    """For the map, the dice and the bots. Default: fresh, and never revealed while the battle lasts."""
    action: ActionJson | None = _extra()
    """The first to play, for whichever side decides. With `rolls`, it takes up a battle between two rolls."""
    rolls: list[StrictInt] = _extra([], max_length=MAX_SUPPLIED)
    saved: BattleName | None = _extra()
    """A seat's name for a battle under fog that this server has saved. `position` is then only for show."""


class AboutBattle(Request):
    battle: BattleName = ""
    """Over HTTP it is in the path."""


class Look(AboutBattle, Briefable):
    since: Count = 0


class Change(AboutBattle):
    revision: StrictInt
    """That of the state you acted on."""


class Advance(Change, Playing):
    pass


class Act(Advance):
    action: ActionJson | None = None
    actions: list[ActionJson] | None = Field(None, min_length=1, max_length=MOST_ACTIONS)
    """Instead of `action`: several, played all or none. Only the last may lead to a roll or a bot's turn."""


class Delegate(Advance):
    bot: BotName | None = None


class Wish(Change):
    shares: dict[str, Share] = Field({}, max_length=MAX_ABILITIES)
    """By ability. Each in turn gets as much of its share as is left."""


class Correct(Change, Briefable):
    pass


class Rolled(Advance):
    total: StrictInt
    """Of all the dice, without modifiers."""


class Undo(Change, Briefable):
    to: Count | None = None
    """One of `undoable`, which is taken back with all that followed it. Default: the last."""


class Explain(AboutBattle, Briefable):
    step: Count | None = None
    """A step that a bot played. Default: a hint for the decision awaited."""
    bot: BotName | None = None
    """Who gives the hint."""


M = TypeVar("M", bound=Message)


def read_json(content: bytes, limit: int = MAX_MESSAGE_BYTES) -> Json:
    if len(content) > limit:
        raise too_large(limit)
    try:
        data = parse_json(content)
    except ValueError as error:
        raise RefusedError("malformed", "body", f"is not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise RefusedError("malformed", "body", f"expected a JSON object, found {quote(data)}")
    return data


def too_large(limit: int) -> RefusedError:
    return RefusedError("too_large", "body", f"is larger than the limit of {limit >> 20} MB")


def read_message(model: type[M], data: Json) -> M:
    if data.get("protocol", PROTOCOL) != PROTOCOL:
        fault = f"is {quote(data['protocol'])}, but this HexWar speaks protocol {PROTOCOL}"
        raise RefusedError("invalid", "protocol", fault)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        path, fault = first_fault(error, model)
        raise RefusedError(
            "invalid", ".".join(map(str, path[:1] if path[:1] == ("id",) else path)), fault
        ) from None


def refusal(error: FieldError) -> Refusal:
    code = error.code if isinstance(error, RefusedError) else "invalid"
    return Refusal(error=Fault(status=STATUSES[code], code=code, field=error.field, message=str(error)))
