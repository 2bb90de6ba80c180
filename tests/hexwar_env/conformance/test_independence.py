import ast
import re

from tests.playing import ROOT, RULESETS


def rulesets_named(source):
    """By an import, or by a comparison or a `case` with a ruleset's name."""
    named = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = [f"{getattr(node, 'module', '')}.{alias.name}." for alias in node.names]
            named |= {name for name in RULESETS if any(f"hexwar_env.{name}." in path for path in paths)}
        elif isinstance(node, ast.Compare | ast.MatchValue):
            named |= {part.value for part in ast.walk(node) if isinstance(part, ast.Constant)} & set(RULESETS)
    return named


def test_the_search_finds_imports_and_branches():
    name = RULESETS[0]
    for source in (f"from hexwar_env import {name}", f"import hexwar_env.{name}.state", f"x in ({name!r},)"):
        assert rulesets_named(source) == {name}


def test_no_module_but_a_rulesets_own_imports_it_or_branches_on_it():
    folders = ("hexwar_env", "agents", "scripts/hexwar_cli")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    own = {path: set(path.relative_to(ROOT).with_suffix("").parts) for path in sources}
    named = {path: rulesets_named(path.read_text()) - own[path] for path in sources}
    assert {path: names for path, names in named.items() if names} == {}


def rulesets_named_in_page(source):
    """As a string, a key or part of a name such as `isMech`. Comments may name them."""
    code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", source, flags=re.DOTALL)
    return {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", code)} & set(RULESETS)


def test_the_search_finds_the_pages_branches():
    name = RULESETS[0]
    for source in (f'ruleset === "{name}"', f"const PHASES = {{ {name}: 1 }}", f"is{name.title()}(match)"):
        assert rulesets_named_in_page(source) == {name}
    assert rulesets_named_in_page(f"/** A {name}. */ draw(); // or {name}") == set()


def test_the_page_names_no_ruleset():
    sources = [path for path in (ROOT / "agents").rglob("*") if path.suffix in (".js", ".css")]
    named = {path: rulesets_named_in_page(path.read_text(encoding="utf-8")) for path in sources}
    assert len(named) > 10
    assert {path: names for path, names in named.items() if names} == {}
