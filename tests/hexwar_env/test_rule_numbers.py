"""A search for a rule's number finds the function that implements it: its docstring opens with the number."""

import ast
import re
from functools import cache

import pytest

from tests.playing import ROOT

PACKAGE = ROOT / "hexwar_env"
RULES = re.findall(r"^### ([BMG]\d+)\. ", (ROOT / "docs/rules.md").read_text(encoding="utf-8"), re.MULTILINE)
HOMES = {"M": {"mech"}, "G": {"galactic"}, "B": {"board", "engine"}}
OPENING = re.compile(r"[BMG]\d+(, [BMG]\d+)*(?=: )")


@cache
def implementations():
    """A (rule, folder, function) for each number that opens a function's docstring."""
    found = []
    for path in PACKAGE.glob("*/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.FunctionDef) and (rules := OPENING.match(ast.get_docstring(node) or "")):
                found += [(rule, path.parent.name, node.name) for rule in rules[0].split(", ")]
    return found


def test_the_book_has_rules_of_each_kind():
    assert {rule[0] for rule in RULES} == set(HOMES)


@pytest.mark.parametrize("rule", RULES)
def test_a_function_in_its_games_folder_implements_the_rule(rule):
    folders = {folder for cited, folder, _ in implementations() if cited == rule}
    assert folders & HOMES[rule[0]], f'open the docstring of the function that implements it with "{rule}: "'


def test_every_rule_that_a_function_implements_is_in_the_book():
    assert [found for found in implementations() if found[0] not in RULES] == []
