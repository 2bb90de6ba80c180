"""What the game is made of: the keys of its files, its state, its decisions and its events."""

from hexwar_env import kit


class Wrestler(kit.UnitType):
    strength: kit.whole(0, 6)
    weight: kit.whole(0, 6)


class State(kit.State):
    turn: kit.SideNumber  # who picks next


class Unit(kit.Unit):
    acted: bool  # in this round
    braced: bool  # until it next acts, or is pushed


class Activate(kit.Pick):
    kind = "activate"


class Shove(kit.Aim):
    kind = "shove"


ACTIVATE, MOVE, SHOVE = range(3)  # their places in `Sumo.actions`


class Braced(kit.Event, name="braced"):
    unit: kit.UnitName

    def __str__(self):
        return f"{self.unit} braces."


BRACED = Braced.code
