"""Agents as users write them, faults included."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import psutil

from hexwar_env import Tactic


def spec(name):
    return f"py:{__file__}:{name}"


def wait_until(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def wait_until_gone(pids):
    def is_gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(is_gone, pids)))


class Tactician:
    def __init__(self):
        self.tactic = Tactic("tactician")

    def act(self, battle):
        return self.tactic.act(battle)


class Moody:
    """Uses the global generator and a memory, and prints."""

    decisions = 0

    def act(self, battle):
        self.decisions += 1
        print("thinking")
        actions = battle.legal_actions()
        return actions[(self.decisions + random.randrange(3)) % len(actions)]


class Raises(Tactician):
    def act(self, battle):
        return super().act(battle) if battle.decision.side == 0 else {}["<b>plan</b>"]


class Illegal:
    def act(self, battle):
        return "charge!"


class Exits:
    def act(self, battle):
        sys.exit(3)


class Crashes(Tactician):
    def act(self, battle):
        return super().act(battle) if battle.decision.side == 1 else os._exit(7)


class Hangs(Tactician):
    """In the first seat it starts a child of its own, notes both processes, and never answers."""

    def act(self, battle):
        if battle.decision.side == 0:
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            Path("pids.tmp").write_text(f"{os.getpid()} {child.pid}")
            Path("pids.tmp").replace("pids")
            time.sleep(600)
        return super().act(battle)


class Batched:
    """Takes the last legal action, as a network would: for many battles at once."""

    def __init__(self):
        self.sizes = []

    def act(self, battle):
        return battle.legal_actions()[-1]

    def act_batch(self, observations, tables):
        masks = observations["action_mask"]
        self.sizes.append(len(masks))
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)
