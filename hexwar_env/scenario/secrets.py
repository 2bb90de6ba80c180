"""What a scenario keeps from each side under fog (B16)."""

from functools import lru_cache

from hexwar_env.scenario.model import Scenario


@lru_cache(maxsize=32)
def as_known_to(scenario: Scenario, side: int) -> Scenario:
    """Without the `at` and `facing` of the enemy's units. How those off the table enter is no secret."""
    sides, enemy = list(scenario.sides), scenario.sides[1 - side]
    squads = [
        squad
        if squad.is_reinforcement or (enemy.deploy == "player" and squad.at is None)
        else squad.model_copy(update={"at": None, "facing": None})
        for squad in enemy.units
    ]
    sides[1 - side] = enemy.model_copy(update={"units": squads})
    fields = {key: getattr(scenario, key) for key in type(scenario).model_fields}
    fields["sides"] = tuple(sides)
    return type(scenario).model_construct(**fields)
