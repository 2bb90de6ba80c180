"""hexwar.mjs and its types. The checks themselves are in javascript.mjs and typescript.mts, beside this."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hexwar_env import Battle
from tests.playing import RULESETS
from tests.tools import need

HERE = Path(__file__).parent
# Writes what real battles give as typed constants, so that a missing, extra or null key fails to compile.
SAMPLES = """
import { load } from "hexwar-GAME";
const hexwar = await load();
const found = { Scenario: new Map(), FullPosition: new Map(), FullAction: new Map(), BattleEvent: new Map() };
const shapeOf = (value) =>
  Array.isArray(value) ? [...new Set(value.map(shapeOf))].sort().join()
  : value && typeof value === "object" ? Object.entries(value).map(([k, v]) => k + shapeOf(v)).join()
  : String(value === null);
const keep = (type, values) => values.forEach((value) => found[type].set(shapeOf(value), value));
for (const name of hexwar.scenarios) {
  const battle = hexwar.battle(name, { seed: 1 });
  for (let step = 0; !battle.over; step++) {
    keep("FullAction", battle.legalActions());
    battle.apply(battle.decide("tactician"));
    if (step % 19 === 0 || battle.over) keep("FullPosition", [battle.position()]);
  }
  keep("Scenario", [hexwar.scenario(name)]);
  keep("BattleEvent", battle.events);
}
console.log(`import type * as hexwar from "hexwar-GAME";`);
for (const [type, values] of Object.entries(found)) {
  console.log(`export const all${type}: hexwar.${type}[] = ${JSON.stringify([...values.values()])};`);
}
"""


def run(folder, program, *arguments):
    done = subprocess.run([need(program), *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[:5000]
    return done.stdout


def install(export, folder, game):
    shutil.copytree(export, folder / "dist")
    shutil.copytree(export, folder / "node_modules" / f"hexwar-{game}")


def test_the_module_keeps_its_promises(exported, tmp_path):
    install(exported("mech", "web"), tmp_path, "mech")
    shutil.copy(HERE / "javascript.mjs", tmp_path)
    assert "# fail 0" in run(tmp_path, "node", "--test-reporter=tap", "javascript.mjs")


@pytest.mark.parametrize("seed", [0, 2**53 + 1, 2**63 - 1])
def test_a_bigint_seed_gives_pythons_battle(exported, seed):
    program = f"""import {{ load }} from "./hexwar.mjs";
        console.log((await load()).battle("skirmish", {{ seed: {seed}n }}).position().map.join(" "));"""
    printed = run(exported("mech", "web"), "node", "--input-type=module", "--eval", program)
    assert printed.split() == Battle("skirmish", seed=seed).to_position()["map"]


@pytest.mark.parametrize("game", RULESETS)
def test_the_types_fit_every_method_and_what_real_battles_give(exported, tmp_path, game):
    install(exported(game, "web"), tmp_path, game)
    shutil.copy(HERE / "typescript.mts", tmp_path)
    samples = run(tmp_path, "node", "--input-type=module", "--eval", SAMPLES.replace("GAME", game))
    (tmp_path / "samples.mts").write_text(samples, encoding="utf-8")
    options = "--strict --noEmit --target es2022 --module node16 --moduleResolution node16"
    assert run(tmp_path, "tsc", *options.split(), "typescript.mts", "samples.mts") == ""
