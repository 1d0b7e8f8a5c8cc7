"""Chromium, with a profile of its own for each phone, beside a visit to the kiosk."""

import os
import shutil
from pathlib import Path

from selenium import webdriver

from tests.support.phones import say_yes, until
from ui.phones.link import Door

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage"
    " --force-prefers-reduced-motion"
)
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PHONE, TV = (360, 640), (1280, 720)
SHOTS = os.environ.get("PHONE_SCREENSHOTS")  # A folder.

_AIM = """
    const button = document.querySelector(arguments[0]);
    const isBehind = document.body.classList.contains("offline") || (page.prompt && page.prompt !== arguments[1]);
    if (!button || isBehind) return null;
    window.tappedPage = JSON.stringify(page);
    button.scrollIntoView({block: "nearest"});
    const box = button.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    return button.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
"""
_FAULTS = """
    const faults = [], shown = (all) => [...document.querySelectorAll(all)].filter((one) => one.offsetWidth > 1);
    for (const one of shown("button, a, label.button, [data-hold]")) {
        if (Math.min(one.offsetWidth, one.offsetHeight) < 44) faults.push(`small: ${one.outerHTML}`);
    }
    for (const one of shown("header, main, footer, button, .row, .panel")) {
        if (one.scrollWidth > one.clientWidth + 4 && !one.matches(".won")) faults.push(`too wide: ${one.outerHTML}`);
    }
    for (const one of shown(".tv main, .tv .row")) {
        if (one.scrollHeight > one.clientHeight + 4) faults.push(`too tall: ${one.outerHTML}`);
    }
    for (const one of document.images) if (!one.naturalWidth) faults.push(`no picture: ${one.outerHTML}`);
    return faults.map((fault) => fault.slice(0, 200));
"""


def start_chromium():
    programs = [shutil.which(name) for name in ("chromium", "chromedriver")]
    assert all(programs), "The browser tests need chromium and chromedriver. Run scripts/setup dev."
    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    for flag in (*FLAGS.split(), ONLY_LOOPBACK, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.enable_bidi = True  # For the profiles.
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(programs[1]))


class BrowserPhone:
    def __init__(self, driver, visit, door="seat", size=PHONE):
        self._driver, self.visit, self._size = driver, visit, size
        self._profile = driver.browser.create_user_context()
        self._tab = driver.browsing_context.create(type="window", user_context=self._profile)
        driver.current_tab = None
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 2 if SHOTS else 1, "mobile": size == PHONE}
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)
        self.driver.get(visit.kiosk.phones.url(Door(door)))
        until(visit, lambda: self.run("return page"))

    @property
    def driver(self):
        if self._driver.current_tab != self._tab:
            self._driver.switch_to.window(self._tab)
            self._driver.current_tab = self._tab
        return self._driver

    def close(self):
        self._driver.switch_to.window(self._driver.window_handles[0])
        self._driver.current_tab = None
        self._driver.browser.remove_user_context(self._profile)

    def downloads_to(self, folder):
        self._driver.browser.set_download_behavior(True, folder, [self._profile])
        return self

    def devtools(self, command, **arguments):
        return self.driver.execute_cdp_cmd(command, arguments)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    @property
    def words(self):
        """Those that can be seen."""
        return " ".join(self.run("return document.body.innerText").split())

    def sees(self, text):
        until(self.visit, lambda: text in self.words, lambda: f"{text!r} in {self.words!r}")
        return self

    def has(self, selector):
        return self.run("return !!document.querySelector(arguments[0])", selector)

    def _aim(self, selector):
        def point():
            return self.run(_AIM, selector, self.visit.host and self.visit.host.prompt_id)

        self.visit.wait()
        x, y = until(self.visit, point, lambda: f"{selector} in {self.words!r}")
        return {"x": x, "y": y, "button": "left", "clickCount": 1}

    def press(self, selector):
        self.point = self._aim(selector)
        self.devtools("Input.dispatchMouseEvent", type="mousePressed", **self.point)
        return self

    def lift(self):
        self.devtools("Input.dispatchMouseEvent", type="mouseReleased", **self.point)
        return self

    def tap(self, *keys):
        """Each is a tap that changes the page."""
        for key in keys:
            self.press(f'[data-tap="{key}"]').lift()
            until(self.visit, lambda: self.run("return window.tappedPage !== JSON.stringify(page)"), f"what {key} does")
        return self

    def join(self, seat=None):
        self.tap(f"seat:{seat}" if seat else "knock")
        say_yes(self.visit)
        until(self.visit, lambda: not self.has(".knocking"))
        return self

    def check(self, name):
        """The page fits, and each target is large and has a name for a screen reader. Keeps a screenshot if asked."""
        ready = (
            "return [...document.images].every((one) => one.complete) && (!page.prompt || page.prompt === arguments[0])"
        )
        until(self.visit, lambda: self.run(ready, self.visit.host and self.visit.host.prompt_id))
        faults = self.run(_FAULTS)
        if SHOTS:
            Path(SHOTS).mkdir(parents=True, exist_ok=True)
            self.driver.save_screenshot(Path(SHOTS) / f"{name}.png")
        assert faults == [], name
        assert [role for role, spoken in self.spoken() if role in ("button", "link", "image") and not spoken] == [], (
            name
        )
        return self

    def spoken(self):
        """The roles and names that a screen reader is given."""
        tree = self.devtools("Accessibility.getFullAXTree")["nodes"]
        return [(node["role"]["value"], node.get("name", {}).get("value")) for node in tree if not node["ignored"]]
