import numpy as np
import pytest

from hexwar_env import Battle, Tactic
from tests.geometry import FACES
from tests.playing import RULESETS, random_play, sample

SIDE_KEYS = ("side", "winner", "turn", "first_side")


def half_turned(position):
    """The same position with the board turned and the sides swapped. The map has an even number of rows."""
    width, height = len(position["map"][0]), len(position["map"])

    def turned(key, value):
        if value is None:
            return None
        if key == "at":
            return [width - 1 - value[0], height - 1 - value[1]]
        if key == "facing":
            return FACES[FACES.index(value) - 3]
        if key in SIDE_KEYS:
            return 1 - value
        if key in ("map", "rows") and isinstance(value, list):
            return [row[::-1] for row in value[::-1]]
        if isinstance(value, dict):
            return {name: turned(name, item) for name, item in value.items()}
        if isinstance(value, list):
            return [turned(None, item) for item in (value[::-1] if key in ("sides", "score") else value)]
        return value

    return turned(None, position)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(2))
def test_b9_a_position_turned_half_round_with_sides_swapped_is_the_same_game(ruleset, seed):
    battle, tactic = Battle(sample(ruleset), seed), Tactic("tactician")
    for action in random_play(battle, seed):
        image = Battle.from_dict(half_turned(battle.to_dict()))
        assert image.decision == battle.decision._replace(side=1 - battle.decision.side)
        for key, rows in battle.observe().items():
            np.testing.assert_allclose(image.observe()[key], rows, atol=1e-6, err_msg=key)
        assert list(tactic.scores(image).values()) == pytest.approx(
            list(tactic.scores(battle).values()), abs=1e-5
        )
        if action.kind == "movement":
            ours, theirs = battle.clone(0).apply(action), image.apply(battle.encode(action))
            if ours and ours[0].event == "moved":
                board = battle.to_dict()["map"]
                path = [half_turned({"map": board, "at": at})["at"] for at in ours[0].path]
                assert path == theirs[0].to_dict()["path"]
