"""Rewrite the reference at the end of docs/environment.md. Run it after changing a column or a head."""

from collections.abc import Mapping
from pathlib import Path

from hexwar_env.envs.planes import PLANES
from hexwar_env.files.writing import write_atomically
from hexwar_env.rulesets import ruleset
from hexwar_env.scenario.discovery import ruleset_names

PAGE = Path(__file__).parents[1] / "docs/environment.md"
MARK = "<!-- The rest of this page is written by scripts/make_docs.py. -->"


def table(title: str, what: str, meanings: Mapping[str, str]) -> str:
    rows = [f"| {index} | `{name}` | {meaning} |" for index, (name, meaning) in enumerate(meanings.items())]
    return "\n".join([title, "", f"| | {what} | Meaning |", "| --- | --- | --- |", *rows])


def current_page() -> str:
    written, _ = PAGE.read_text(encoding="utf-8").split(MARK)
    sections = [table("## Reference: board planes", "Plane", PLANES)]
    for game in map(ruleset, ruleset_names()):
        sections.append(f"## Reference: `{game.name}`")
        layout = {head: game.layout[head] for head in game.heads}
        sections.append(table(f"### `{game.name}` action heads", "Head", layout))
        for key, columns in game.columns.items():
            sections.append(table(f"### `{game.name}` columns of `{key}`", "Column", columns))
    return "\n\n".join([written + MARK, *sections]) + "\n"


if __name__ == "__main__":
    write_atomically(PAGE, current_page())
