"""`hexwar balance`: is a scenario fair, what does a number change, and what is a unit worth."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hexwar_cli.arena_options import (
    CoresOption,
    RayOption,
    TimeLimitOption,
    print_endings,
    print_table,
    watching,
    words_in,
)
from hexwar_cli.options import JsonOption, OverwriteOption, SeedOption, SetOption, note, print_json, say

if TYPE_CHECKING:
    from hexwar_agents.arena.balance.balancing import Balance, Sweep
    from hexwar_agents.arena.balance.pricing import Price

EVERY_UNIT = "all"


def balance(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A shipped scenario, or a YAML file.")],
    agent: Annotated[str, typer.Option(metavar="SPEC", help="Who plays both sides.")] = "tactician",
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="For each value or unit (default: 2000; 3000 with --cost)."),
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B,...", help="Sweep a value, as in units.lancer.battery=8,10,12."),
    ] = None,
    side: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|both", help="Whose units --vary changes (default: the first side that has them)."
        ),
    ] = None,
    cost: Annotated[
        list[str] | None,
        typer.Option(
            metavar="UNIT|all", help="Find the points at which a unit type breaks even. Repeatable."
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="UNIT,...",
            help="What --cost compares with (default: library units of the kinds in play).",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "--plot",
            metavar="FILE",
            help="The picture: .png, .svg or .pdf (default for --vary and --cost: under runs/).",
        ),
    ] = None,
    overwrite: OverwriteOption = False,
    seed: SeedOption = 0,
    changes: SetOption = None,
    time_limit: TimeLimitOption = None,
    cores: CoresOption = None,
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play one agent on both sides, to see if the scenario is fair and what units do for their points."""
    from hexwar_agents.arena import plots
    from hexwar_agents.arena.balance import balancing, pricing, variants
    from hexwar_env.errors import InputError
    from hexwar_env.family import load_scenario_or_family
    from hexwar_env.files.writing import check_destination

    if len(vary or ()) + bool(cost) > 1:
        raise InputError("give one --vary, or --cost; fix other values with --set")
    if (side and not vary) or (against and not cost):
        raise InputError("--side goes with --vary, and --against with --cost")
    if out is not None:
        check_destination(out, overwrite, plots.SUFFIXES)
    chosen = load_scenario_or_family(scenario, changes or ())
    how: dict[str, Any] = {"agent": agent, "seed": seed, "time_limit": time_limit, "cores": cores, "ray": ray}
    how |= {} if games is None else {"games": games}
    result: Balance | Sweep | list[Price]
    with watching() as how["progress"]:
        if vary:
            result = balancing.sweep(chosen, *variants.parse_sweep(vary[0]), side, **how)
        elif cost:
            chosen = balancing.one_scenario(chosen, "price units")
            units = pricing.peers(chosen) if cost == [EVERY_UNIT] else words_in(cost)
            units = [pricing.find_unit(chosen, unit) for unit in units]
            result = [pricing.cost(unit, chosen, words_in(against or []), **how) for unit in units]
        else:
            result = balancing.balance(chosen, **how)
    try:
        _print(result, as_json)
    finally:  # a closed pipe does not cost the picture
        if out is not None or vary or cost:
            out = out or _unused_name("vary" if vary else "cost")
            plots.plot(result, out)
            note(f"Wrote {out}")


def _print(result: "Balance | Sweep | list[Price]", as_json: bool) -> None:
    from hexwar_agents.arena.balance.balancing import Sweep

    if as_json:
        print_json({"costs": [p.to_dict() for p in result]} if isinstance(result, list) else result.to_dict())
    elif isinstance(result, list):
        _print_prices(result)
    elif isinstance(result, Sweep):
        _print_sweep(result)
    else:
        _print_balance(result)


def _unused_name(stem: str) -> Path:
    number = 1
    while (path := Path("runs", f"{stem}-{number}.png")).exists():
        number += 1
    return path


def _print_balance(result: "Balance") -> None:
    first, second = result.sides
    favoured = first if result.low > 0.5 else second if result.high < 0.5 else None
    say(
        f"{result.scenario}, with {result.agent} on both sides: "
        f"{first} scores {result.interval} in {result.games:,} games."
    )
    say(f"It favours {favoured}." if favoured else "These games show no edge for either side.")
    drawn, bloodless = result.draws / result.games, result.bloodless / result.games
    say(f"Battles last {result.rounds:.1f} rounds; {drawn:.1%} are drawn; {bloodless:.1%} destroy no unit.\n")
    print_endings(result.endings, first, second)
    for side, kinds in zip(result.sides, result.unmet, strict=False):
        if kinds:
            say(f"{side} never won by {' or '.join(kinds)}: that may be too hard, or the bot may not try.\n")
    exits = any(unit.exited.value for unit in result.units)
    rows = [
        (
            *(unit.side, unit.type, unit.fielded, unit.points),
            *(f"{e.value:.1f} ± {e.high - e.value:.1f}" for e in (unit.dealt, unit.taken)),
            *(f"{100 * e.value / unit.points:.1f}" if unit.points else "" for e in (unit.dealt, unit.taken)),
            f"{unit.kills.value:.2f}",
            f"{unit.survived.value:.0%} ± {(unit.survived.high - unit.survived.low) / 2:.0%}",
            *[f"{unit.exited.value:.0%}"] * exits,
        )
        for unit in result.units
    ]
    headings = [
        "Side",
        "Unit",
        "Count",
        "Points",
        "Deals",
        "Takes",
        "Deals/100",
        "Takes/100",
        "Kills",
        "Survives",
        *["Exits"] * exits,
    ]
    print_table(headings, rows, labels=2)
    say("\nFigures are for one unit in one battle; /100 is for each 100 points; ± is at 95%.")


def _print_sweep(result: "Sweep") -> None:
    say(f"{result.title}; {result.baseline.balance.games:,} games a value, on the same seeds.\n")
    headings = ["Value", f"Score of {result.side} (95%)", "Change (95%)", "Rounds"]
    rows = []
    for step in [result.baseline, *result.steps]:
        value, gain = ("unchanged", "") if step is result.baseline else (step.value, f"{step.gain:+.3f}")
        rows.append([value, step.score, gain, f"{step.balance.rounds:.1f}"])
        if unit := result.changed_unit(step):
            rows[-1] += [f"{unit.dealt.value:.1f}", f"{unit.taken.value:.1f}", f"{unit.survived.value:.0%}"]
    width = max(map(len, rows))
    print_table(
        [*headings, "Deals", "Takes", "Survives"][:width], [[*row, "", "", ""][:width] for row in rows]
    )
    _print_sweeps_endings(result)


def _print_sweeps_endings(result: "Sweep") -> None:
    """For a mission."""
    from hexwar_env.core.setups import CONDITIONS

    balances = [step.balance for step in [result.baseline, *result.steps]]
    reasons = list(dict.fromkeys(why for each in balances for why in each.endings))
    if set(reasons) & set(CONDITIONS):
        values = ["unchanged", *(step.value for step in result.steps)]
        rows = [
            [
                value,
                *(
                    f"{each.endings[why].games / each.games:.0%}" if why in each.endings else ""
                    for why in reasons
                ),
            ]
            for value, each in zip(values, balances, strict=True)
        ]
        say("\nHow the games ended:\n")
        print_table(["Value", *reasons], rows)


def _print_prices(prices: "list[Price]") -> None:
    rows = []
    for price in prices:
        if even := price.even:
            verdict = (
                "too cheap" if even.low > price.listed else "too dear" if even.high < price.listed else "fits"
            )
            rows.append((price.unit, verdict, price.listed, f"{even:.0f}", price.games))
        else:
            beyond = (
                f"above {price.prices.max():.0f}"
                if price.scores.mean() > 0.5
                else f"below {price.prices.min():.0f}"
            )
            rows.append((price.unit, "out of the range tried", price.listed, beyond, price.games))
    print_table(["Unit", "Listed price", "Points", "Breaks even at (95%)", "Games"], rows, labels=2)
    say(
        f"\nAgainst armies of {', '.join(dict.fromkeys(name for price in prices for name in price.against))}."
    )
