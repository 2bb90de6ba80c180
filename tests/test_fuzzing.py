"""Every reader, fed spoilt files: it takes one and the result can be used, or it raises InputError."""

import json
import random
import re
import shutil
from collections import Counter

import pytest

from hexwar_agents import match, rematch
from hexwar_agents.arena.suites import load_suite, shipped_suites
from hexwar_agents.training.recipe import load_recipe
from hexwar_cli.checking import check_file
from hexwar_env import Battle, InputError, Tactic, load_scenario, render
from hexwar_env.conformance.bounds import check_observation
from hexwar_env.files.shipped import CONFIGS
from hexwar_env.replay import load_replay, record, save_replay
from hexwar_env.scenario.cut_off import cut_off
from tests.documents import EXAMPLES, TILED
from tests.playing import PLAYTHROUGHS, RULESETS, played, random_play, sample, varied

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)

ODD_VALUES = [None, -1, 0, 1, 2, 99, 2**31, 2**70, 0.5, float("nan"), True, False, "", "x", "\0", "\ud800"]
ODD_VALUES += [[], [[]], [1, 2], [None], {}, {"x": 1}]
ODD_WORDS = b"""- -1 0 1 2 15 64 10000 10001 1e999 .nan 0x10 1_0 50% 0d0 21d6 [] [[]] {} {a:1} null ~ ' " | >
? * &a *a <<: !!set --- ... # \\ % / .. \x00 \xff \xc3\xa9 \xe2\x80\xa8 \xd9\xa3 "\\0" "\\ud800" """.split()
ODD_WORDS += [b"", b"\t", b"\n", b"9" * 5000, b"x" * 300]
WORD = re.compile(rb"[\w.%-]+")


def spoil_text(text, other, rng):
    """One slip of the kinds that hands and disks make."""
    lines, words = text.splitlines(keepends=True), list(WORD.finditer(text))
    if not words:
        return text
    at, word, slip = rng.randrange(len(lines)), rng.choice(words), rng.random()
    if slip < 0.65:
        new = rng.choice(ODD_WORDS) if slip < 0.4 else rng.choice(WORD.findall(other))
        return text[: word.start()] + new + text[word.end() :]
    if slip < 0.95:
        line = lines[at]
        lines[at] = rng.choice(
            [b"", 2 * line, b"  " + line, line[2:], rng.choice(lines), line.partition(b":")[0]]
        )
        return b"".join(lines)
    return text[: word.start()] + rng.choice([b"", rng.randbytes(1) + text[word.start() + 1 :]])


def leaves(value):
    """Each (container, key), but for those within a position's scenario, which its own test spoils."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and not (key == "scenario" and "decision" in value):
            yield from leaves(value[key])


def spoil_json(text, other, rng):
    """One value is dropped, made odd, or taken from the same key in the other document."""
    data = json.loads(text)
    (holder, key), slip = rng.choice(list(leaves(data))), rng.random()
    if slip < 0.1:
        del holder[key]
    else:
        alike = [box[name] for box, name in leaves(json.loads(other)) if name == key]
        holder[key] = rng.choice(alike if alike and slip < 0.6 else ODD_VALUES)
    return json.dumps(data).encode()


@pytest.fixture
def fuzz(tmp_path, long):
    def fuzz(texts, spoil, use, tries=100, name="spoilt.yaml"):
        path, rng, outcomes = tmp_path / name, random.Random(0), Counter()
        for _ in range(30 * tries if long else tries):
            text = rng.choice(texts)
            for _ in range(rng.choice([1, 1, 1, 2, 4])):
                text = spoil(text, rng.choice(texts), rng)
            path.write_bytes(text)  # after a failure, it is the file to look at
            try:
                use(path)
                outcomes["taken"] += 1
            except InputError as error:
                assert 10 < len(str(error).encode()) < 20_000  # noqa: PT017
                outcomes["refused"] += 1
        print(dict(outcomes))
        assert set(outcomes) == {"taken", "refused"}

    return fuzz


def play(battle):
    check_observation(battle)
    check_observation(played(battle, most=100))


@every_ruleset
def test_scenarios(fuzz, ruleset):
    texts = [(PLAYTHROUGHS / f"{ruleset}.yaml").read_bytes()]
    fuzz(texts, spoil_text, lambda path: play(Battle(load_scenario(path), 0)))


@every_ruleset
def test_families(fuzz, ruleset):
    texts = [(CONFIGS / "families" / f"any-{ruleset}.yaml").read_bytes()]
    fuzz(texts, spoil_text, lambda path: play(Battle(load_scenario(f"{path}#0"), 0)), tries=60)


def test_whatever_check_is_given(fuzz, tmp_path):
    (tmp_path / "workshop.yaml").write_bytes((EXAMPLES / "workshop.yaml").read_bytes())
    fuzz([path.read_bytes() for path in sorted(EXAMPLES.glob("*.yaml"))], spoil_text, check_file)


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
def test_tiled_maps(fuzz, tmp_path, suffix):
    texts = [(TILED / f"{name}.{suffix}").read_bytes() for name in ("finite", "infinite")]
    shutil.copytree(TILED, tmp_path, dirs_exist_ok=True)
    scenario, change = tmp_path / "ford.yaml", f"map.tiled=spoilt.{suffix}"
    spoil = spoil_text if suffix == "tmx" else spoil_json
    fuzz(texts, spoil, lambda _: cut_off(load_scenario(scenario, [change])), name=f"spoilt.{suffix}")


@every_ruleset
def test_tactics(fuzz, ruleset):
    def use(path):
        battle, tactic = Battle(sample(ruleset), 0), Tactic(path)
        for _ in random_play(battle, 0, 20):
            assert tactic.act(battle) in battle.legal_actions()

    fuzz([path.read_bytes() for path in sorted(CONFIGS.glob(f"tactics/{ruleset}/*"))], spoil_text, use)


@every_ruleset
def test_positions(fuzz, ruleset):
    battle = Battle(sample(ruleset), 4)
    texts = [json.dumps(battle.to_dict()) for _ in random_play(battle, 4)]

    def use(path):
        play(taken_up := Battle.from_dict(json.loads(path.read_bytes()), 0))
        assert played(taken_up).over

    fuzz(texts, spoil_json, use, 300)


@every_ruleset
def test_replays(fuzz, ruleset, tmp_path):
    save_replay(record(Battle(varied(sample(ruleset), rounds=1), 0), ["rusher"] * 2), tmp_path / "whole.json")

    def use(path):
        for frame in load_replay(path).frames():
            assert render.svg(*frame).encode()
            assert render.ansi(frame.position).encode()

    fuzz([(tmp_path / "whole.json").read_bytes()], spoil_json, use, 60)


def test_recipes(fuzz):
    fuzz([path.read_bytes() for path in sorted(CONFIGS.glob("training/*.yaml"))], spoil_text, load_recipe)


def test_suites(fuzz):
    fuzz([path.read_bytes() for path in shipped_suites().values()], spoil_text, load_suite)


@pytest.mark.parametrize(("name", "spoil"), [("games.csv", spoil_text), ("plan.json", spoil_json)])
def test_results(fuzz, tmp_path, name, spoil):
    match("rusher", "random", load_scenario("duel", ["rounds=1"]), 2, out=tmp_path)
    fuzz([(tmp_path / name).read_bytes()], spoil, lambda _: rematch(tmp_path / "games.csv", 1), 40, name)
