"""A player at the page."""

import random
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.tools import need

LAPTOP, TABLET, UPRIGHT = (1366, 720), (1024, 768), (820, 1180)
PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE_ON_ITS_SIDE = (390, 720), (844, 390), (667, 331)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
PATIENCE = 120_000  # milliseconds, for a loaded machine
REFUSED = re.compile(
    r"status of (404|409|422)|ERR_FAILED"
)  # the browser logs these, however the page takes them

expect.set_options(timeout=PATIENCE)


@contextmanager
def launched(name):
    with sync_playwright() as playwright:
        if name == "firefox":  # Debian's own, which playwright drives over WebDriver BiDi
            path, calm = need("firefox-esr", "firefox"), {"ui.prefersReducedMotion": 1}
            browser = playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=calm
            )
        else:
            path = need("chromium", "chromium-browser", "google-chrome")
            browser = playwright.chromium.launch(
                executable_path=path, args=[*QUIET, "--force-prefers-reduced-motion"]
            )
        with browser:
            yield browser


def need_chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("playwright cannot do this in Firefox")


class Player:
    """`complaints` collects console errors, exceptions, dialogs and requests to any other origin."""

    def __init__(self, context, server, complaints):
        self.context, self.server, self.complaints, self.rng = context, server, complaints, random.Random(1)
        self.page = page = context.new_page()
        page.on("console", lambda message: self._note(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        own = f"{server.address}/", f"blob:{server.address}/", "data:"
        page.on("request", lambda request: request.url.startswith(own) or complaints.append(request.url))

    def _note(self, error):
        if not REFUSED.search(error):
            self.complaints.append(error)

    def in_another_tab(self):
        return Player(self.context, self.server, self.complaints)

    def click(self, locator):
        """The mouse comes from elsewhere, so this is never the second half of a double click."""
        self.page.mouse.move(0, 0)
        locator.click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        self.click(self.button(name))

    def visit(self, seed=1):
        self.page.goto(f"{self.server.address}/#seed={seed}")
        return self

    def take_up(self, players=(None, None), **request):
        """Sits down at a battle that is made on the server."""
        state = self.server.post("/battles", players=players, **{"seed": 1, "replies": 0} | request)
        self.page.goto(f"{self.server.address}/#battle={state['battle']}")
        self.asked()
        return self

    def choose(self, *labels):
        for label in labels:
            self.click(
                self.page.locator("#setup label").filter(has=self.page.get_by_text(label, exact=True)).last
            )

    def start(self, *labels):
        self.choose(*labels)
        self.press("Start")
        expect(self.page.locator("#setup")).to_be_hidden()

    def open_files(self, *paths):
        self.page.locator("#setup:not([inert]) input[type=file]").set_input_files(paths)

    def download(self, item, path):
        need_chromium(self.context.browser)
        self.press("Save")
        with self.page.expect_download() as download:
            self.page.locator(item).click()
        download.value.save_as(path)
        return path

    def reload(self):
        self.page.reload()
        return self.asked()

    def asked(self):
        """The heading of the orders, once the page is waiting for the player."""
        return self.page.locator("#orders:not([aria-busy]) h2").inner_text()

    def text(self, selector):
        return self.page.locator(selector).first.text_content()

    def log(self):
        return self.text("#log")

    def state(self):
        """Of the battle in the address, as the server has it."""
        return self.server.get(f"/battles/{self.page.url.partition('#battle=')[2]}")

    def lose_battle(self):
        """As a server that is restarted does."""
        self.server.call("DELETE", f"/battles/{self.state()['battle']}")

    def give(self, ability, count):
        """Charges in the allocation panel. Returns once the server has said what is left."""
        with self.page.expect_response("**/draft"):
            self.page.get_by_role("radiogroup", name=f"{ability} charges").get_by_label(str(count)).check()

    def roll(self, total):
        assert self.asked().startswith("Roll")
        self.page.get_by_label("Total rolled").fill(str(total))
        self.press("Enter")
        return self.asked()

    def take_turn(self):
        """Makes for the middle and shoots what it can. Returns what was asked; None at the end."""
        page, asked = self.page, self.asked().split()[0]
        page.mouse.move(0, 0)
        if asked == "Allocate":
            if page.locator("#orders .summary .warning").count():
                self.press("Suggest")
                self.asked()
                page.locator("#orders .picker input:enabled").last.click()
            self.press("Confirm")
        elif asked == "Activate":
            page.locator(".choice.pick").last.click()
            page.locator("#orders .option").nth(int(self.rng.random() < 0.3)).click()
        elif asked == "Roll":
            self.press("Roll for me")
        elif asked in ("Move", "Turn", "Shoot", "Fight"):
            page.mouse.click(*page.evaluate(NEAREST_THE_MIDDLE))
        else:
            return None
        return asked

    def play_until(self, asked):
        while not self.asked().startswith(asked):
            assert self.take_turn(), f"the battle ended before {asked}"

    def set_clock(self, milliseconds):
        """The time of every event from now on, so that no test depends on how fast the machine is."""
        self.page.evaluate(SET_CLOCK, milliseconds)

    def can_see(self, locator):
        """Whether all of it is on the screen, with nothing over its middle."""
        return locator.evaluate(IS_IN_VIEW)


NEAREST_THE_MIDDLE = """() => {
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = middle(document.querySelector("#map .board"));
  const away = (point) => Math.hypot(point[0] - x, point[1] - y);
  return [...document.querySelectorAll(".choice .spot")].map(middle).sort((a, b) => away(a) - away(b))[0];
}"""

SET_CLOCK = """(value) => {
  Object.defineProperty(Event.prototype, "timeStamp", { value, configurable: true });
}"""

IS_IN_VIEW = """(element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && element.contains(over);
}"""
