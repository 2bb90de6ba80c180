"""The one function of an exported engine. A call that it refuses changes nothing.

`python -m hexwar_env.embedded.entry RULESET` prints it as LLVM's text.
"""

import sys
from typing import Any

from hexwar_env.compiler.export_module import portable_module
from hexwar_env.compiler.kernels import kernel
from hexwar_env.compiler.memory import table_at
from hexwar_env.compiler.strings import letters
from hexwar_env.embedded import interface
from hexwar_env.embedded.calls import call_battle, call_library, open_library
from hexwar_env.embedded.handles import (
    MAX_THREADS,
    NO_SLOT,
    USERS,
    Registry,
    add_users,
    free_slot,
    give_back,
    handle_of,
    make_room,
    take,
    vacate,
)
from hexwar_env.embedded.interface import CODES, DICE_NEEDED, FULL, INTERNAL, INVALID, OK, TOO_SMALL, Request
from hexwar_env.embedded.packing import engine_number
from hexwar_env.embedded.refereeing import put_back
from hexwar_env.embedded.workspace import LONGS, WORKSPACE, WORKSPACE_SIZE, Kinds, Session, reject, works_of
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.text.document import clear
from hexwar_env.text.writer import (
    BEGIN_OBJECT,
    BYTES,
    END_OBJECT,
    begin,
    end,
    start_writing,
    text_field,
    written,
)

CODE_NAMES = tuple(CODES)
MAKES_A_BATTLE = interface.NEW_BATTLE, interface.FROM_POSITION, interface.LOAD


@kernel
def perform(session: Session, engine: int) -> None:
    request, space = session.request, session.space
    if (request.function == interface.OPEN or request.function in MAKES_A_BATTLE) and not result_of(request):
        reject(space, INVALID, "", "there is nowhere to put the new handle")
    if request.function == interface.OPEN:
        open_library(session, engine)
    elif request.function <= interface.DECIDE_POSITION:
        call_library(session)
    else:
        call_battle(session)


@kernel
def result_of(request: Request) -> int:
    return request.new_library | request.new_battle


@kernel
def write_refusal(session: Session) -> int:
    """Returns its code. A call for dice goes on from the events that lead up to the roll."""
    document, out = session.space.document, session.space.out
    code = document.code if document.code else INVALID if document.fault.length else INTERNAL
    if code != DICE_NEEDED:
        start_writing(out, out.address, out.capacity)
        begin(out, BEGIN_OBJECT)
    text_field(out, "code", letters(CODE_NAMES[code]))
    text_field(out, "field", written(document.where))
    text_field(out, "message", written(document.fault))
    end(out, END_OBJECT)
    return code


@kernel
def let_go(session: Session, code: int) -> None:
    """Of the slots that the call held. A battle counts as a user of its library for as long as it lasts."""
    request, space, registry = session.request, session.space, session.registry
    done, made = code == OK, space.library if request.function == interface.OPEN else space.battle
    if done and result_of(request):
        table_at(result_of(request), LONGS, 1)[0] = handle_of(registry, made)
    if space.battle != NO_SLOT:
        slot = registry.slots[space.battle]
        if space.backed_up and not done:
            put_back(session)
        if space.is_new and done and result_of(request):
            add_users(registry.slots[slot.library], 1)
            add_users(slot, -USERS)
        elif space.is_new:
            free_slot(registry, space.battle)
        elif request.function == interface.FREE:
            add_users(registry.slots[slot.library], -1)
            free_slot(registry, space.battle)
        else:
            add_users(slot, -USERS)
    if space.library != NO_SLOT:
        if request.function == (interface.CLOSE if done else interface.OPEN):
            give_back(registry.slots[space.library].memory)
            free_slot(registry, space.library)
        else:
            add_users(registry.slots[space.library], -USERS if request.function == interface.OPEN else -1)


@kernel
def answer(session: Session, engine: int) -> int:
    request, space, out, code = session.request, session.space, session.space.out, OK
    has_room = request.reply != 0 and request.capacity > 0
    space.library = space.battle = NO_SLOT
    space.is_new = space.backed_up = works_of(session)[0].supplying = False
    clear(space.document)
    start_writing(out, request.reply, request.capacity - 1 if has_room else 0)
    try:
        perform(session, engine)
    except Exception:
        code = INTERNAL
    if code != OK:
        code = write_refusal(session)
    if out.length > out.capacity:
        out.length, code = 0, TOO_SMALL if code in (OK, DICE_NEEDED) else code
    if has_room:
        table_at(request.reply + out.length, BYTES, 1)[0] = 0
    let_go(session, code)
    return code


@kernel
def serve(request: Request, registry: Registry, kinds: Kinds, engine: int) -> int:
    if result_of(request):
        table_at(result_of(request), LONGS, 1)[0] = 0
    for thread in range(MAX_THREADS):
        slot = registry.workspaces[thread]
        if take(slot):
            if make_room(slot.memory, WORKSPACE_SIZE + table_at(0, kinds.work, 1).itemsize):
                space = table_at(slot.memory.address, WORKSPACE, 1)[0]
                code = answer(Session(request, registry, space, kinds), engine)
                vacate(slot)
                return code
            vacate(slot)
            break
    if request.reply != 0 and request.capacity > 0:
        table_at(request.reply, BYTES, 1)[0] = 0
    return FULL


def module_for(name: str) -> str:
    ruleset, engine = find_ruleset(name), engine_number(name)
    state, unit, setup, work = (
        kind.dtype for kind in (ruleset.state, ruleset.unit, ruleset.setup, ruleset.work)
    )

    def entry(request: Any, registry: Any) -> int:
        return serve(request, registry, Kinds(state, unit, setup, work), engine)

    return portable_module(entry, (Request.dtype, Registry.dtype))


if __name__ == "__main__":
    sys.stdout.buffer.write(module_for(sys.argv[1]).encode())
