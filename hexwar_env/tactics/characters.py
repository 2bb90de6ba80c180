"""The tactic that an army entry names. A scenario holds it as plain data, and so needs no other file."""

from pathlib import Path
from typing import Any

from hexwar_env.errors import InputError
from hexwar_env.files.document import lookup
from hexwar_env.files.reading import File
from hexwar_env.files.shipped import find_beside
from hexwar_env.files.suggest import match, quote, unknown
from hexwar_env.runtime.policy import Policy
from hexwar_env.scenario.discovery import lineage, other_game
from hexwar_env.tactics.bots import SHIPPED_BOTS, BotFile, find_bot, load_bot
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile, read_tactic, shipped_tactics


def read_character(written: str | dict[str, Any], ruleset: str, beside: Path | None) -> str | dict[str, Any]:
    """A shipped name, or else the tactic written out. Only a scenario's file, `beside`, may name another."""
    if isinstance(written, dict):
        tactic = TacticFile.from_dict(
            written if lookup(written, "ruleset") else written | {"ruleset": ruleset}
        )
    elif name := match(written, names := [*shipped_tactics(ruleset), *SHIPPED_BOTS]):
        return name
    elif bot := find_bot(written, ruleset, beside):
        tactic = TacticFile.from_dict({"ruleset": ruleset, "extend": bot})
    elif not Path(written).suffix and not (beside and (beside.parent / written[:255]).is_file()):
        raise unknown("tactic", written, names)
    elif beside is None:
        raise InputError(f"only a file may name {quote(written)}; write the tactic's keys here instead")
    else:
        tactic = read_tactic(File.read(find_beside(beside, "tactic", written, {})), ruleset)
    if tactic.ruleset not in lineage(ruleset):
        raise InputError(other_game("this tactic", tactic.ruleset, ruleset))
    if isinstance(tactic.bot, BotFile) and not load_bot(tactic.bot).compiled_policy(ruleset):
        raise InputError(
            f"{tactic.bot.path.name} is not HexWar's own network, so the engine cannot play a unit by it; "
            "copy its play into one with `hexwar train --teacher`"
        )
    return tactic.to_dict()


def policy_of(character: str | dict[str, Any], ruleset: str) -> Policy:
    """Of what `read_character` gave."""
    if isinstance(character, str) and character in SHIPPED_BOTS:
        character = {"ruleset": ruleset, "extend": character}
    return Tactic(character if isinstance(character, str) else TacticFile.from_dict(character)).policy(
        ruleset
    )
