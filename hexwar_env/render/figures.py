"""Draws units. Each figure is seen from above, facing east, in a hex whose corners are 100 away."""

from hexwar_env.render.drawing import Point, line, placed, tag, text
from hexwar_env.render.looks import ENERGY, GOLD, HEALTH, INK, PAGE, SHIELD, TROUGH, WRECK, mix
from hexwar_env.render.scene import Unit

# For each kind, three layers: darker parts underneath, the body, and a highlight.
_FIGURES = {
    "mech": (
        "M-4-53h62v15h-62zM-4 38h62v15h-62zM-54-22h24v44h-24z",
        "M-36-62h38l12 12v20h-50zM-36 62h38l12-12v-20h-50zM-40-22l10-10h46l28 20v24l-28 20h-46l-10-10z",
        "M6-15l26 9v12l-26 9z",
    ),
    "starship": (
        "M6-16l-44-44h-22l14 44zM6 16l-44 44h-22l14-44zM-66-14h20v28h-20z",
        "M74 0l-40-18-66-12-22 10v40l22 10 66-12z",
        "M40 0l-26-9h-22v18h22z",
    ),
    "swarm": (
        "M-6-34l-50-20 12 20-12 20zM-6 34l-50-20 12 20-12 20z",
        "M56 0l-80-36 18 36-18 36z",
        "M30 0l-22-8v16z",
    ),
    "missile": (
        "M-40-10l-40 10 40 10z",
        "M-4 0l-42-32v64zM64 0q-14-15-34-15v30q20 0 34-15z",
        "M30-15h-66v30h66z",
    ),
    "infantry": (
        "M0 14h68v15h-68zM-46-24h26v48h-26z",
        "M-6-52c22 0 32 24 32 52s-10 52-32 52-26-24-26-52 4-52 26-52z",
        "M-22 0a21 21 0 1 0 42 0a21 21 0 1 0-42 0z",
    ),
    "vehicle": (
        "M-62-50h116v24h-116zM-62 26h116v24h-116z",
        "M-56-34h94l14 14v40l-14 14h-94z",
        "M-34-14l10-9h28l12 12v4h58v14h-58v4l-12 12h-28l-10-9z",
    ),
}
KINDS = tuple(_FIGURES)
_ANY_FIGURE = ("", "M56 0l-56-52-52 52 52 52z", "M26 0l-24-18v36z")
_FACING_MARK = "M72-25l38 25-38 25 8-25z"
CROWN = "M-30 20l-6-42 22 18 14-26 14 26 22-18-6 42z"
_BARS_ASIDE: dict[int | None, int] = {1: -26, 2: 26}  # by face: clear of a mark that points down


def figure(kind: str, colour: str | None) -> str:
    """Without a colour, it is a wreck."""
    body = colour or WRECK
    shades = (mix(body, PAGE, 0.35), body, mix(body, "#ffffff", 0.7) if colour else TROUGH)
    layers = zip(_FIGURES.get(kind, _ANY_FIGURE), shades, strict=True)
    return tag("g", *(tag("path", d=d, fill=fill) for d, fill in layers if d), stroke=PAGE, stroke_width=5)


def bar(at: Point, width: float, height: float, amount: int, full: int, colour: str) -> str:
    share = min(max(amount / max(full, 1), 0), 1)
    return "".join(
        tag("rect", x=at[0], y=at[1], width=length, height=height, rx=height / 2, fill=fill)
        for length, fill in ((width, TROUGH), (width * share, colour))
        if length
    )


def _heading(unit: Unit) -> int:
    """In degrees. Units without a facing look toward the enemy's edge."""
    return 180 * unit.side if unit.face is None else 60 * unit.face


def wreck(unit: Unit, at: Point) -> str:
    cross = line([(-30, -30), (30, 30)], unit.colour, 10) + line([(-30, 30), (30, -30)], unit.colour, 10)
    return tag(
        "g",
        placed(at, figure(unit.kind, None), scale=0.85, turn=_heading(unit)),
        placed(at, cross),
        opacity=0.6,
    )


def crown(at: Point, scale: float = 1) -> str:
    """Marks a unit that the enemy wins by destroying."""
    return placed(at, tag("path", d=CROWN, fill=GOLD, stroke=PAGE, stroke_width=6), scale=scale)


def ghost(unit: Unit | None, at: Point) -> str:
    """An enemy where it was last seen; without a `unit`, any."""
    colour, words = (unit.colour, f"{unit.number or ''}?") if unit else (INK, "?")
    base = tag("circle", r=78, fill=PAGE, stroke=colour, stroke_width=7, stroke_dasharray="18 18")
    body = placed((0, 0), figure(unit.kind, colour), scale=0.8, turn=_heading(unit)) if unit else ""
    return placed(at, base, tag("g", body, opacity=0.4), text(words, (0, 0), 64, INK, "middle", bold=True))


def token(unit: Unit, at: Point, acting: bool, detailed: bool) -> str:
    if unit.kind == "missile":  # off centre, since it may share its hex
        return placed(
            (at[0] + 30, at[1] - 44), figure(unit.kind, unit.colour), scale=0.9, turn=_heading(unit)
        )
    paper = mix(PAGE, unit.colour, 0.22 if detailed else 0.9)  # from afar, the side matters most
    base = tag(
        "circle", r=80, fill=paper, stroke=INK if acting else unit.colour, stroke_width=10 if acting else 6
    )
    shield = tag("circle", r=94, fill="none", stroke=SHIELD, stroke_width=7, stroke_dasharray="26 16")
    body = placed((0, 0), figure(unit.kind, unit.colour), scale=0.92)
    return placed(at, shield if unit.shield else "", base, body, turn=_heading(unit))


def gauges(unit: Unit, at: Point, detailed: bool) -> str:
    """A unit's bars, facing and number, which go over everything else."""
    bars = [
        tag("rect", x=-48, y=66, width=96, height=35 if unit.battery else 22, rx=11, fill=PAGE),
        bar((-44, 70), 88, 14, unit.health, unit.full_health, HEALTH),
        bar((-44, 87), 88, 10, unit.energy, unit.battery, ENERGY) if unit.battery else "",
    ]
    parts = [placed((_BARS_ASIDE.get(unit.face, 0), 0), *bars)]
    if unit.face is not None:
        mark = tag("path", d=_FACING_MARK, fill=INK, stroke=PAGE, stroke_width=5)
        parts.append(placed((0, 0), mark, turn=_heading(unit)))
    if unit.hunted:
        parts.append(crown((58, -66)))
    if detailed:
        size = 38 if len(str(unit.number)) == 1 else 30
        badge = tag("circle", r=27, fill=PAGE, stroke=unit.colour, stroke_width=4)
        parts.append(
            placed((-76, -46), badge, text(str(unit.number), (0, 0), size, INK, "middle", bold=True))
        )
    return placed(at, *parts)
