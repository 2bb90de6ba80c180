"""The calls of an exported library. Its C header, its C# file and its JavaScript are all made from this."""

from typing import NamedTuple

from hexwar_env.compiler.records import Long, Record

CODES = {
    "ok": "The call was carried out.",
    "invalid": "An argument, a position or a saved battle is wrong.",
    "illegal": "The rules do not allow that action now.",
    "dice_needed": "The dice ran out. The reply's `roll` is the next one, and its `events` lead up to it.",
    "too_small": "The reply does not fit. Call again with more room.",
    "stale": "The handle is not that of an open library or battle.",
    "busy": "Another thread is using the battle, or the library still has battles.",
    "bad_data": "The data file is damaged, or was exported with another library.",
    "full": "There is no memory left, or there are too many battles or threads at once.",
    "internal": "A fault in HexWar. Please report it.",
}
OK, INVALID, ILLEGAL, DICE_NEEDED, TOO_SMALL, STALE, BUSY, BAD_DATA, FULL, INTERNAL = range(len(CODES))


class Request(Record):
    """A call's arguments by name, with 0 for those that it does not have. A text is an address."""

    function: Long
    library: Long
    battle: Long
    contents: Long
    length: Long
    scenario: Long
    position: Long
    saved: Long
    action: Long
    dice: Long
    bot: Long
    side: Long
    seed: Long
    simulations: Long
    milliseconds: Long
    new_library: Long  # these two are where to put a handle
    new_battle: Long
    reply: Long
    capacity: Long


# What a wrapper must know of an argument. Any other is a number.
NAMES, JSON = ("scenario", "bot", "saved"), ("position", "action", "dice")
HANDLES, RESULTS = ("library", "battle"), ("new_library", "new_battle")
ADDRESSES = ("contents", *NAMES, *JSON, *RESULTS, "reply")


class Function(NamedTuple):
    """Each also takes `reply` and `capacity`, and returns a code."""

    name: str
    arguments: tuple[str, ...]
    about: str


BUDGET = "simulations", "milliseconds"
FUNCTIONS = (
    Function(
        "open",
        ("contents", "length", "new_library"),
        'Takes a copy of the bytes of hexwar.data. Replies {"ruleset", "version", "scenarios", "bots"}.',
    ),
    Function("close", ("library",), "Frees the library, once all its battles are freed."),
    Function(
        "scenario", ("library", "scenario"), "Replies the whole scenario: terrain, objectives and units."
    ),
    Function(
        "new_battle",
        ("library", "scenario", "seed", "dice", "new_battle"),
        'Begins the battle that this seed gives in Python. Replies {"events"} up to its first decision.',
    ),
    Function(
        "from_position",
        ("library", "position", "seed", "dice", "new_battle"),
        'Takes up a position, and plays on if it leaves no choice. Replies {"events"}.',
    ),
    Function(
        "load", ("library", "saved", "new_battle"), "Takes up a saved battle, with the dice that it had."
    ),
    Function(
        "decide_position",
        ("library", "position", "bot", "seed", *BUDGET),
        "For a host that keeps the game. Replies the bot's action, or null if the position leaves no choice.",
    ),
    Function("legal_actions", ("battle",), "Replies a list of actions, of which the first does least."),
    Function(
        "decide",
        ("battle", "bot", *BUDGET),
        "Replies the action that the bot would play. A budget of 0 leaves a search with its own.",
    ),
    Function(
        "apply",
        ("battle", "action", "dice"),
        'Plays an action, and on to the next decision. Replies {"events"}.',
    ),
    Function("status", ("battle",), 'Replies {"round", "phase", "score", "over", "winner", "decision"}.'),
    Function("position", ("battle",), "Replies the position: the status, the map and every unit."),
    Function("view", ("battle", "side"), "Replies the position as side 0 or 1 knows it under fog."),
    Function("save", ("battle",), "Replies a text from which this or a later export loads the battle."),
    Function("free", ("battle",), "Frees the battle."),
)
OPEN, CLOSE, SCENARIO, NEW_BATTLE, FROM_POSITION, LOAD, DECIDE_POSITION = range(7)
LEGAL_ACTIONS, DECIDE, APPLY, STATUS, POSITION, VIEW, SAVE, FREE = range(7, len(FUNCTIONS))
