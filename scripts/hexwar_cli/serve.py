"""`hexwar serve`, `hexwar play` and `hexwar bot`: the protocol over HTTP, with the web page, and in lines."""

import os
import sys
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlencode

import typer

from hexwar_cli.options import note, say

if TYPE_CHECKING:
    from hexwar_agents.serving.offer import Offer

USUAL_PORT = 8000
BotsOption = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="[NAME=]SPEC", help="Offer this bot too, as the default. Repeatable."),
]
ScenariosOption = Annotated[
    list[str] | None,
    typer.Option("--scenario", metavar="NAME|FILE", help="Offer this scenario or family too. Repeatable."),
]
OnlyOption = Annotated[
    bool, typer.Option("--only", help="Offer just the bots, or the scenarios, that are named here.")
]
HostOption = Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs --token.")]
PortOption = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")]
TokenOption = Annotated[
    str | None,
    typer.Option(
        metavar="TEXT", envvar="HEXWAR_TOKEN", help="Clients must send it as `Authorization: Bearer`."
    ),
]
ThinkOption = Annotated[
    float,
    typer.Option(
        metavar="SECONDS", min=0.01, max=60, help="The longest that a search takes over a decision."
    ),
]


def serve(
    bot: BotsOption = None,
    scenario: ScenariosOption = None,
    only: OnlyOption = False,
    host: HostOption = "127.0.0.1",
    port: PortOption = USUAL_PORT,
    token: TokenOption = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL", help="Let pages from here in. Any but localhost needs --token. Repeatable."
        ),
    ] = None,
    think_limit: ThinkOption = 5.0,
    max_battles: Annotated[int, typer.Option(metavar="N", min=1, help="The most that are held.")] = 10_000,
    abandon_after: Annotated[
        float,
        typer.Option(
            metavar="MINUTES", min=1, help="A battle untouched for so long may be dropped for room."
        ),
    ] = 60,
) -> None:
    """Give bots' decisions and referee battles over HTTP."""
    from hexwar_agents.serving import running
    from hexwar_agents.serving.access import Access
    from hexwar_agents.serving.service import Service
    from hexwar_agents.serving.shelf import Shelf

    access = Access(host, token, allow_origin or ())
    with running.listen(access.host, port) as listener:
        shelf = Shelf(max_battles, 60 * abandon_after)
        service = Service(_offer(bot, scenario, think_limit, only), shelf)
        service.warm_up()
        server, address = running.server_for(service, access), running.address_of(listener)

        def announce() -> None:
            say(f"Serving on {address}")
            note(f"Its API is described at {address}/docs. Ctrl-C stops it.")

        running.run(server, listener, announce)


def play(
    scenario: ScenariosOption = None,
    bot: BotsOption = None,
    host: HostOption = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="Default: 8000, or any that is free.")
    ] = None,
    token: TokenOption = None,
    think_limit: ThinkOption = 5.0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play against a bot, watch two bots or view a replay, in your browser."""
    import threading
    import webbrowser

    from hexwar_agents.serving import running
    from hexwar_agents.serving.access import Access
    from hexwar_agents.serving.service import Service
    from hexwar_env.errors import InputError

    access = Access(host, token)
    try:
        listener = running.listen(access.host, USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        listener = running.listen(access.host, 0)
    with listener:
        service = Service(offer := _offer(bot, scenario, think_limit))
        service.warm_up()
        server = running.server_for(service, access)
        chosen = {"scenario": scenario and next(iter(offer.scenarios)), "bot": bot and next(iter(offer.bots))}
        wishes = urlencode({key: value for key, value in (chosen | {"token": token}).items() if value})
        address = f"{running.address_of(listener)}/{'#' if wishes else ''}{wishes}"

        def announce() -> None:
            say(f"Play at {address}")
            note("Ctrl-C stops it.")
            if browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        running.run(server, listener, announce)


def bot(
    spec: Annotated[
        str, typer.Argument(metavar="[SPEC]", help="The default bot, such as runs/a/bot.onnx.")
    ] = "veteran",
    bot: Annotated[
        list[str] | None, typer.Option("--bot", metavar="[NAME=]SPEC", help="Offer this bot too. Repeatable.")
    ] = None,
    scenario: ScenariosOption = None,
    only: OnlyOption = False,
    think_limit: ThinkOption = 60.0,
) -> None:
    """Answer lines of JSON on standard input with a bot's decisions on standard output."""
    from hexwar_agents.serving.lines import serve_lines
    from hexwar_agents.serving.service import Service

    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as replies:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a user's agent prints is no reply
        offer = _offer(list(dict.fromkeys([spec, *(bot or ())])), scenario, think_limit, only)
        offer.default = next(
            iter(offer.bots)
        )  # or another would stand in for it, in a game that it cannot play
        serve_lines(Service(offer), sys.stdin.buffer, replies)


def _offer(
    bots: list[str] | None, scenarios: list[str] | None, seconds: float, only: bool = False
) -> "Offer":
    from hexwar_agents.serving.offer import Offer

    offer = Offer(bots or (), scenarios or (), seconds)
    if not (only and bots):
        offer.add_shipped_bots()
    if not (only and scenarios):
        offer.add_shipped_scenarios()
    return offer
