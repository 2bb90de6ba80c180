"""Checks that the odds which a ruleset shows are those of its dice, by playing attacks many times over."""

import math
import random
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.runtime.batch import checked_seed
from hexwar_env.runtime.tables import ScenarioSource
from hexwar_env.stopping import checkpoint
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import shipped_tactics

# A figure goes on to more trials, with new dice, while the evidence against it is at least this. An honest
# one reaches the last with a chance below 2 × exp(−evidence), by Hoeffding's bound.
STAGES = ((32, 0.7), (128, 1.5), (512, 3.0), (4096, 16.0))
MOST_BATTLES, MOST_FROM_A_BATTLE, MOST_FAULTS = 100, 10, 3
WHIM = 0.2  # the share of random actions, which lead to the odd shots that a good player never takes
ROUNDING = 1e-5
WORDS = {"hit": "a chance to hit of", "kill": "a chance to destroy of", "loss": "an expected damage of"}


class OddsReport(NamedTuple):
    shots: int  # how many attacks were tested
    faults: list[str]  # none if the odds are honest


class Attack(NamedTuple):
    battle: Battle
    action: Action
    unit: str
    target: str
    shown: Mapping[str, float]  # by the keys of WORDS


def check_odds(scenario: ScenarioSource, seed: int = 0, shots: int = 200) -> OddsReport:
    """Compares the chance to hit, the chance to destroy and the damage of up to so many attacks with play.

    It finds a gap of ten points in 100 that one attack in ten has, or of five points that all have.
    """
    luck, tested, faults = random.Random(checked_seed(seed)), 0, list[str]()
    for attack in islice(_attacks(scenario, luck), shots):
        tested += 1
        faults += _faults_of(attack, luck)
        if len(faults) >= MOST_FAULTS:
            break
    return OddsReport(tested, faults)


def _attacks(scenario: ScenarioSource, luck: random.Random) -> Iterator[Attack]:
    for _ in range(MOST_BATTLES):
        battle, found = Battle(scenario, luck.getrandbits(63)), []
        if "hit_chance" not in battle.ruleset.features["options"]:
            return
        tactic = Tactic("tactician") if "tactician" in shipped_tactics(battle.ruleset.name) else None
        while not battle.over:
            checkpoint()
            legal = battle.legal_actions()
            if aimed := [action for action in legal if getattr(action, "target", None)]:
                found.append((battle.clone(0), luck.choice(aimed)))
            battle.apply(tactic.act(battle) if tactic and luck.random() > WHIM else luck.choice(legal))
        luck.shuffle(found)
        yield from islice(filter(None, (_as_attack(*each) for each in found)), MOST_FROM_A_BATTLE)


def _as_attack(battle: Battle, action: Any) -> Attack | None:
    """None if attacks declared earlier would come first, and so change its odds; or if it rolls no dice."""
    if any(event["event"] == "attack" for event in _play(battle, battle.legal_actions()[0], 0)):
        return None
    if any(event["event"] == "launched" for event in _play(battle, action, 0)):
        return None
    row = battle.observe()["options"][battle.encode(action)].tolist()
    features = dict(zip(battle.ruleset.features["options"], row, strict=True))
    target = battle.batch.game(0).units[battle.stage.index[action.target]]
    loss = battle.ruleset.expected_loss(features, target)
    figures = {"hit": features["hit_chance"], "kill": features.get("kill_chance"), "loss": loss}
    shown = {key: float(figure) for key, figure in figures.items() if figure is not None}
    return Attack(battle, action, action.unit, action.target, shown)


def _play(start: Battle, action: Action, seed: int) -> list[dict[str, Any]]:
    """The events of the action's phase, up to its attack. Nobody declares anything more."""
    battle, now = start.clone(seed), (start.round, start.phase)
    events = battle.apply(action)
    while (battle.round, battle.phase, battle.kind) == (*now, start.kind):
        if any(event.event in ("attack", "launched") for event in events):
            break
        events += battle.apply(battle.legal_actions()[0])
    return [{"event": event.event, **vars(event)} for event in events if (event.round, event.phase) == now]


def _outcome(attack: Attack, seed: int) -> dict[str, float]:
    """It has no `hit` if there was no roll, as after a charge that fell short."""
    outcome = {"kill": 0.0, "loss": 0.0}
    for event in _play(attack.battle, attack.action, seed):
        if event["event"] == "attack" and event["unit"] == attack.unit:
            outcome["hit"] = event["hit"]
        elif (event.get("unit"), event.get("by")) == (attack.target, attack.unit):
            outcome["kill"] += event["event"] == "destroyed"
            outcome["loss"] += event["amount"] if event["event"] == "damage" else 0
    return outcome


def _faults_of(attack: Attack, luck: random.Random) -> list[str]:
    suspects: dict[str, list[float]] = {key: [] for key in attack.shown}
    for trials, enough in STAGES:
        checkpoint()
        outcomes = [_outcome(attack, luck.getrandbits(63)) for _ in range(trials)]
        samples = {key: [outcome[key] for outcome in outcomes if key in outcome] for key in suspects}
        suspects = {
            key: played for key, played in samples.items() if _evidence(attack, key, played) >= enough
        }
        if not suspects:
            return []
    where = f"{attack.battle.scenario.name}, round {attack.battle.round}: {attack.action}"
    return [
        f"{where} shows {WORDS[key]} {attack.shown[key]:.3f}, but it came to "
        f"{sum(played) / len(played):.3f} in {len(played):,} trials"
        for key, played in suspects.items()
    ]


def _evidence(attack: Attack, key: str, played: list[float]) -> float:
    """Against the figure shown: the number of trials × the Kullback-Leibler divergence of their mean."""
    if not played:
        return 0.0
    usual_hit = attack.shown[key] / max(attack.shown["hit"], ROUNDING) if key == "loss" else 1
    most = max(*played, usual_hit, 1)
    mean, shown = sum(played) / len(played) / most, min(max(attack.shown[key] / most, ROUNDING), 1 - ROUNDING)
    pairs = (mean, shown), (1 - mean, 1 - shown)
    return len(played) * sum(seen * math.log(seen / expected) for seen, expected in pairs if seen > 0)
