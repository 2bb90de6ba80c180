"""A column is the same whether it is worked out alone or with all the others."""

import numpy as np
import pytest

from hexwar_env import Tactic
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.tactics.tactic_file import TacticFile


def reader_of(term, ruleset):
    """A tactic whose score for an option is the term's value."""
    decisions = {head: {"weights": {term: 1.0}} for head in ruleset.heads}
    return Tactic(TacticFile.from_dict({"name": "reader", "ruleset": ruleset.name, "decisions": decisions}))


@pytest.mark.parametrize("family", ["any-mech", "any-galactic"])
def test_a_tactic_that_reads_one_column_finds_it_as_observed(family):
    batch = Batch(tables_for(family), 64)
    ruleset, features = batch.tables.ruleset, batch.tables.features
    terms = [*features["options"], *(f"distance * battle.{column}" for column in features["battle"])]
    readers, met = {term: reader_of(term, ruleset) for term in terms}, set()
    batch.start(batch.everyone)
    for _ in range(12):
        for _ in range(13):
            batch.step(batch.advise(Tactic().policy(ruleset.name)).actions)
        playing = np.flatnonzero(~batch.over)
        scores = {term: reader.score_options(batch.copy(playing)) for term, reader in readers.items()}
        seen = batch.copy(playing).observe()
        owners, actions = np.nonzero(seen["action_mask"])
        options = seen["options"][owners, actions]
        distance = options[:, features["options"].index("distance")]
        expected = np.hstack([options, distance[:, None] * seen["battle"][owners]])
        for term, column in zip(terms, expected.T, strict=True):
            np.testing.assert_array_equal(scores[term], column, err_msg=term)
            met |= {term} if column.any() else set()
    assert met >= {"goal_progress", "enemy_progress", "shot_route", "distance * battle.goal_worth"}


def test_working_out_features_leaves_the_battle_as_it_was():
    batch = Batch(tables_for("skirmish"), 4)
    batch.start(batch.everyone)
    before_the_routes = batch.blocks.data[:, : batch.tables.layout.parts["routes"].start]
    before = before_the_routes.copy()
    batch.observe()
    np.testing.assert_array_equal(before_the_routes, before)
