"""A golden playthrough for each ruleset, so that any change to the rules shows in a diff.

After a change that is meant, rewrite them with `python -m tests.hexwar_env.conformance.test_playthroughs`.
"""

import os

import pytest

from hexwar_env import Battle
from tests.playing import PLAYTHROUGHS, RULESETS, python, random_play, sample


def playthrough(ruleset):
    battle, told, heading = Battle(sample(ruleset), seed=1), 0, None
    lines = [" " * (row % 2) + " ".join(line) for row, line in enumerate(battle.to_dict()["map"])]
    lines += [f"{unit.name} starts at {unit.at}." for unit in battle.units]

    def tell(round_number, phase, line):
        nonlocal heading
        if heading != (heading := (round_number, phase)):
            lines.extend(["", f"Round {round_number}, {phase}"])
        lines.append(line)

    def catch_up():
        nonlocal told
        for event in battle.events[told:]:
            tell(event.round, event.phase, f"    {event}")
            told += 1

    for action in random_play(battle, seed=1):
        catch_up()
        tell(battle.round, battle.phase, f"  > {action} (of {len(battle.legal_actions())})")
    catch_up()
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_golden_playthrough_is_unchanged(ruleset):
    assert playthrough(ruleset) == (PLAYTHROUGHS / f"{ruleset}.txt").read_text(), __doc__


INTERPRETED_RUN = """
import numpy as np
from hexwar_env import Battle, Tactic
from tests.playing import played, sample

battle, tactic = played(Battle(sample({!r}), 1), most=15), Tactic("tactician")
while not battle.over and battle.round < 3:
    battle.apply(tactic.act(battle))
    print([int(1e3 * np.abs(rows).sum(dtype=float) + 0.371) for rows in battle.observe().values()])
print(*battle.events, sep="\\n")
"""


@pytest.mark.skipif(os.environ.get("NUMBA_BOUNDSCHECK") == "1", reason="Python always checks bounds")
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_engine_plays_the_same_uncompiled(ruleset, capsys):
    code = INTERPRETED_RUN.format(ruleset)
    exec(code, {})
    assert python(code, NUMBA_DISABLE_JIT=1, PYTHONWARNINGS="error").stdout == capsys.readouterr().out


if __name__ == "__main__":
    for name in RULESETS:
        (PLAYTHROUGHS / f"{name}.txt").write_text(playthrough(name))
