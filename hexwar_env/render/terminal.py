"""The position as text."""

import textwrap

from hexwar_env.files.problems import printable
from hexwar_env.render.looks import GOLD, OPEN, PAGE, WRECK, channels, mix
from hexwar_env.render.scene import FACES, Army, Data, Hex, Piece, Scene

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
    for piece in sorted(scene.pieces.values(), key=lambda piece: (piece.alive, piece.number or 0)):
        if piece.at in cells and piece.alive:
            cells[piece.at] = (_label(piece, width), PAGE, piece.colour)
        elif piece.at in cells and piece.number:
            cells[piece.at] = ("×", WRECK, cells[piece.at][2])
    return cells


def _label(piece: Piece, width: int) -> str:
    letter, arrow = SIDE_LETTERS[piece.side], "" if piece.face is None else ARROWS[piece.face]
    if piece.number is None:
        return f"{letter.lower()}!"
    numbered = f"{letter}{piece.number}{arrow}"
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
        "× wreck": any(piece.number and not piece.alive for piece in scene.pieces.values()),
        "! missile": any(piece.alive and not piece.number for piece in scene.pieces.values()),
    }
    keys += [key for key, shown in marks.items() if shown]
    unbroken = "   ".join(key.replace(" ", "\N{NO-BREAK SPACE}") for key in keys)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in textwrap.wrap(unbroken, TEXT_WIDTH)]


def _army(letter: str, army: Army) -> list[str]:
    standing = sum(piece.alive for piece in army.pieces)
    lines = [f"{letter} {army.name}: {army.score} points, {standing} of {len(army.pieces)} left"]
    if len(army.pieces) <= LONGEST_LIST:
        names = max((len(piece.name) for piece in army.pieces), default=0)
        lines += [
            f"  {letter}{piece.number:<2} {piece.name:{names}}  {_condition(piece)}" for piece in army.pieces
        ]
    return lines


def _condition(piece: Piece) -> str:
    if not piece.alive:
        return "destroyed"
    facts = [
        f"health {piece.health}/{piece.full_health}",
        f"energy {piece.energy}/{piece.battery}" if piece.battery else "",
        f"shield {piece.shield}" if piece.shield else "",
        f"at {list(piece.at)}" if piece.at else "",
        "" if piece.face is None else f"facing {FACES[piece.face]}",
    ]
    return "  ".join(filter(None, facts))
