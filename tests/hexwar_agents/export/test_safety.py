"""Whatever a host gets wrong, it has a code and a message, and nothing has changed."""

import ctypes
import json
import random
import shutil
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from benchmarks.export_calls import Raw, opening, write_script
from benchmarks.export_fuzz import Fuzz
from benchmarks.export_hosts import NODE
from benchmarks.export_parity import compare, retell, told
from hexwar_agents import load_agent
from hexwar_env import Battle, Tactic, load_scenario
from hexwar_env.embedded.handles import MAX_HANDLES
from tests.exporting import SCENARIOS
from tests.hexwar_agents.export.hosting import SYSTEM, fault, library_in, opened
from tests.tools import need

only_mech = pytest.mark.parametrize("game", ["mech"])


def begin(library, game, battle=1, seed=0):
    assert library("new_battle", scenario=SCENARIOS[game][0], seed=seed, new_battle=battle).code == "ok"


def test_wrong_arguments_are_named(library, game):
    begin(library, game)
    name, saved = SCENARIOS[game][0], library("save", battle=1).value
    action, position = library("legal_actions", battle=1).value[-1], saved["position"]
    far = position | {"units": [position["units"][0] | {"at": [999, 0]}, *position["units"][1:]]}
    for code, field, function, given in [
        ("invalid", "scenario", "new_battle", {"scenario": "nowhere"}),
        ("invalid", "scenario", "scenario", {"scenario": b"\xff\xc3"}),
        ("invalid", "scenario", "scenario", {"scenario": b"x" * 2**22}),
        ("invalid", "scenario", "scenario", {}),
        ("invalid", "seed", "new_battle", {"scenario": name, "seed": -1}),
        ("invalid", "", "new_battle", {"scenario": name, "new_battle": None}),
        ("invalid", "bot", "decide", {"bot": "nobody"}),
        ("invalid", "simulations", "decide", {"bot": "champion", "simulations": 2**32 + 8}),
        ("invalid", "milliseconds", "decide", {"bot": "champion", "milliseconds": -1}),
        ("invalid", "action", "apply", {"action": b"{"}),
        ("invalid", "action.also", "apply", {"action": action | {"also": 1}}),
        ("illegal", "action", "apply", {"action": action | {"unit": "nobody"}}),
        ("illegal", "action.kind", "apply", {"action": action | {"kind": "dance"}}),
        ("invalid", "dice.0", "apply", {"action": action, "dice": [0]}),
        ("invalid", "dice", "apply", {"action": action, "dice": [1] * 5000}),
        ("invalid", f"position.units.{far['units'][0]['name']}.at", "from_position", {"position": far}),
        ("invalid", "position", "from_position", {"position": [0] * 2**17}),
        ("invalid", "position.scenario", "from_position", {"position": Battle(name, 0).to_dict()}),
        ("invalid", "saved.format", "load", {"saved": json.dumps(saved | {"format": 2})}),
        ("invalid", "saved.random", "load", {"saved": json.dumps(saved | {"random": [1]})}),
    ]:
        assert fault(library(function, **{"battle": 1, "new_battle": 2} | given)) == (code, field)
        assert library("save", battle=1).value == saved
        assert library.handles[2] == 0


@only_mech
def test_a_save_that_would_play_on_unseen_is_refused(library):
    saved = (begin(library, "mech"), library("save", battle=1).value)[1]
    saved["position"] |= {"decision": None, "phase": "second_shooting"}
    assert fault(library("load", saved=json.dumps(saved), new_battle=2)) == ("invalid", "saved.position")
    assert library("from_position", position=saved["position"], new_battle=2).value["events"]


def test_a_reply_that_does_not_fit_changes_nothing(library, game):
    begin(library, game)
    twin, random_bot = Battle(SCENARIOS[game][0], 0), load_agent("random")
    while not twin.over:
        action = random_bot.act(twin).to_dict()
        events = told(twin.apply(action))
        for room in (-9, 0, 1, 5):
            assert library("decide", room, battle=1, bot="random") == ("too_small", "")
        assert library("decide", battle=1, bot="random").value == action
        assert library("apply", len(events), battle=1, action=action) == ("too_small", "")
        assert library("apply", len(events) + 1, battle=1, action=action) == ("ok", events)
    assert library("legal_actions", battle=1).value == []
    assert fault(library("decide", battle=1, bot="random")) == ("illegal", "battle")
    assert library("apply", 5, battle=1, action=action) == ("illegal", "")
    assert library("new_battle", 5, scenario=SCENARIOS[game][0], new_battle=2).code == "too_small"
    assert library.handles[2] == 0


@only_mech
def test_one_buffer_can_hold_the_action_and_then_its_events(library):
    begin(library, "mech")
    battle, room, size = (
        ctypes.c_int64(library.handles[1]),
        ctypes.create_string_buffer(999),
        ctypes.c_int64(999),
    )
    room.value = json.dumps(action := library("legal_actions", battle=1).value[-1]).encode()
    assert library.code.hexwar_apply(battle, room, None, room, size) == 0
    assert room.value.decode() == told(Battle("duel", 0).apply(action))


def test_damaged_cut_and_mismatched_data(exported, game):
    folder, rng = exported(game, SYSTEM), random.Random(0)
    library, data = library_in(folder), (folder / "hexwar.data").read_bytes()
    spoilt = [data[:size] for size in (0, 8, 55, 56, 57, len(data) // 2, len(data) - 1)]
    for at in (*range(0, 64, 4), *rng.sample(range(len(data)), 10)):
        spoilt.append(data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :])
    for each in (*spoilt, data + b"\0", data.replace(b"\r\n", b"\n"), (folder / "hexwar.h").read_bytes()):
        assert fault(library("open", contents=each, length=len(each))) == ("bad_data", "data")
    for contents, length in ((None, len(data)), (data, -1), (data, 2**62)):
        assert fault(library("open", contents=contents, length=length)) == ("bad_data", "data")
    [other] = SCENARIOS.keys() - {game}
    assert "another game" in library.make(opening(exported(other, SYSTEM))).value["message"]
    assert library.handles[0] == 0


@only_mech
def test_stale_handles_find_nothing(library):
    begin(library, "mech")
    assert fault(library("close")) == ("busy", "library")
    assert library("free", battle=1) == ("ok", "")
    begin(library, "mech", 2)  # in the same slot
    for handle in (1, 0, *map(Raw, (0, 1, -1, 1 << 16, 2**63 - 1, -(2**63), library.handles[2] + 1))):
        for function in ("status", "free"):
            assert fault(library(function, battle=handle)) == ("stale", "battle")
    assert fault(library("close", library=2)) == ("stale", "library")
    assert library("status", battle=2).code == "ok"


def test_libraries_are_open_side_by_side_and_refuse_each_others_handles(exported, tmp_path):
    libraries = {}
    for game in SCENARIOS:  # fresh copies, whose slots and generations run alike
        libraries[game] = opened(shutil.copytree(exported(game, SYSTEM), tmp_path / game))
        begin(libraries[game], game)
    mech, galactic = libraries.values()
    assert fault(mech("status", battle=Raw(galactic.handles[1]))) == ("stale", "battle")
    assert mech.make(opening(tmp_path / "mech", 5)).code == "ok"
    assert mech("new_battle", library=5, scenario="fleet", new_battle=6).code == "ok"
    assert [mech("free", battle=1).code, mech("close").code] == ["ok", "ok"]
    assert fault(mech("scenario", scenario="duel")) == ("stale", "library")
    assert mech("position", battle=6).value == Battle("fleet", 0).to_position()


@only_mech
def test_too_many_battles_at_once(exported, tmp_path, game):
    library = opened(shutil.copytree(exported(game, SYSTEM), tmp_path / game))
    for battle in range(1, MAX_HANDLES):
        assert library("new_battle", 999, scenario="duel", new_battle=battle).code == "ok"
    assert fault(library("new_battle", scenario="duel", new_battle=MAX_HANDLES)) == ("full", "")
    library("free", battle=77)
    begin(library, "mech", 77)


@only_mech
def test_memory_stays_flat(library):
    def play(count):
        for seed in range(count):
            library("new_battle", 9999, scenario=SCENARIOS["mech"][seed % 5], seed=seed, new_battle=1)
            library("decide", 999, battle=1, bot="veteran")
            library("new_battle", 1, scenario="swarm", new_battle=2)
            assert library("free", 0, battle=1).code == "ok"
        return psutil.Process().memory_info().rss

    assert -play(100) + play(2000) < 4 << 20


def test_threads_each_play_their_own_battles(exported, game):
    bots = {"tactician": Tactic("tactician")}
    scripts = [list(retell(load_scenario(SCENARIOS[game][n % 2]), n, bots, 0.1)) for n in range(4)]
    shared = opened(exported(game, SYSTEM))

    def play(steps):
        own = library_in(exported(game, SYSTEM))
        own.handles[0] = shared.handles[0]
        return [compare(steps, [own.make(step.call) for step in steps]).first for _ in range(3)]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, scripts)) == [[{}] * 3] * 4
    assert shared("close").code == "ok"


@only_mech
def test_two_threads_on_one_battle_take_turns_or_are_told(library):
    library("new_battle", scenario="skirmish", new_battle=1)
    expected, told_so = library("decide", battle=1, bot="searcher"), threading.Event()

    def ask(_):
        for _ in range(10_000):
            reply = library("decide", battle=1, bot="searcher")
            if reply != expected:
                told_so.set()
                assert fault(reply) == ("busy", "battle")
            if told_so.is_set():
                return

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(ask, range(2)))
    assert told_so.is_set()
    assert library("decide", battle=1, bot="searcher") == expected


def test_spoilt_calls_are_refused_alike_on_both_targets(library, exported, game, tmp_path, long):
    fuzz = Fuzz(library, SCENARIOS[game], ["random", "tactician", "easy", "searcher"], 0)
    made = fuzz.run(30_000 if long else 1000)
    codes = Counter((call.function, reply.code) for call, reply in made)
    assert {code for _, code in codes} == {"ok", "invalid", "illegal", "dice_needed", "too_small", "stale"}
    assert (
        min(codes[function, code] for function in ("load", "from_position") for code in ("ok", "invalid"))
        > 10
    )
    assert all(isinstance(reply.value, dict | list | None) for _, reply in made)
    need("node")
    write_script(tmp_path / "script", [opening(folder := exported(game, "web")), *(call for call, _ in made)])
    assert NODE.replay(folder, tmp_path / "script")[1:] == [reply for _, reply in made]
