"""The page's tests run in Chromium, or with HEXWAR_BROWSER=firefox in Firefox.

Debian's Firefox works with playwright 1.61, which can neither tap nor see downloads there. A test is skipped
from such a step on.

Every test also checks for console errors and for requests to other origins.
"""

import os
from contextlib import ExitStack

import pytest

from hexwar_env import load_scenario
from tests.hexwar_agents.serving.hosting import hosted
from tests.hexwar_agents.serving.page.browsing import LAPTOP, PATIENCE, Player, launched, need_chromium


@pytest.fixture(scope="module")
def browser():
    with launched(os.environ.get("HEXWAR_BROWSER", "chromium")) as browser:
        yield browser


@pytest.fixture(scope="module")
def server():
    """Fewer rounds than shipped, as every click costs a fraction of a second."""
    rounds = {"duel": 3, "patrol": 2, "fleet": 2, "legion": 2}
    scenarios = [load_scenario(name, [f"rounds={count}"]) for name, count in rounds.items()]
    with hosted(["tactician", "easy", "rusher"], scenarios) as client:
        yield client


@pytest.fixture
def host():
    """Starts a server of the test's own."""
    with ExitStack() as servers:
        yield lambda *offer, **access: servers.enter_context(hosted(*offer, **access))


@pytest.fixture
def sit_down(browser, server, host):
    """It asks for `host` so that pages close first: a server that stops would refuse their last requests."""
    contexts, complaints = [], []

    def sit_down(server=server, size=LAPTOP, touch=False, pace="0"):
        if touch:
            need_chromium(browser)
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(context := browser.new_context(viewport=viewport, has_touch=touch))
        context.add_init_script(f"if (location.host) localStorage['hexwar.pace'] ??= '\"{pace}\"'")
        context.set_default_timeout(PATIENCE)
        return Player(context, server, complaints)

    yield sit_down
    for context in contexts:
        context.close()
    server.close()  # it connects again when needed; a slow test could outlast a connection left open
    assert complaints == []


@pytest.fixture
def player(sit_down):
    return sit_down()
