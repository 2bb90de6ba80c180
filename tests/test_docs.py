"""The manual's code runs, its links lead somewhere, and what it lists is what the code has."""

import re
import runpy
from dataclasses import fields
from urllib.parse import unquote

import pytest

from hexwar_env.core.events import EVENTS
from hexwar_env.core.setups import REASONS
from hexwar_env.envs.settings import Settings
from hexwar_env.mech.arcs import ARCS
from hexwar_env.mech.schema import UNIT_KINDS
from hexwar_env.mech.state import KINDS
from hexwar_env.observing.fields import raw_tables
from hexwar_env.observing.pointers import POINTERS
from hexwar_env.rulesets import ruleset
from tests.manual import FENCED, FILE_NAME, blocks_of, run_python
from tests.playing import ROOT, RULESETS

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FOLLOWED = [ROOT / "docs/house-rules.md"]  # by tests that install a package first
TUTORIALS = sorted(ROOT.glob("docs/tutorials/*.md"))  # test_tutorials.py runs them


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose_of(page):
    return FENCED.sub("", text_of(page))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in text_of(p) and p not in FOLLOWED], ids=lambda page: page.name
)
def test_a_pages_python_blocks_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for block in blocks_of(text_of(page)):
        if named := FILE_NAME.match(block.text):
            (tmp_path / named[1]).write_text(block.text, encoding="utf-8")
        if block.language == "python":
            run_python(block, page, namespace)


@pytest.mark.parametrize("page", PAGES + TUTORIALS, ids=lambda page: page.name)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r"""(?:\]\(|src="|href=")(?!\w+:)([^)"\s]+)""", prose_of(page)):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def test_the_environments_reference_is_current():
    current = runpy.run_path(ROOT / "scripts/make_docs.py")["current_page"]()
    assert text_of("docs/spaces.md") == current, "run scripts/make_docs.py"


def test_every_keyword_is_listed_with_its_default():
    for keyword in fields(Settings):
        default = repr(keyword.default).replace("'", '"')
        assert f"| `{keyword.name}` | `{default}` |" in text_of("docs/environment.md")


def test_the_raw_states_tables_codes_and_pointers_are_listed():
    page = text_of("docs/raw.md")
    for name in RULESETS:
        assert all(f"`{table}`" in page for table in raw_tables(ruleset(name)))
    for codes in REASONS, KINDS, UNIT_KINDS, ARCS:
        assert ", ".join(f"`{code}`" for code in codes) in page
    assert all(f"`{column}`" in page for column in POINTERS)


def test_every_event_is_listed_with_its_keys():
    for name in RULESETS:
        ruleset(name)
    for kind in EVENTS.values():
        folder = kind.__module__.split(".")[1]
        game = f"`{folder}`" if folder in RULESETS else "both"
        keys = ", ".join(f"`{field.name}`" for field in fields(kind)[2:])
        assert f"| `{kind.event}` | {game} | {keys} |" in text_of("docs/battles.md")
