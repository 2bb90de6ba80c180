"""`hexwar watch`: play one battle and show it."""

from typing import Annotated

import typer

from hexwar_cli.options import OverwriteOption, ScenarioOption, SeedOption, SetOption, console
from hexwar_cli.replay import DelayOption, OutOption, SideOption, check_out, show


def watch(
    first: Annotated[str, typer.Argument(metavar="A", help="Who plays the first side, such as tactician.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Who plays the second side.")],
    scenario: ScenarioOption = "skirmish",
    seed: SeedOption = 0,
    changes: SetOption = None,
    out: OutOption = None,
    delay: DelayOption = 1.0,
    overwrite: OverwriteOption = False,
    side: SideOption = None,
) -> None:
    """Watch A play B in the terminal, or save the battle as a film, a replay or a picture."""
    from hexwar_agents import load_agent
    from hexwar_env import Battle
    from hexwar_env.family import load_scenario_or_family
    from hexwar_env.replay import record

    check_out(out, overwrite)
    chosen = load_scenario_or_family(scenario, changes or ())
    agents = [load_agent(spec, chosen.ruleset) for spec in (first, second)]
    battle = Battle(chosen, seed=seed)
    with console(stderr=True).status("Playing"):
        recorded = record(battle, agents, names=(first, second))
    show(recorded, out, delay, overwrite, side)
