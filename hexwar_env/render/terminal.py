"""The position as text."""

import textwrap

from hexwar_env.files.problems import printable
from hexwar_env.render.looks import GOLD, OPEN, PAGE, WRECK, channels, mix
from hexwar_env.render.scene import FACES, Army, Data, Hex, Scene, Unit

ARROWS = "→↘↙←↖↗"
FOG = "░"
SITE_MARKS = {"objective": "*", "exit": ">"}
SIDE_LETTERS = "AB"
WIDEST_ROOMY_MAP = 27  # hexes; wider maps get two characters a hex instead of four
LONGEST_LIST = 12  # units; larger armies are summed up
TEXT_WIDTH = 100


def ansi(position: Data, colour: bool = True) -> str:
    """The map, a legend and both armies, for a terminal. With `colour=False` there are no escape codes."""
    scene = Scene(position)

    def paint(words: str, ink: str, paper: str | None = None) -> str:
        codes = [(layer, *channels(shade)) for layer, shade in ((38, ink), (48, paper)) if shade]
        start = "".join("\x1b[{};2;{};{};{}m".format(*code) for code in codes)
        return f"{start}{words}\x1b[0m" if colour else words

    width = 4 if scene.columns <= WIDEST_ROOMY_MAP else 2
    cells = {
        at: paint(words.center(width, FOG if at in scene.fog else " "), *shades)
        for at, (words, *shades) in _cells(scene, width).items()
    }
    lines = [f"{scene.title}, {scene.round}: {scene.status}"]
    for row in range(scene.rows):
        hexes = "".join(cells.get((column, row), " " * width) for column in range(scene.columns))
        lines.append((" " * (row % 2 * width // 2) + hexes).rstrip())
    lines += _legend(scene)
    for letter, army in zip(SIDE_LETTERS, scene.armies, strict=True):
        summary, *records = _army(letter, army)
        lines += [paint(summary, army.colour), *records]
    return "\n".join(lines)


def _cells(scene: Scene, width: int) -> dict[Hex, tuple[str, str, str]]:
    """The text, ink and paper of each hex."""
    cells = {
        at: (printable(scene.symbols[at]), ground.look.ink, ground.look.fill)
        for ground in scene.grounds
        for at in ground.hexes
    }
    for site in scene.sites:
        colour = site.colour or GOLD
        for at in site.hexes:
            words, ink, paper = cells[at]
            plain = at == site.at or paper == OPEN.fill
            words = SITE_MARKS[site.kind] if at == site.at else words
            cells[at] = (words, colour if plain else ink, mix(paper, colour, 0.2))
    for at in scene.fog:
        words, ink, paper = cells[at]
        cells[at] = (words, mix(ink, PAGE, 0.5), mix(paper, PAGE, 0.6))
    for unit in sorted(
        scene.units.values(), key=lambda unit: (unit.alive, not unit.unseen, unit.number or 0)
    ):
        if unit.at in cells and unit.alive:
            cells[unit.at] = (
                _label(unit, width),
                *((unit.colour, PAGE) if unit.unseen else (PAGE, unit.colour)),
            )
        elif unit.at in cells and unit.is_wreck:
            cells[unit.at] = ("×", WRECK, cells[unit.at][2])
    return cells


def _label(unit: Unit, width: int) -> str:
    letter, arrow = SIDE_LETTERS[unit.side], "" if unit.face is None else ARROWS[unit.face]
    if unit.number is None:
        return f"{letter.lower()}{'?' if unit.unseen else '!'}"
    arrow = "?" if unit.unseen else arrow
    numbered = f"{letter}{unit.number}{arrow}"
    return numbered if width > 2 and len(numbered) <= width else letter + arrow


def _legend(scene: Scene) -> list[str]:
    keys = [
        f"{printable(scene.symbols[ground.hexes[0]])} {ground.name}"
        + (f" ({ground.notes})" if ground.notes else "")
        for ground in scene.grounds
        if ground.hexes
    ]
    marks = {
        "* objective": any(not site.name and not site.colour for site in scene.sites),
        "× wreck": any(unit.is_wreck for unit in scene.units.values()),
        f"{FOG} out of sight": scene.fog,
        "? last seen here": any(unit.unseen and unit.alive and unit.at for unit in scene.units.values()),
        "! missile": any(unit.alive and not unit.number for unit in scene.units.values()),
    }
    keys += [key for key, shown in marks.items() if shown]
    keys += [
        f"{SITE_MARKS[site.kind]} {site.name or site.kind} at {list(site.at)} ({site.notes})"
        for site in scene.sites
        if site.name or site.colour
    ]
    unbroken = "   ".join(key.replace(" ", "\N{NO-BREAK SPACE}") for key in keys)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in textwrap.wrap(unbroken, TEXT_WIDTH)]


def _army(letter: str, army: Army) -> list[str]:
    lines = [f"{letter} {army.name}: {army.score} points, {army.strength}"]
    lines += [f"  to win: {aim.words} ({aim.has} of {aim.needs})" for aim in army.aims]
    if len(army.units) <= LONGEST_LIST:
        names = max((len(unit.name) for unit in army.units), default=0)
        lines += [
            f"  {letter}{unit.number:<2} {unit.name:{names}}  {_condition(unit)}" for unit in army.units
        ]
    return lines


def _condition(unit: Unit) -> str:
    if unit.is_wreck:
        return "destroyed"
    if unit.away or (unit.unseen and not unit.at):
        return unit.whereabouts
    facts = [
        unit.whereabouts,
        f"health {unit.health}/{unit.full_health}",
        f"energy {unit.energy}/{unit.battery}" if unit.battery else "",
        f"shield {unit.shield}" if unit.shield else "",
        f"at {list(unit.at)}" if unit.at else "",
        "" if unit.face is None else f"facing {FACES[unit.face]}",
    ]
    return "  ".join(filter(None, facts))
