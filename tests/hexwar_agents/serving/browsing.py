"""A player at the page, who only ever clicks."""

import random
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.tools import need

LAPTOP, TABLET, UPRIGHT = (1366, 720), (1024, 768), (820, 1180)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
PATIENCE = 120_000  # milliseconds, for a loaded machine

expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium():
    path = need("chromium", "chromium-browser", "google-chrome")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=QUIET) as browser,
    ):
        yield browser


class Player:
    """`complaints` collects console errors, exceptions, dialogs and requests to any other origin."""

    def __init__(self, browser, address, size=LAPTOP, touch=False, pace="0"):
        self.address, self.rng, self.complaints = address, random.Random(1), []
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(viewport=viewport, has_touch=touch, reduced_motion="reduce")
        self.context.add_init_script(f"localStorage['hexwar.pace'] ??= '\"{pace}\"'")
        self.context.set_default_timeout(PATIENCE)
        self.page = page = self.context.new_page()
        page.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(error.stack))
        page.on("dialog", lambda dialog: (self.complaints.append(dialog.message), dialog.dismiss()))
        own = f"{address}/", f"blob:{address}/", "data:"
        page.on("request", lambda request: request.url.startswith(own) or self.complaints.append(request.url))

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).first.click()

    def visit(self, seed=1):
        self.page.goto(f"{self.address}/#seed={seed}")

    def start(self, *labels):
        for label in labels:
            self.page.locator("#setup label").filter(
                has=self.page.get_by_text(label, exact=True)
            ).last.click()
        self.page.locator("#setup .primary").click()
        expect(self.page.locator("#setup")).to_be_hidden()

    def open_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file…")
        chooser.value.set_files(path)

    def download(self, item, path):
        self.press("Save")
        with self.page.expect_download() as download:
            self.page.locator(item).click()
        download.value.save_as(path)
        return path

    def asked(self):
        """The heading of the orders, once the page is waiting for the player."""
        return self.page.locator("#orders:not([aria-busy]) h2").inner_text()

    def log(self):
        return self.page.locator("#log").text_content()

    def take_turn(self):
        """Makes for the middle and shoots what it can. Returns what was asked; None at the end."""
        page, asked = self.page, self.asked().split()[0]
        if asked == "Allocate":
            if page.locator("#orders .summary .warning").count():
                self.press("Suggest")
                self.asked()
                page.locator("#orders .picker button:enabled").last.click()
            page.locator("#orders .primary").click()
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


NEAREST_THE_MIDDLE = """() => {
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = middle(document.querySelector("#map .board"));
  const away = (point) => Math.hypot(point[0] - x, point[1] - y);
  return [...document.querySelectorAll(".choice .spot")].map(middle).sort((a, b) => away(a) - away(b))[0];
}"""
