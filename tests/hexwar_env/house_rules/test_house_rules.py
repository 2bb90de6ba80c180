"""House rules. A process lists the installed packages once, so the `inside_` files run in others."""

import ast
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from hexwar_env.errors import InputError
from hexwar_env.house_rules import Key
from hexwar_env.house_rules.mech import Mech
from hexwar_env.rulesets import ruleset
from tests.manual import blocks_of
from tests.packages import install, path_with, pretend_installed, python_with
from tests.playing import ROOT

HERE, EXAMPLE = Path(__file__).parent, ROOT / "docs/examples/overheating"
PAGE = (ROOT / "docs/house-rules.md").read_text(encoding="utf-8")
LISTINGS = {block.text.split("\n")[0][2:]: block.text.partition("\n")[2] for block in blocks_of(PAGE)}


def run_inside(name, folder, *options, **environment):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", HERE / name, *options]
    environment = os.environ | {"PYTHONPATH": path_with(folder)} | environment
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def every_rule(tmp_path_factory):
    offers = [f"{name} = every_rule:{name.upper()}" for name in ("rough", "rougher", "plain", "grim")]
    files = {"every_rule.py": (HERE / "every_rule.py").read_text(), "gritty.py": LISTINGS["gritty.py"]}
    folder = tmp_path_factory.mktemp("site")
    return pretend_installed(folder, "every_rule", "\n".join([*offers, "gritty = gritty:RULESET"]), files)


def test_the_example_is_installed_and_played(tmp_path):
    run_inside("inside_overheating.py", install(EXAMPLE, tmp_path))


def test_every_rule_can_be_replaced_in_plain_python(every_rule):
    run_inside("inside_every_rule.py", every_rule, "-k", "not compiled", NUMBA_DISABLE_JIT="1")


def test_every_rule_of_galactic_warfare_can_be_replaced_in_compiled_code(every_rule):
    run_inside("inside_every_rule.py", every_rule, "-k", "compiled and grim")


def test_the_example_is_short_imports_only_public_names_and_is_the_one_in_the_manual():
    files = {
        name: (EXAMPLE / name).read_text(encoding="utf-8") for name in ("overheating.py", "pyproject.toml")
    }
    assert all(LISTINGS[name] == text for name, text in files.items())
    assert sum(text.count("\n") for text in files.values()) < 60
    for node in ast.walk(ast.parse(files["overheating.py"] + LISTINGS["gritty.py"])):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom):
            assert node.module.startswith("hexwar_env.house_rules")
            assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)


def test_the_manual_lists_every_rule_with_its_arguments_and_every_public_name():
    for game in "mech", "galactic":
        rules = {f"{name}({', '.join(rule.parameters)})" for name, rule in ruleset(game).rules.items()}
        assert rules == set(re.findall(rf"^\| `(\w+\(game.*\))` \| (?:both|{game}) \|", PAGE, re.M)) - {
            "design_of(game, unit)"
        }
    for module in "", ".mech", ".galactic":
        for name in import_module(f"hexwar_env.house_rules{module}").__all__:
            assert re.search(rf"`{name}[`(]", PAGE), name


def test_an_edit_changes_the_version_and_a_comment_does_not(tmp_path):
    def version(source):
        pretend_installed(tmp_path, "hot", "overheating = hot:RULESET", {"hot.py": source})
        code = "from hexwar_env.rulesets import rules_version; print(rules_version('overheating'))"
        return python_with(tmp_path, code, PYTHONDONTWRITEBYTECODE=1).stdout.strip()

    source = LISTINGS["overheating.py"]
    first = version(source)
    assert re.fullmatch(r"1\+[0-9a-f]{8}", first)
    assert version(f"# Ours.\n\n{source}") == first != version(source.replace("-= 3", "-= 2"))


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        (
            {"atack_modifier": lambda game, shooter: 0},
            r"py:\d+: .*is no rule; did you mean 'attack_modifier'",
        ),
        ({"end_of_round": lambda game: None}, r"must take \(game, unit\)"),
        ({"end_of_round": lambda self, game: None}, r"must take \(game, unit\)"),
        ({"end_of_round": lambda game, unit: super().end_of_round()}, "call `Mech.end_of_round` instead"),
        ({"unit_keys": {"battery": Key(1)}}, "'battery' is in use already"),
        ({"unit_keys": {"Heat sinks": Key(1)}}, "small letters"),
        ({"unit_keys": {"heat_sinks": 2}}, "give each name a Key"),
        ({"terrain_keys": {"cover": Key(1)}}, "'cover' is in use already"),
        ({"unit_fields": {"energy": int}}, "'energy' is in use already"),
        ({"unit_fields": {"heat": float}}, "the type int or bool"),
        ({"battle_fields": ["storm"]}, "the type int or bool"),
    ],
)
def test_a_faulty_declaration_is_refused_as_the_class_is_made(declared, message):
    with pytest.raises(InputError, match=message):
        type("Faulty", (Mech,), declared)


@pytest.mark.parametrize("arguments", [(1.5,), (-1,), (3, "", 0, 2), (1, "", 0, 2**31)])
def test_a_keys_default_is_whole_and_within_bounds(arguments):
    with pytest.raises(InputError, match="Key"):
        Key(*arguments)
