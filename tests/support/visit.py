"""A visit to the kiosk: fingers on the page and presses on mock pins, with a clock that the test moves."""

from gpiozero.pins.mock import MockFactory

from companion.games.catalog import GAMES
from companion.host.worker import finish_refereeing
from ui.app.kiosk import Kiosk
from ui.app.launch import open_window
from ui.screens.game_menu import GameMenu
from ui.screens.rules import Checklist
from ui.screens.welcome import Welcome


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Loudspeaker:
    def __init__(self):
        self.said, self.chimes = [], []

    def say(self, text, language):
        self.said.append(text)

    def chime(self, name):
        self.chimes.append(name)

    def close(self):
        pass


class Visit:
    def __init__(self, data, camera="none", first_evening=False, **more):
        """Unless it is the `first_evening`, the visitors have left the welcome, and chosen the demos."""
        self.data, self.clock, self.pins, self.speaker = data, Clock(), MockFactory(), Loudspeaker()
        more = {"pin_factory": self.pins, **more}
        self.kiosk = Kiosk(data, camera, clock=self.clock, speaker=self.speaker, **more)
        self.window = open_window(self.kiosk)
        self.window.stack.strict = True
        self.inputs = 0
        self.watching = False  # Whether it looks at scenes. Otherwise it sees the table as it is after them.
        if not first_evening:
            self.window.stack.new_game.demos.update(GAMES)
            if isinstance(self.window.screen, Welcome):
                self.window.stack.go_home()

    @property
    def host(self):
        return self.kiosk.host

    @property
    def game(self):
        return self.host.game

    @property
    def page(self):
        while "scene" in self.window.page.targets and not self.watching:
            self.window.screen.show.skip()
        return self.window.page

    @property
    def words(self):
        return " | ".join(item.text for item in self.page.items if hasattr(item, "text"))

    def wait(self, seconds=0.6):
        self.clock.now += seconds
        self._tick()

    def _tick(self):
        """A player waits for a slow prompt."""
        self.window.tick()
        if self.host and not self.host.moves:
            finish_refereeing()
            self.window.tick()

    def catch_up(self):
        """Until the kiosk has entered all that it has seen."""
        while self.host._scheduler._behind:
            finish_refereeing()
            self.kiosk.mailbox.run()

    def spot(self, key):
        assert key in self.page.targets, f"no {key} among {list(self.page.targets)}: {self.words}"
        point = self.page.targets[key].rect.centre
        assert self.page.target_at(point).key == key, f"{key} is covered"
        return point

    def touch(self, *keys):
        for key in self.ways_to(keys):
            self.wait()
            self.touch_now(key)
        return self

    def ways_to(self, keys):
        """An entry of the game's menu is reached through its group."""
        for key in keys:
            if isinstance(menu := self.window.screen, GameMenu):
                yield from (group for group, (*_, tiles) in menu.groups.items() if key in [one.key for one in tiles])
            yield key

    def touch_now(self, key):
        point = self.spot(key)
        self.window.finger_down(point)
        self.window.finger_up(point)
        self._tick()
        self.inputs += 1

    def press(self, *names):
        for name in names:
            self.wait()
            self.press_now(name)
        return self

    def pin(self, name):
        return self.pins.pin(self.kiosk.preferences.settings.buttons[name])

    def press_now(self, name):
        self.pin(name).drive_low()
        self.wait(0.02)
        self.pin(name).drive_high()
        self.inputs += 1

    def by_buttons(self, key):
        """Next until the mark stands on it, and then Yes."""
        if key not in self.kiosk.preferences.settings.buttons:
            rect = self.page.targets[key].rect
            for _press in self.press("next").page.targets:
                if self.marked == rect:
                    return self.press("yes")
                self.press("next")
            raise AssertionError(f"Next never comes to {key}")
        return self.press(key)

    @property
    def marked(self):
        """Where the Next button's mark is drawn."""
        return next((item.rect for item in self.page.items if getattr(item, "rim", 0) == 8), None)

    def type(self, text):
        """On the screen's keyboard, which begins with a capital."""
        return self.touch(*(f"key:{'space' if letter == ' ' else letter.lower()}" for letter in text))

    def peek(self, seat):
        """Begins a peek, and waits until the tray shows."""
        self.touch(f"peek:{seat}").wait(1.6)
        return self

    def note(self, seat, *cells):
        return self.peek(seat).touch(*cells, "done")

    def hold(self, key):
        """Gives what the screen says under the finger."""
        self.window.finger_down(point := self.spot(key))
        self.wait(0.1)
        words = self.words
        self.window.finger_up(point)
        return words

    def start(self, game, *more_seats, before=()):
        """A new game for yellow, green and `more_seats`. What a new box asks on the way gets the shortest answer."""
        self.touch(f"game:{game}", *(f"seat:{seat}" for seat in more_seats), *before).press("yes")
        while not isinstance(self.window.screen, Checklist):
            self.touch(next(key for key in ("later", "numbers", "toy:duck", "yes") if key in self.page.targets))
        return self.press("yes")

    def close(self):
        self.kiosk.close()
        self.pins.close()

    def do(self, key):
        """With a real button where there is one."""
        return self.press(key) if key in self.kiosk.preferences.settings.buttons else self.touch(key)
