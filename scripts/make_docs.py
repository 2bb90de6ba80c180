"""Rewrite docs/spaces.md. Run it after changing a column or a head."""

from collections.abc import Mapping
from pathlib import Path

from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.files.writing import write_atomically
from hexwar_env.observing.fields import raw_tables
from hexwar_env.observing.planes import PLANES
from hexwar_env.rulesets import ruleset

PAGE = Path(__file__).parents[1] / "docs/spaces.md"
OPENING = """\
# Reference: actions and observations

<!-- scripts/make_docs.py writes this page. -->

For each game, this page lists the action heads and the columns of the four tables in an observation.
The guide to [the environments](environment.md) explains how they fit together. The number before a name
is its index today. Later releases may add columns, so look an index up by name, in `env.unwrapped.features`.

Most columns are scaled to lie near 1: "÷ 10" means that 10 hexes or points read as 1.0. In the `mech` game,
E is energy and AP are armour points; the [rule book](rules.md) has the other terms. *Route* and *goal* are
explained under [Routes and goals](environment.md#routes-and-goals).
The raw tables are explained in [The raw state](raw.md)."""


def table(title: str, what: str, meanings: Mapping[str, str]) -> str:
    rows = [f"| {index} | `{name}` | {meaning} |" for index, (name, meaning) in enumerate(meanings.items())]
    return "\n".join([title, "", f"| | {what} | Meaning |", "| --- | --- | --- |", *rows])


def current_page() -> str:
    contents, sections = [], []
    for game in map(ruleset, SHIPPED_RULESETS):
        links = [f"[`{key}`](#{game.name}-columns-of-{key})" for key in game.columns]
        links.append(f"[raw tables](#{game.name}-raw-tables)")
        contents.append(f"- `{game.name}`: [action heads](#{game.name}-action-heads), {', '.join(links)}")
        sections.append(f"## `{game.name}`")
        layout = {head: game.layout[head] for head in game.heads}
        sections.append(table(f"### `{game.name}` action heads", "Head", layout))
        for key, columns in game.columns.items():
            sections.append(table(f"### `{game.name}` columns of `{key}`", "Column", columns))
        raw = [
            f"| `{key}` | {', '.join(f'`{name}`' for name in own)} |" for key, own in raw_tables(game).items()
        ]
        sections.append(
            "\n".join([f"### `{game.name}` raw tables", "", "| Table | Columns |", "| --- | --- |", *raw])
        )
    contents.append("- Both games: [board planes](#board-planes)")
    sections.append(table("## Board planes", "Plane", PLANES))
    return "\n\n".join([OPENING, "\n".join(contents), *sections]) + "\n"


if __name__ == "__main__":
    write_atomically(PAGE, current_page())
