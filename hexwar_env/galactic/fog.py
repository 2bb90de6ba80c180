"""What a side knows of the enemy's models under fog (B16)."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.core.setups import NOBODY
from hexwar_env.galactic.state import FIGHT, MOVE, TARGET, Game, Unit


@kernel
def recall(game: Game, known: Unit, unit: Unit, outdated: bool) -> None:
    """A model beside an enemy is seen, so an unseen one is never engaged."""
    known.waiting, known.withdrew, known.fight, known.opponents = False, False, NOBODY, 0


@kernel
def veil(view: Game) -> None:
    state = view.state
    if state.head not in (MOVE, TARGET):
        state.shoots_first = state.moved = False
        for weapon in range(len(state.fired)):
            state.fired[weapon] = 0
    if state.head != FIGHT:
        state.declaring, state.next_model = False, 0
    if state.over:
        for index in range(view.setup.unit_count):
            view.units[index].fight = NOBODY
