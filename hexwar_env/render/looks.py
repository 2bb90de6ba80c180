"""Colours, and the look that a terrain's properties give it.

Emblems are SVG paths relative to the centre of a hex whose corners are 100 away.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

PAGE = "#0e131b"
PANEL = "#171e2a"
TROUGH = "#2c3646"
INK = "#e9eef6"
FAINT_INK = "#93a0b4"
GOLD = "#ffd666"
HEALTH = "#7fe0a3"
ENERGY = "#ffe37a"
SHIELD = "#b9f3ff"
WRECK = "#647083"
SIDE_COLOURS = ("#ff7a52", "#4db5ff")  # orange against blue survives the common kinds of colour blindness


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@dataclass(frozen=True)
class Look:
    fill: str
    ink: str
    emblem: str = ""
    shading: str = ""  # drawn over the emblem, darker


_TREES = (
    "m-30-44l26 46h-15l17 28h-22v14h-12v-14h-22l17-28h-15z"
    "m58 14l24 42h-14l16 26h-21v13h-10v-13h-21l16-26h-14z"
)
_TREE_SHADE = "m-30-44l26 46h-15l17 28h-22v14h-6zm58 14l24 42h-14l16 26h-21v13h-5z"
_STONES = "m-52 8l12-26 26-4 14 22-12 22-28 2zm58-46l20-10 18 12-4 22-24 4zm6 62l18-12 22 10-4 24-26 4z"
_STONE_SHADE = "m-52 8l30 2 22-10-12 22-28 2zm58-46l16 16 22-14-4 22-24 4zm6 62l20 10 20-12-4 24-26 4z"
_CRAG = "m-62 38l18-56 30-38 26 30 18-10 32 74-58 16z"
_CRAG_SHADE = "m-14-56l26 30 18-10 32 74-58 16 6-44-22-22z"
_WAVE = "q12-16 24 0t24 0 24 0 24 0v9q-12 16-24 0t-24 0-24 0-24 0z"
_CLOUD = "m-34 28a22 22 0 0 1-2-44a32 32 0 0 1 60-6a25 25 0 1 1 8 50z"
_FLAME = "m2-52c6 26 34 36 34 66a36 36 0 0 1-72 0c0-14 6-24 16-32c0 12 4 18 10 20c-4-20 0-38 12-54z"
_FLAME_SHADE = "m0 6c4 10 16 16 16 28a16 16 0 0 1-32 0c0-10 10-16 16-28z"
_BOLT = "m14-54l-46 62h26l-10 46 48-64h-27z"
_SINKING = "m-34-40l34 24 34-24v20l-34 24-34-24zm0 40l34 24 34-24v20l-34 24-34-24z"
_CRACK = "m-58-22l30 4 14-20 18 26 26-8 28 44-34-14-22 24-20-30-20 6z"
_BRICKS = (
    "m-50-38h46v22h-46zm52 0h46v22h-46zm-52 27h20v22h-20zm26 0h46v22h-46zm52 0h20v22h-20z"
    "m-78 27h46v22h-46zm52 0h46v22h-46z"
)
_BROKEN_WALL = "m-48 38v-66l16-12 8 30 16 6v42h16v-30l18-8 6-20 16 10v48z"
_RUTS = "m-40-30h38v8h-38zm46 16h36v8h-36zm-52 22h36v8h-36zm42 22h40v8h-40z"

OPEN = Look("#27313f", "#566378")
_BY_EFFECT = {
    "damage": Look("#6e1f2c", "#e8603c", _FLAME, _FLAME_SHADE),
    "drain": Look("#40306b", "#a68af0", _SINKING),
    "charge": Look("#14585c", "#5ee6d0", _BOLT),
}
# Properties choose a family of looks. Within it a telling name may choose; the last is the default.
_SOLID = {
    "wall|building|bunker": Look("#4b5565", "#808b9d", _BRICKS),
    "": Look("#566070", "#a3adbd", _CRAG, _CRAG_SHADE),
}
_WATER = Look("#173a63", "#4679b3", f"m-48-26{_WAVE}m0 40{_WAVE}")
_GAP = {
    "water|lake|river|sea": _WATER,
    "": Look("#151a23", "#46536a", _CRACK),
}
_SCREEN = {
    "wood|forest|jungle": Look("#17382a", "#3f9a62", _TREES, _TREE_SHADE),
    "ruin": Look("#4a4640", "#a39a88", _BROKEN_WALL),
    "": Look("#444a60", "#8f96b3", _CLOUD),
}
_COVER = {
    "wood|forest|jungle": Look("#234636", "#4f9b68", _TREES, _TREE_SHADE),
    "scrub|bush|hedge": Look("#2f4234", "#6a9460", _STONES, _STONE_SHADE),
    "nebula|fog|mist|smoke": Look("#3a3458", "#7669ab", _CLOUD),
    "": Look("#44443a", "#94906f", _STONES, _STONE_SHADE),
}
_ROUGH = {
    "water|lake|river|sea": _WATER,
    "ford|shallow": Look("#2c4a63", "#6d93b3", f"m-48-6{_WAVE}"),
    "": Look("#43362d", "#8a6f55", _RUTS),
}
_TINTS = ("#000000", "#d9c27a", "#6fb7d9", "#d98ac2", "#ffffff")


def _look(name: str, rules: Mapping[str, Any]) -> Look:
    for effect, look in _BY_EFFECT.items():
        if (rules.get("effect") or {}).get(effect):
            return look
    if rules.get("impassable"):
        family = _SOLID if rules.get("blocks_sight") else _GAP
    elif rules.get("blocks_sight") or rules.get("cover"):
        family = _SCREEN if rules.get("blocks_sight") else _COVER
    elif rules.get("cost", 1) > 1:
        family = _ROUGH
    else:
        return OPEN
    return next(look for words, look in family.items() if re.search(words, name, re.IGNORECASE))


def terrain_looks(terrain: Mapping[str, Mapping[str, Any]]) -> list[Look]:
    """A look for each terrain. Those that would look alike get different tints."""
    looks = []
    used = Counter[Look]()
    for name, rules in terrain.items():
        look = _look(name, rules)
        strength, tint = divmod(used[look] - 1, len(_TINTS))
        fill = mix(look.fill, _TINTS[tint], 0.3 + 0.08 * strength) if used[look] else look.fill
        used[look] += 1
        looks.append(replace(look, fill=fill))
    return looks
