"""Games as the rows of a CSV file, each with all that it takes to play it again."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from hexwar_agents.arena.playing.jobs import ENDINGS, Played
from hexwar_agents.arena.playing.results_folder import FORMAT
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import fold, quote
from hexwar_env.rulesets import RulesVersion

WINNERS: tuple[Literal["first", "second", "draw"], ...] = ("first", "second", "draw")  # a draw's winner is -1
# A spreadsheet would run a name that starts with one of these. An apostrophe before it keeps it text.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", " ", "'")
MOST_TITLE_LINES = 20


class GameRow(NamedTuple):
    game: int
    scenario: str
    seed: int
    first: str
    second: str
    winner: Literal["first", "second", "draw"]
    first_score: int
    second_score: int
    rounds: int
    destroyed: int
    forfeit: str  # why the loser forfeited, if it did
    rules: Annotated[RulesVersion, Field(union_mode="left_to_right")]
    scenario_hash: str
    first_hash: str
    second_hash: str
    format: int = FORMAT
    ending: str = ""  # why the game ended


READ = GameRow._fields[:-1]  # a file need not have `ending`


def rows_of(played: Iterable[Played]) -> Iterator[GameRow]:
    number = 0
    for part in played:
        job, scenario = part.job, part.job.scenario
        games = zip(job.seeds.tolist(), job.seats.tolist(), part.outcomes.tolist(), strict=True)
        for game, (seed, seat, (winner, first_score, second_score, rounds, destroyed, why)) in enumerate(
            games
        ):
            first, second = job.players[seat], job.players[1 - seat]
            number += 1
            who = number, scenario.name, seed, first.name, second.name
            how = first_score, second_score, rounds, destroyed, part.reasons.get(game, "")
            hashes = f"h{scenario.digest}", first.digest(scenario.ruleset), second.digest(scenario.ruleset)
            yield GameRow(*who, WINNERS[int(winner)], *how, job.rules, *hashes, ending=ENDINGS[why])


def to_csv(rows: Iterable[GameRow]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(GameRow._fields)
    for row in rows:
        # As 123_456, which int() reads, and a spreadsheet takes for text and so does not round.
        cells = row._asdict() | {"seed": f"{row.seed:_}"}
        writer.writerow(
            f"'{x}" if isinstance(x, str) and x.startswith(FORMULA_STARTS) else x for x in cells.values()
        )
    return text.getvalue()


def read_row(path: Path, game: int) -> GameRow:
    """The row with this number in its `game` column, even after a spreadsheet has saved the file."""
    found = [(line, cells) for line, cells in _records(path) if cells["game"].removesuffix(".0") == str(game)]
    if not found:
        raise InputError(f"{path} has no game {game}; give a number from its `game` column")
    (line, cells), *others = found
    if clashes := [other for other, written in others if written != cells]:
        raise InputError(f"{path}: lines {line} and {clashes[0]} are both game {game}; keep one")
    if cells["format"].removesuffix(".0") != str(FORMAT):
        raise InputError(
            f"{path}:{line}: has format {quote(cells['format'])}, and this HexWar reads {FORMAT}"
        )
    if "e" in cells["seed"].lower():
        raise InputError(
            f"{path}:{line}: a spreadsheet rounded the seed to {quote(cells['seed'])}; use the first file"
        )
    for key in ("winner", "rules", "scenario_hash", "first_hash", "second_hash"):
        cells[key] = cells[key].lower()
    try:
        return TypeAdapter(GameRow).validate_python([cells[key].removeprefix("'") for key in READ])
    except ValidationError as error:
        fault = error.errors()[0]
        column = GameRow._fields[int(fault["loc"][0])]
        raise InputError(f"{path}:{line}: {column} is {quote(fault['input'])}: {fault['msg']}") from None


def _records(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, line = list[str](), 0
            while "seed" not in header and line < MOST_TITLE_LINES:
                text, line = file.readline(4096), line + 1
                delimiter = max(",;\t", key=text.count)
                header = [fold(cell.strip().strip('"')) for cell in text.split(delimiter)]
            if missing := [key for key in READ if key not in header]:
                raise InputError(f"{path} is not a games.csv, as it has no column {', '.join(missing)}")
            if repeated := [key for key in READ if header.count(key) > 1]:
                raise InputError(f"{path}:{line}: the column {repeated[0]} is there twice; keep one")
            reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
            for cells in reader:
                padded = [*map(str.strip, cells), *[""] * len(header)]
                yield line + reader.line_num, dict(zip(header, padded, strict=False))
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(f"{path} cannot be read ({error}); save it as CSV in UTF-8") from None
