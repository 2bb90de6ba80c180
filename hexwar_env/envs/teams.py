"""The PettingZoo environment's agents: which play for a side, and which of them makes a decision."""

from hexwar_env.battle import Battle

PLAYERS = ("player_0", "player_1")


class Players:
    """An agent for each side."""

    units: dict[str, int]  # where agents are units: each one's number in the battle

    def __init__(self, side_rows: int) -> None:
        self.possible = [[player] for player in PLAYERS]

    def of(self, battle: Battle) -> list[list[str]]:
        """By side, the agents of this battle."""
        return self.possible

    def decider(self, battle: Battle, side: int) -> str:
        return PLAYERS[side]

    def info(self, battle: Battle, agent: str) -> dict[str, str]:
        return {}


class Units(Players):
    """An agent for each row of the `units` table. A unit that is out of play stays, to share the outcome."""

    def __init__(self, side_rows: int) -> None:
        self.possible = [[f"{player}_unit_{row}" for row in range(side_rows)] for player in PLAYERS]

    def of(self, battle: Battle) -> list[list[str]]:
        sides = [unit.side for unit in battle.stage.units]
        teams = [agents[: sides.count(side)] for side, agents in enumerate(self.possible)]
        self._by_unit = teams[0] + teams[1]
        self.units = {agent: index for index, agent in enumerate(self._by_unit)}
        return teams

    def decider(self, battle: Battle, side: int) -> str:
        """A decision of the whole side goes to the first of its units in play."""
        if battle.decision and battle.decision.unit:
            return self._by_unit[battle.stage.index[battle.decision.unit]]
        units = battle.batch.units
        in_play = units.alive[0] & units.in_army[0] & (units.sides[0] == side)
        return self._by_unit[in_play.argmax()] if in_play.any() else self.possible[side][0]

    def info(self, battle: Battle, agent: str) -> dict[str, str]:
        return {"unit": battle.stage.units[self.units[agent]].name}


TEAMS = {"sides": Players, "units": Units}
