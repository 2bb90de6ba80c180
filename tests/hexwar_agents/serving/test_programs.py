"""Lines of JSON in both directions: `hexwar bot`, and `cmd:` agents."""

import copy
import json
import os
import pickle
import shlex
import subprocess
import sys

import gymnasium as gym
import psutil
import pytest

from hexwar_agents import load_agent, match
from hexwar_agents.agents.child_process import SUPERVISED
from hexwar_agents.agents.program import Program, command_words
from hexwar_agents.arena.playing.forfeits import ForfeitWarning
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.serving.offer import shipped_bots
from hexwar_env import Battle, InputError, Tactic
from tests.hexwar_env.test_position import RED, duel, patrol
from tests.manual import HEXWAR
from tests.playing import random_play, sample


def program(folder, answer, greeting="{}"):
    """A bot whose reply to `decide` is the Python expression `answer`."""
    (file := folder / "my bot.py").write_text(
        "import json, os, sys, time\n"
        f"open({str(folder / 'pids')!r}, 'a').write(f'{{os.getpid()}} ')\n"
        "for line in sys.stdin:\n"
        "    request = json.loads(line)\n"
        f"    reply = {greeting} if request['type'] == 'hello' else {answer}\n"
        "    print(reply if isinstance(reply, str) else json.dumps(reply), flush=True)\n"
    )
    return f"cmd:{shlex.join([sys.executable, '-S', str(file)])}"


def started(folder):
    return [int(pid) for pid in (folder / "pids").read_text().split()]


def is_running(pid):
    return psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE


LAST = "{'action': request['legal'][-1]['action']}"


def test_a_bad_line_gets_an_error_line_and_the_program_goes_on(tmp_path):
    (noisy := tmp_path / "noisy.py").write_text(
        "import sys\nclass Noisy:\n    def act(self, battle):\n"
        "        print('torch:', 'torch' in sys.modules)\n"
        "        return battle.legal_actions()[0]\n"
    )
    good = json.dumps({"id": "last", "position": duel()}).encode()
    lines = [b"{", b"\xff", b"", b'{"id": 7, "type": "decid"}', b" " * 40_000_000 + b"1", b'{"id": 8}', good]
    done = subprocess.run(
        [*HEXWAR, "bot", f"py:{noisy}:Noisy"], input=b"\r\n".join(lines), capture_output=True
    )
    *refusals, reply = map(json.loads, done.stdout.splitlines())
    assert [(r.get("id"), r["error"]["status"], r["error"]["field"]) for r in refusals] == [
        (None, 400, "body"),
        (None, 400, "body"),
        (7, 422, "type"),
        (None, 413, "body"),
        (8, 422, "position"),
    ]
    assert (reply["id"], reply["action"]["unit"], done.returncode) == ("last", RED, 0)
    assert b"torch: False" in done.stderr


def test_hexwar_bot_is_itself_a_cmd_agent_that_plays_as_in_process():
    outside, inside = load_agent(f"cmd:{shlex.join(HEXWAR)} bot random"), Tactic("random")
    for ruleset in ("mech", "galactic"):
        battle = Battle(sample(ruleset), 1)
        for seed, _ in enumerate(random_play(battle, 1, most=40)):
            assert outside.act(battle.clone(seed)) == inside.act(battle.clone(seed))
    outside.close()


def test_a_program_is_an_environments_opponent_and_ends_with_its_agent(tmp_path):
    agent = load_agent(program(tmp_path, LAST), "mech")
    envs = gym.make_vec("HexWar-v0", num_envs=3, scenario="duel", opponent=agent)
    envs.reset(seed=0)
    assert any(envs.step([0, 0, 0])[2].any() for _ in range(200))
    assert copy.deepcopy(agent) is agent
    assert pickle.loads(pickle.dumps(agent)).command == agent.command
    [pid] = started(tmp_path)
    assert is_running(pid)
    agent.close()
    assert not is_running(pid)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("'thinking...'", "printed 'thinking...', which is no JSON object"),
        ("sys.exit(3)", "ended with status 3"),
        ("time.sleep(60)", "gave no answer in 0.5 s"),
        ("{'id': 0}", "answered message '0'"),
        ("{'action': {'kind': 'facing'}}", 'action.kind: is "facing"'),
        ("{'actoin': 1}", "did you mean 'action'"),
        ("{'error': {'message': 'no idea'}}", "no idea"),
    ],
)
def test_a_program_that_misbehaves_gets_a_clear_error(tmp_path, answer, words):
    agent = Program(program(tmp_path, answer).removeprefix("cmd:"), seconds=0.5 if "sleep" in answer else 60)
    with pytest.raises(InputError, match=words):
        agent.act(Battle("duel", 1))
    agent.close()
    assert not any(map(is_running, started(tmp_path)))


@pytest.mark.parametrize(
    ("spec", "words"),
    [("cmd:", "names no program"), ("cmd:'x", "quotation"), ("cmd:no-such-bot", "cannot be run")],
)
def test_a_command_that_cannot_run_is_refused(spec, words):
    with pytest.raises(InputError, match=words):
        load_agent(spec, "mech")


def test_a_program_can_decline_a_game(tmp_path):
    with pytest.raises(InputError, match="only mechs"):
        load_agent(program(tmp_path, LAST, "{'error': {'message': 'only mechs'}}"), "galactic")


def test_in_the_arena_a_crash_forfeits_one_game_and_no_process_is_left(tmp_path):
    spec = program(tmp_path, f"sys.exit(1) if request['id'] == 3 else {LAST}")
    with pytest.warns(ForfeitWarning, match="ended with status 1"):
        result = match(spec, "random", sample("mech"), games=4, cores=1, time_limit=60)
    assert result.games == 4
    assert len(started(tmp_path)) == 2
    psutil.wait_procs([psutil.Process(pid) for pid in started(tmp_path) if is_running(pid)], timeout=10)
    assert not any(map(is_running, started(tmp_path)))


def test_the_arena_notices_when_a_programs_file_changes(tmp_path):
    digests = {enter(program(tmp_path, answer), ["mech"]).digest("mech") for answer in (LAST, LAST, "{}")}
    assert len(digests) == 2


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r"node C:\Users\O'Brien\bot.js", ["node", r"C:\Users\O'Brien\bot.js"]),
        (r"C:\O'Brien\node.exe C:\O'Brien\bot.js", [r"C:\O'Brien\node.exe", r"C:\O'Brien\bot.js"]),
        (
            r'"C:\Program Files\node.exe" "Ann' + '\'s bot.js" ""',
            [r"C:\Program Files\node.exe", "Ann's bot.js", ""],
        ),
        (r"""node 'my bots\a.js' --name="b c" """, ["node", r"my bots\a.js", "--name=b c"]),
    ],
)
def test_a_command_is_split_as_windows_users_write_it(monkeypatch, command, words):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_words(command) == words
    with pytest.raises(InputError, match="no closing quotation"):
        command_words(f'{command} "open')


@pytest.mark.skipif(sys.platform == "win32", reason="process groups are POSIX's")
@pytest.mark.parametrize("hosted", [False, True])
def test_the_terminals_ctrl_c_misses_a_program_but_the_end_of_its_host_does_not(
    tmp_path, monkeypatch, hosted
):
    if hosted:
        monkeypatch.setenv(SUPERVISED, "1")
    agent = load_agent(program(tmp_path, LAST), "mech")
    assert (os.getpgid(*started(tmp_path)) == os.getpgrp()) == hosted
    agent.close()


def test_hexwar_bot_offers_what_a_server_does_but_no_other_bot_stands_in_for_its_own(bot_file):
    requests = [
        {"type": "hello"},
        *({"position": duel(), "bot": name} for name in ("boss", "easy", None)),
        {"position": patrol(), "bot": "veteran"},
        {"position": patrol()},
        {"type": "hello", "ruleset": "galactic"},
    ]
    command, lines = [*HEXWAR, "bot", bot_file, "--bot", "boss=sniper"], "\n".join(map(json.dumps, requests))
    done = subprocess.run(command, input=lines, capture_output=True, text=True)
    hello, *replies = map(json.loads, done.stdout.splitlines())
    assert [bot["name"] for bot in hello["bots"]] == [bot_file.parent.name, "boss", *shipped_bots()]
    assert ["error" in reply for reply in replies] == [False] * 4 + [True] * 2
