"""The position as text."""

import textwrap

from hexwar_env.files.problems import printable
from hexwar_env.render.looks import GOLD, OPEN, PAGE, WRECK, channels, mix
from hexwar_env.render.scene import FACES, Army, Data, Hex, Scene, Unit

ARROWS = "→↘↙←↖↗"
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
    cells = {at: paint(words.center(width), *shades) for at, (words, *shades) in _cells(scene, width).items()}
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
    for objective in scene.objectives:
        for at in objective.hexes:
            words, ink, paper = cells[at]
            plain = at == objective.at or paper == OPEN.fill
            cells[at] = ("*" if at == objective.at else words, GOLD if plain else ink, mix(paper, GOLD, 0.2))
    for unit in sorted(scene.units.values(), key=lambda unit: (unit.alive, unit.number or 0)):
        if unit.at in cells and unit.alive:
            cells[unit.at] = (_label(unit, width), PAGE, unit.colour)
        elif unit.at in cells and unit.number:
            cells[unit.at] = ("×", WRECK, cells[unit.at][2])
    return cells


def _label(unit: Unit, width: int) -> str:
    letter, arrow = SIDE_LETTERS[unit.side], "" if unit.face is None else ARROWS[unit.face]
    if unit.number is None:
        return f"{letter.lower()}!"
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
        "* objective": scene.objectives,
        "× wreck": any(unit.number and not unit.alive for unit in scene.units.values()),
        "! missile": any(unit.alive and not unit.number for unit in scene.units.values()),
    }
    keys += [key for key, shown in marks.items() if shown]
    unbroken = "   ".join(key.replace(" ", "\N{NO-BREAK SPACE}") for key in keys)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in textwrap.wrap(unbroken, TEXT_WIDTH)]


def _army(letter: str, army: Army) -> list[str]:
    standing = sum(unit.alive for unit in army.units)
    lines = [f"{letter} {army.name}: {army.score} points, {standing} of {len(army.units)} left"]
    if len(army.units) <= LONGEST_LIST:
        names = max((len(unit.name) for unit in army.units), default=0)
        lines += [
            f"  {letter}{unit.number:<2} {unit.name:{names}}  {_condition(unit)}" for unit in army.units
        ]
    return lines


def _condition(unit: Unit) -> str:
    if not unit.alive:
        return "destroyed"
    facts = [
        f"health {unit.health}/{unit.full_health}",
        f"energy {unit.energy}/{unit.battery}" if unit.battery else "",
        f"shield {unit.shield}" if unit.shield else "",
        f"at {list(unit.at)}" if unit.at else "",
        "" if unit.face is None else f"facing {FACES[unit.face]}",
    ]
    return "  ".join(filter(None, facts))
