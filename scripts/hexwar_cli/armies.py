"""`hexwar armies`: the strongest lists for a points budget."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from hexwar_cli.arena_options import CoresOption, RayOption, TimeLimitOption, print_table, watching, words_in
from hexwar_cli.options import JsonOption, SeedOption, SetOption, print_json, say

if TYPE_CHECKING:
    from hexwar_agents.arena.armies.ranking import Armies, Reply
    from hexwar_agents.arena.statistics.intervals import Estimate

NOBODY = "none"


def armies(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="A shipped scenario or family, or a YAML file.")
    ],
    points: Annotated[
        int | None, typer.Option(metavar="N", help="The budget (default: that of the scenario's armies).")
    ] = None,
    faction: Annotated[
        list[str] | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help="A unit file to buy from (default: library units of the kinds in play). Repeatable.",
        ),
    ] = None,
    units: Annotated[list[str] | None, typer.Option(metavar="UNIT,...", help="Buy only these types.")] = None,
    agent: Annotated[str, typer.Option(metavar="SPEC", help="Who plays both sides.")] = "tactician",
    compare: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SPEC|none",
            help="Check the answer with this agent too (default: two shipped tactics). Repeatable.",
        ),
    ] = None,
    most_units: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="In a list, counting a missile for each launcher (default: by the map)."
        ),
    ] = None,
    top: Annotated[int | None, typer.Option(metavar="N", help="The lists to show (default: 5).")] = None,
    generations: Annotated[
        int | None, typer.Option(metavar="N", help="How long to search (default: 8).")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="For each score shown (default: 400).")
    ] = None,
    seed: SeedOption = 0,
    changes: SetOption = None,
    time_limit: TimeLimitOption = None,
    cores: CoresOption = None,
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the strongest army lists for a points budget, and what beats each."""
    from hexwar_agents.arena.armies import ranking
    from hexwar_env.family import load_scenario_or_family
    from hexwar_env.files.suggest import fold

    sizes = {"most_units": most_units, "top": top, "generations": generations, "games": games}
    how: dict[str, Any] = {key: value for key, value in sizes.items() if value is not None}
    how |= {"agent": agent, "seed": seed, "time_limit": time_limit, "cores": cores, "ray": ray}
    how["compare"] = [spec for spec in compare if fold(spec) != NOBODY] if compare else None
    chosen = load_scenario_or_family(scenario, changes or ())
    with watching() as how["progress"]:
        result = ranking.armies(chosen, points, faction or (), units=words_in(units or []), **how)
    if as_json:
        print_json(result.to_dict())
    else:
        _print_lists(result)
        _print_mix(result)
        _print_units(result)
        _print_other_bots(result)


def _print_lists(result: "Armies") -> None:
    limits = f"up to {result.points:,} points and {result.most_units} units"
    say(f"{result.scenario}: lists of {limits}, with {result.agent} on both sides.\n")
    print_table(
        ["#", "List", "Points", "In the mix", "Against the mix", "Against random lists"],
        [
            (n, r.army, r.army.points, f"{r.share:.0%}", _score(r.against_mix), _score(r.against_random))
            for n, r in enumerate(result.lists, 1)
        ],
        labels=2,
    )
    replies = [(n, ranked.reply) for n, ranked in enumerate(result.lists, 1) if ranked.reply]
    if replies:
        typer.echo()
        print_table(
            ["#", "Best reply found", "Beats it", "Score"],
            [(n, reply.army, _verdict(reply), f"{reply.score:.2f}") for n, reply in replies],
            labels=3,
        )
    played = f"{result.games_played:,} were played in all"
    say(f"\nEach score is from {result.games:,} fresh games, with its 95% interval; {played}.\n")


def _score(score: "Estimate") -> str:
    return f"{score:.2f}" if score.low < score.high else "(itself)"


def _verdict(reply: "Reply") -> str:
    return "yes" if reply.wins else "no" if reply.score.high < 0.5 else "not clearly"


def _print_mix(result: "Armies") -> None:
    shares = [f"#{n} in {r.share:.0%} of games" for n, r in enumerate(result.lists, 1) if r.share]
    mix = f"the mix of {', '.join(shares)}" if len(shares) > 1 else "list #1, which is the whole mix"
    if (reply := result.challenger) is None:
        say("These points buy no other list.")
    elif result.is_settled:
        say(f"Nothing was found that clearly beats {mix}.")
        say(f"Its strongest challenger ({reply.army}) scores {reply.score:.2f}.")
    else:
        say(f"The search has not settled: {reply.army} scores {reply.score:.2f} against {mix}.")
        say("Raise --generations.")


def _print_units(result: "Armies") -> None:
    typer.echo()
    rows = []
    for usage in result.units:
        other = usage.exception
        test = f"{'without' if usage.spent else 'with'} it: {other.score:.2f}" if other else ""
        rows.append((usage.type, usage.taken, usage.points, f"{usage.spent:.0%}", test))
    print_table(
        ["Unit", "Taken", "Points", "Of the mix's points", "Best list, against the mix"], rows, labels=2
    )


def _print_other_bots(result: "Armies") -> None:
    if result.other_bots:
        changes = "changes with the bot that plays" if result.changes_with_bot else "holds for other bots"
        say(f"\nThe answer {changes}.")
    for reply in result.other_bots:
        found = (
            f"{reply.army} beats the mix"
            if reply.wins
            else f"nothing found beats it; the best is {reply.army}"
        )
        say(f"With {reply.agent} on both sides, {found}: {reply.score:.2f}.")
