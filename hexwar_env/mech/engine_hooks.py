"""What the engine's loop calls. It turns options into the rules' terms."""

from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.rules import is_replaced
from hexwar_env.engine.asking import weapon_and_target
from hexwar_env.mech.allocation import allocate, ask_next_ability, list_allocations
from hexwar_env.mech.condition import make_new, wear_down
from hexwar_env.mech.encoding import about_allocation, charges_and_crew
from hexwar_env.mech.initiative import clear_order
from hexwar_env.mech.locations import location_weight
from hexwar_env.mech.movement import list_moves, make_move
from hexwar_env.mech.shooting import close_volley, declare_shot, list_targets
from hexwar_env.mech.shortest import apply_terrain, list_turns, turn
from hexwar_env.mech.state import ALLOCATE, FACE, INITIATIVE, MOVE, Game, design_of
from hexwar_env.mech.totals import total_abilities, total_armour


@kernel
def muster(game: Game) -> None:
    game.state.phase, game.state.turn, game.state.ability, game.state.shot_count = INITIATIVE, 0, 0, 0
    game.state.last_place = 1
    clear_order(game)
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        make_new(unit, design_of(game, unit))
        unit.facing = game.setup.starts[index].facing
        if game.setup.worn:
            wear_down(game, unit)


@kernel
def restore(game: Game) -> None:
    game.state.per_ap[0] = game.state.per_ap[1] = game.state.shots_taken = 0
    for index in range(game.setup.unit_count):
        unit = game.units[index]
        game.state.per_ap[unit.side] += (not unit.reserve) / game.setup.full_health[unit.side]
        total_armour(game, unit)
        total_abilities(game, unit)


@kernel
def list_options(game: Game) -> None:
    state, unit = game.state, game.units[game.state.actor]
    if is_replaced(game, location_weight):  # which may depend on anything
        for index in range(game.setup.unit_count):
            total_armour(game, game.units[index])
    if state.head == ALLOCATE:
        state.about = about_allocation(unit, state.ability)
        list_allocations(game, unit, state.ability)
    elif state.head == MOVE:
        list_moves(game, unit)
    elif state.head == FACE:
        state.about = unit.facing
        list_turns(game, unit)
    else:
        list_targets(game, unit)


@kernel
def apply(game: Game, head: int, option: int) -> None:
    """Option 0 allocates nothing, stays, keeps the facing, or ends the volley."""
    state, unit = game.state, game.units[game.state.actor]
    if head == ALLOCATE:
        if option > 0:
            charges, extra_crew = charges_and_crew(game, option)
            allocate(game, unit, state.ability, charges, extra_crew)
        ask_next_ability(game, unit, state.ability + 1)
    elif head == MOVE:
        if option > 0:
            make_move(game, unit, option)
    elif head == FACE:
        if option > 0:
            turn(game, unit, option)
        apply_terrain(game, unit)
    elif option > 0:
        weapon, target = weapon_and_target(game, option)
        declare_shot(game, unit, design_of(game, unit).weapons[weapon], game.units[target])
    else:
        close_volley(game, unit)
