"""A tactic's weights as a vector in which a step in any direction matters about as much."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hexwar_agents.arena.playing.jobs import seeds_for, usual_units
from hexwar_env.core.limits import MAX_TERMS
from hexwar_env.errors import InputError
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import ScenarioOrFamily, tables_for
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import Decision, TacticFile, Term, vocabulary

Vector: TypeAlias = NDArray[np.float64]
Key: TypeAlias = tuple[str, Term]  # a kind of decision, and one of its terms

SAMPLED_UNITS = 192  # in all the battles that are watched at once
SAMPLE_EVERY = 5  # decisions
DIGITS = 3


def weights_of(tactic: TacticFile) -> dict[Key, float]:
    decisions = tactic.decisions.items()
    return {(kind, term): weight for kind, decision in decisions for term, weight in decision.weights.items()}


def with_weights(tactic: TacticFile, weights: Mapping[Key, float]) -> TacticFile:
    """The tactic with these terms and no others."""
    decisions = {
        kind: Decision(decision.temperature, {term: w for (of, term), w in weights.items() if of == kind})
        for kind, decision in tactic.decisions.items()
    }
    return replace(tactic, decisions=decisions)


def scrambled(tactic: TacticFile, seed: int = 0) -> TacticFile:
    """Within each kind of decision, its weights dealt out anew and given random signs."""
    random, weights = np.random.default_rng(seed), dict[Key, float]()
    for kind, decision in tactic.decisions.items():
        dealt = random.permutation(list(decision.weights.values()))
        signed = dealt * random.choice([-1, 1], len(dealt))
        weights |= {(kind, term): float(w) for term, w in zip(decision.weights, signed, strict=True)}
    return with_weights(tactic, weights)


def with_every_feature(tactic: TacticFile) -> TacticFile:
    """Adds, at weight 0, each of the options' features that a kind of decision does not weigh yet."""
    plain = [(factor,) for factor in vocabulary(tactic.ruleset)[1] if "." not in factor]
    weights = weights_of(tactic)
    for kind, decision in tactic.decisions.items():
        missing = [term for term in plain if term not in decision.weights]
        weights |= {(kind, term): 0.0 for term in missing[: MAX_TERMS - len(decision.weights)]}
    return with_weights(tactic, weights)


class Space:
    """The origin is the tactic itself. Terms that change no choice in these scenarios stay fixed."""

    def __init__(self, tactic: TacticFile, scenarios: Sequence[ScenarioOrFamily], seed: int) -> None:
        self.tactic, self.fixed = tactic, weights_of(tactic)
        spreads = _spreads(tactic, scenarios, seed)
        if not spreads:
            raise InputError(
                f"{tactic.name} has no weight that changes a choice in these scenarios; "
                "list the terms to tune (a weight may be 0), or pass --all-features"
            )
        self.keys, self.spreads = list(spreads), np.array(list(spreads.values()))
        # A weight's sway is how far it moves scores among the options of one decision.
        self.sways = np.array([self.fixed[key] for key in self.keys]) * self.spreads
        self.members = {kind: np.array([of == kind for of, _ in self.keys]) for kind, _ in self.keys}
        self.origin, self.least_steps = self.sways, np.zeros(len(self.keys))
        for members in self.members.values():
            sways = self.sways[members]
            usual = np.abs(sways[sways != 0]).mean() if sways.any() else 1.0
            self.least_steps[members] = usual / 2

    def blank(self) -> "Space":
        """The same terms, with every weight 0 at the origin."""
        blank = copy.copy(self)
        blank.origin = np.zeros(len(self.keys))
        return blank

    def weights(self, point: Vector) -> Vector:
        """At temperature 0 and with no bot, only ratios count, so each kind of decision keeps its size."""
        sways = self.origin + point * np.hypot(self.origin, self.least_steps)
        for kind, members in self.members.items():
            size, wanted = np.linalg.norm(sways[members]), np.linalg.norm(self.sways[members])
            if self.tactic.decisions[kind].temperature == 0 and not self.tactic.bot and size and wanted:
                sways[members] *= wanted / size
        return np.asarray(sways / self.spreads)

    def tactic_with(self, weights: Vector) -> TacticFile:
        """Rounded for reading. Candidates are rounded too, so what is written is what was played."""
        rounded = [float(f"{weight:.{DIGITS}g}") for weight in weights]
        return with_weights(self.tactic, self.fixed | dict(zip(self.keys, rounded, strict=True)))


def _spreads(tactic: TacticFile, scenarios: Sequence[ScenarioOrFamily], seed: int) -> dict[Key, float]:
    """Each term's standard deviation among a decision's options, over the decisions in which it has one."""
    kinds, alone = list(tactic.decisions), replace(tactic, slips=None, bot=None)
    terms = [list(tactic.decisions[kind].weights) for kind in kinds]
    # The nth probe scores each option by the nth term of its kind, alone.
    probes = [
        Tactic(
            with_weights(alone, {(kind, of[n]): 1.0 for kind, of in zip(kinds, terms, strict=True) if of[n:]})
        )
        for n in range(max(map(len, terms)))
    ]
    variances, counts = np.zeros((2, len(kinds), len(probes)))
    for scenario in scenarios:
        for batch in _positions(tactic, scenario, seed):
            legal, heads = batch.masks.astype(bool), batch.heads
            scores = np.zeros(legal.shape, np.float32)
            for number, probe in enumerate(probes):
                scores[legal] = probe.score_options(batch)
                variance = scores.var(axis=1, where=legal, dtype=float)
                varies = variance > 1e-10
                np.add.at(variances[:, number], heads[varies], variance[varies])
                np.add.at(counts[:, number], heads[varies], 1)
    return {
        (kind, term): float(np.sqrt(variances[head, number] / counts[head, number]))
        for head, kind in enumerate(kinds)
        for number, term in enumerate(terms[head])
        if counts[head, number]
    }


def _positions(tactic: TacticFile, scenario: ScenarioOrFamily, seed: int) -> Iterator[Batch]:
    """Half the battles are the tactician's, as a poor tactic may never come to a shot."""
    batch = Batch(tables_for(scenario), max(2, SAMPLED_UNITS // usual_units(scenario)))
    batch.start(seeds_for("sampling", seed, scenario, batch.size))
    players, step = (Tactic(tactic), Tactic("tactician")), 0
    while not batch.over.all():
        if step % SAMPLE_EVERY == 0:
            yield batch
        for half, player in enumerate(players):
            battles = batch.everyone[half::2].copy()
            batch.step(player.choose(batch, battles), battles)
        step += 1
