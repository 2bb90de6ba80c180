"""Who is winning: how battles end when they are played out from a position."""

import time

import numpy as np

from hexwar_agents.protocol.messages import Outlook
from hexwar_env.battle import Battle
from hexwar_env.core.dice import derive_seed
from hexwar_env.core.game import DRAW
from hexwar_env.stopping import checkpoint, until
from hexwar_env.tactics.tactic import Tactic

# One player for every bot and both sides, so that their views agree. A network's own value would not do:
# it is often against the opponents that it trained on.
PLAYER = Tactic("tactician")
MOST, FEWEST, AT_ONCE = 400, 50, 10  # battles; with fewer, chance alone could be off by a fifth


def outlook_of(battle: Battle, seed: int, seconds: float) -> Outlook | None:
    winners, deadline = list[int](), time.monotonic() + seconds
    with until(lambda: time.monotonic() > deadline):
        while len(winners) < MOST:
            checkpoint()
            copies = battle.batch.copy(np.zeros(AT_ONCE, np.int64))
            copies.recording = False
            copies.reseed([derive_seed("outlook", seed, len(winners) + n) for n in range(copies.size)])
            copies.play_out(PLAYER.seat_in(copies))
            winners += copies.winners.tolist()
    if len(winners) < FEWEST:
        return None
    first = (winners.count(0) + winners.count(DRAW) / 2) / len(winners)
    method = f"{len(winners)} battles played out from here, with the {PLAYER.name} on both sides"
    return Outlook(chances=(round(first, 3), round(1 - first, 3)), method=method)
