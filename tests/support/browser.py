"""A real browser for each phone, beside a visit to the kiosk: a profile of Chromium, or a WebKit of its own."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.support.phones import say_yes, until
from ui.phones.link import Role

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage"
    " --force-prefers-reduced-motion"
)
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PHONE, ON_ITS_SIDE, TABLET, TV = (360, 640), (640, 320), (1024, 768), (1280, 720)
SHOTS = os.environ.get("PHONE_SCREENSHOTS")  # A folder.

_AIM = """
    const button = document.querySelector(arguments[0]);
    const isBehind = document.body.classList.contains("offline") || (page.prompt && page.prompt !== arguments[1]);
    if (!button || isBehind) return null;
    for (const moving of document.getAnimations()) moving.finish();  // A player waits for things to lie still.
    window.tappedPage = JSON.stringify(page);
    button.scrollIntoView({block: "nearest"});
    const box = button.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    return button.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
"""
_FAULTS = """
    for (const moving of document.getAnimations()) moving.finish();
    const faults = [], shown = (all) => [...document.querySelectorAll(all)].filter((one) => one.offsetWidth > 1);
    for (const one of shown("button, a, label.button, [data-hold]")) {
        if (Math.min(one.offsetWidth, one.offsetHeight) < 44) faults.push(`small: ${one.outerHTML}`);
    }
    for (const one of shown("header, main, footer, button, .row, .panel")) {
        if (one.scrollWidth > one.clientWidth + 4 && !one.matches(".won")) faults.push(`too wide: ${one.outerHTML}`);
    }
    for (const one of shown(".tv main, .tv .row, .tv .pile, .page")) {
        if (one.scrollHeight > one.clientHeight + 4) faults.push(`too tall: ${one.outerHTML}`);
    }
    for (const one of document.images) if (!one.naturalWidth) faults.push(`no picture: ${one.outerHTML}`);
    for (const one of shown(".tv, .tv *")) {  // Chromium 76 has neither.
        const style = getComputedStyle(one), hasGap = style.display.includes("flex") && style.gap !== "normal";
        if (hasGap || !style.aspectRatio.startsWith("auto")) faults.push(`too new for a TV: ${one.outerHTML}`);
    }
    const texts = document.createTreeWalker(document.getElementById("root"), NodeFilter.SHOW_TEXT), range = new Range();
    for (let text; (text = texts.nextNode()); ) {
        for (const word of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].filter((box) => box.width).map((box) => box.top));
            if (lines.size > 1) faults.push(`broken word: ${word[0]}`);
        }
    }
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
    """Each engine gives it a `driver`, a mouse and `close`."""

    def open(self, visit, role):
        self.visit = visit
        self.driver.get(visit.kiosk.phones.url(Role(role)))
        until(visit, lambda: self.run("return page"))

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
        return round(x), round(y)

    def press(self, selector):
        self.point = self._aim(selector)
        self.mouse(down=True)
        return self

    def lift(self):
        self.mouse(down=False)
        return self

    def tap(self, *keys):
        """Each is a tap that changes the page."""
        for key in keys:
            self.press(f'[data-tap="{key}"]').lift()
            until(self.visit, lambda: self.run("return window.tappedPage !== JSON.stringify(page)"), f"what {key} does")
        return self

    def join(self, seat=None):
        self.tap(f"seat:{seat}" if seat else "join")
        say_yes(self.visit)
        until(self.visit, lambda: not self.has(".joining"))
        return self

    def check(self, name):
        """The page fits, and each target is large. Keeps a screenshot if asked."""
        loaded = "[...document.images].every((one) => one.complete)"
        ready = f"return {loaded} && (!page?.prompt || page.prompt === arguments[0])"
        until(self.visit, lambda: self.run(ready, self.visit.host and self.visit.host.prompt_id))
        faults = self.run(_FAULTS)
        if SHOTS:
            Path(SHOTS).mkdir(parents=True, exist_ok=True)
            self.driver.save_screenshot(Path(SHOTS) / f"{name}.png")
        assert not faults, f"{name}: {faults}"
        return self


class ChromiumPhone(BrowserPhone):
    def __init__(self, driver, visit, role="seat", size=PHONE):
        self._driver = driver
        self._profile = driver.browser.create_user_context()
        self._tab = driver.browsing_context.create(type="window", user_context=self._profile)
        driver.current_tab = None
        self.resize(size).open(visit, role)

    def resize(self, size):
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size != TV}
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)
        return self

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

    def mouse(self, down):
        kind, (x, y) = "mousePressed" if down else "mouseReleased", self.point
        self.devtools("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def check(self, name):
        """Also that each target has a name for a screen reader."""
        super().check(name)
        nameless = [role for role, spoken in self.spoken() if role in ("button", "link", "image") and not spoken]
        assert nameless == [], name
        return self

    def spoken(self):
        """The roles and names that a screen reader is given."""
        tree = self.devtools("Accessibility.getFullAXTree")["nodes"]
        return [(node["role"]["value"], node.get("name", {}).get("value")) for node in tree if not node["ignored"]]


class WebKitPhone(BrowserPhone):
    """Safari's engine, as WebKitGTK. It needs a display."""

    def __init__(self, visit, role="seat", size=PHONE):
        program = shutil.which("WebKitWebDriver")
        assert program, "Run scripts/check-browsers, which installs WebKit."
        self.driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program))
        self.driver.set_window_size(*size)
        width, height = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(size[0] + width, size[1] + height)
        self.open(visit, role)

    def close(self):
        self.driver.quit()

    def mouse(self, down):
        actions = ActionBuilder(self.driver, duration=0)
        pointer = actions.pointer_action
        pointer.move_to_location(*self.point).pointer_down() if down else pointer.pointer_up()
        actions.perform()
