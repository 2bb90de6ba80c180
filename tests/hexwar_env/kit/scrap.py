"""The manual's game and variants of it. They run in other processes, as plain Python."""

import json

from tests.manual import FILE_NAME, blocks_of
from tests.packages import pretend_installed, python_with
from tests.playing import ROOT

PAGE = ROOT / "docs/rulesets.md"
BLOCKS = blocks_of(PAGE.read_text(encoding="utf-8"))
FILES = {named[1].removeprefix("scrap/"): b.text for b in BLOCKS if (named := FILE_NAME.match(b.text))}


def install_variant(folder, name, *edits):
    """Each edit is a piece of the game's code, and what replaces it."""
    files = {path: text for path, text in FILES.items() if not path.endswith(("toml", "tactician.yaml"))}
    for old, new in edits:
        assert files["scrap/__init__.py"].count(old) == 1, old
        files["scrap/__init__.py"] = files["scrap/__init__.py"].replace(old, new)
    renamed = {path.replace("scrap", name): text.replace("scrap", name) for path, text in files.items()}
    own = {path.replace("yard", name): text.replace("yard", name) for path, text in renamed.items()}
    return pretend_installed(folder, name, f"{name} = {name}:RULESET", own)


def printed_by(folder, code):
    """The JSON that some code prints."""
    return json.loads(python_with(folder, f"import json\n{code}", NUMBA_DISABLE_JIT=1).stdout)
