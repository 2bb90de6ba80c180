"""`hexwar check RULESET`. The checks run in a process of their own, where every index is checked."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence

import typer

from hexwar_cli.options import print_json, say
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import match
from hexwar_env.scenario.discovery import ruleset_names


def ruleset_meant(typed: str) -> str | None:
    """A file of that name comes first. A scenario does not, since the ruleset's check loads its scenarios."""
    return None if os.path.isfile(typed) else match(typed, ruleset_names())  # noqa: PTH113


def check_rules(
    ruleset: str, scenarios: Sequence[str], has_overrides: bool, quick: bool, as_json: bool
) -> None:
    if has_overrides:
        raise InputError(f"{ruleset} is a ruleset, and --set changes only scenarios, families and unit files")
    command = [
        sys.executable,
        "-P",
        "-m",
        "hexwar_env.conformance.checks",
        "quick" if quick else "whole",
        ruleset,
        *scenarios,
    ]
    environment, results = os.environ | {"NUMBA_BOUNDSCHECK": "1"}, []
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as checking:
        for result in map(json.loads, checking.stdout or ()):
            if "refused" in result:
                raise InputError(result["refused"])
            results.append(result)
            if not as_json:
                passed = f"ok ({result['note']})" if result["note"] else "ok"
                verdict = f"FAILED: {result['fault']}" if result["fault"] else passed
                say(f"{ruleset}, {result['scenario']}: {result['check']}: {verdict}")
    if checking.returncode:
        raise InputError(
            f"checking {ruleset} stopped short; run it again with NUMBA_DISABLE_JIT=1 to see where"
        )
    if as_json:
        print_json(results)
    if any(result["fault"] for result in results):
        raise typer.Exit(1)
