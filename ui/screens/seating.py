"""Who plays, in which order, with how much help, and with which box."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from companion.core.box import Box
from companion.core.game import Header
from companion.core.journal import Journal
from companion.core.prompt import Options
from companion.core.ruleset import Ruleset
from companion.core.seats import Seat
from companion.store.boxes import Boxes
from companion.store.family import Family, Member, member_called, new_id, seated
from companion.store.faults import NotSaved
from companion.store.games import ListedGame
from companion.store.planned_game import PlannedGame
from companion.words import _, listed
from ui.screens.dialogs import Menu, closing_first
from ui.screens.house_rules import HouseRulesEditor
from ui.screens.keyboard import Keyboard
from ui.screens.levels import LevelChooser
from ui.screens.navigator import Navigator, Screen
from ui.screens.preparation import Preparation
from ui.screens.rules import Checklist
from ui.toolkit.buttons import BAR, bar, button, header
from ui.toolkit.lists import Tile
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import INK, MUTED, PANEL, RAISED, TEXT, paint

# From the seats and who is named on them: for each that a phone would have, the id of that phone's player.
SeatedPhones = Callable[[Sequence[Seat], Mapping[Seat, str]], Mapping[Seat, str]]


def new_box(boxes: Boxes, game: str) -> str:
    """Makes an empty box for the owner, and gives its name."""
    name = boxes.free_name(_("Our box"))
    with suppress(NotSaved):  # It waits in memory, and the screen says so.
        boxes.save(Box(name, game))
    return name


class SeatingScreen(Screen):
    """The seats of a new game. They start out as in the last one, so that the usual players need no touch."""

    def __init__(
        self,
        nav: Navigator,
        stored: Boxes,
        family: Family,
        recent: Sequence[ListedGame],
        ruleset: Ruleset,
        house_rules: type[HouseRulesEditor] | None,
        preparation: Preparation,
        phones: SeatedPhones,
        box: str | None = None,
        plan: PlannedGame | None = None,
    ) -> None:
        """With a `plan`, they start out as they were left."""
        super().__init__(nav)
        self._stored, self._family = stored, family
        self.ruleset, self._preparation, self._phones = ruleset, preparation, phones
        same = plan or next((game for game in recent if game.header.game == ruleset.id), None)
        last = same or next(iter(recent), None)
        self.players = list(last.header.players[: ruleset.players[-1]] if last else (Seat.YELLOW, Seat.GREEN))
        self.levels = dict(same.options.levels) if same else {}
        self.names: dict[Seat, str] = {}
        self._members: dict[Seat, str] = {}  # Who each named seat is among the remembered players.
        known = self._family.members()
        for seat, member in seated(last.header, last.options, known).items() if last else ():
            if plan and seat in plan.options.members:
                self.names[seat], self._members[seat] = plan.header.names[seat], member
            elif member in known:
                self._seat_member(seat, member)
        boxes = self._boxes()
        self.boxes = [name for name in (same.header.boxes if same else ()) if name in boxes]
        if all(boxes[name].demo for name in self.boxes) and not (self.boxes and next(iter(boxes.values())).demo):
            self.boxes = [next(iter(boxes))]
        if box is not None:
            self.boxes = [box]
        chosen = [boxes[name] for name in self.boxes if name in boxes]
        self._house_rules = house_rules(same.header if same else None, chosen) if house_rules else None
        self._seated = plan is not None and plan.seated
        self._keep_plan()

    def closed(self) -> None:
        self._keep_plan()

    def _keep_plan(self) -> None:
        if set(self.boxes) <= self._boxes().keys():
            self._preparation.keep(PlannedGame(self.trial(), self._options(), self._seated))

    def _options(self) -> Options:
        members = {seat: member for seat, member in self._members.items() if seat in self.players}
        return Options({seat: self._level(seat) for seat in self.players}, members=members)

    def _boxes_changed(self) -> None:
        if self._house_rules is not None:
            self._house_rules.boxes_changed()

    def _box_name(self, box: Box) -> str:
        return _("{name} (demo)", name=_(self.ruleset.demo_titles[box.name])) if box.demo else box.name

    def _boxes(self) -> dict[str, Box]:
        """The owner's own first, and of those first the ones that are known to be of this game."""
        boxes = [box for box in self._stored.all().values() if box.game in (self.ruleset.id, None)]
        return {box.name: box for box in sorted(boxes, key=lambda box: box.game is None)}

    def trial(self) -> Header:
        """The header as it would be now, whether or not a game could start with it."""
        boxes, names = self._boxes(), {seat: self.names[seat] for seat in self.players if seat in self.names}
        fields = {
            "players": tuple(self.players),
            "names": names,
            **(self._house_rules.fields if self._house_rules else {}),
        }
        return self.ruleset.new_header([boxes[name] for name in self.boxes], **fields)

    def _level(self, seat: Seat) -> str:
        level = self.levels.get(seat, "")
        return level if level in self.ruleset.levels else self.ruleset.default_level

    def draw(self, page: Page) -> None:
        boxes, allowed = self._boxes(), self.ruleset.players
        room, body = header(page, _("Who is playing?"), self.nav.back, f"game:{self.ruleset.id}")
        bottom, body = body.cut_bottom(BAR, 2)
        hint, body = body.cut_bottom(30)
        trial, phones = self.trial(), self._phones(self.players, self._members)
        for cell, seat in zip(body.grid(len(Seat)), Seat, strict=True):
            self._draw_seat(page, cell, seat, trial, seat in phones)
        if len(self.players) > 1:
            first = _("{name} starts", name=trial.name(self.players[0]))
            button(page, room.cut_right(250)[0], "starter", first, "again", self._next_starter)
        ready = len(self.players) in allowed
        text = _("Touch the seats in playing order: {least} to {most} players.", least=allowed[0], most=allowed[-1])
        page.text(hint, text, 16, MUTED)
        on = (_("Next"), "next", self.go_on if ready else None)
        middle = bar(page, bottom, yes=on, no=(_("Back"), "back", self.nav.back))
        if rules := self._house_rules:
            cell, middle = middle.cut_right(170)
            button(
                page,
                cell,
                "house-rules",
                _("House rules"),
                "rules",
                lambda: self.nav.open(rules.screen(self.nav, self.trial)),
            )
        names = [self._box_name(boxes[name]) for name in self.boxes]
        label = listed(names) if len(names) < 3 else _("{count} sets", count=len(names))
        button(page, middle.centred(min(middle.w, 360), middle.h), "box", label, "box", self._choose_boxes)

    def _draw_seat(self, page: Page, rect: Rect, seat: Seat, trial: Header, has_phone: bool) -> None:
        name, colour = trial.name(seat), trial.colour(seat)
        plays = seat in self.players
        top, below = rect.cut_top(rect.h - 150)
        page.panel(top.inset(3), RAISED if plays else PANEL)
        page.target(top, f"seat:{seat}", partial(self._toggle, seat))
        picture = self.ruleset.views.badge(trial, seat)
        page.image(top.centred(84), picture, faded=not plays)
        corner = top.inset(10).cut_top(30)[0].cut_left(30)[0]
        if not plays:
            page.image(corner.inset(4), "plus")
            return
        page.rim(top.inset(3), paint(colour))
        page.panel(corner, TEXT, 15)
        page.text(corner, str(self.players.index(seat) + 1), 19, INK, bold=True)
        if has_phone:
            page.image(top.inset(10).cut_top(30)[0].cut_right(30)[0], "phone")
        first, second = below.cut_top(66)
        button(page, first, f"name:{seat}", name, None, partial(self._choose_name, seat), size=20)
        word, icon = self.ruleset.levels[self._level(seat)]
        button(page, second, f"level:{seat}", _(word), icon, partial(self._choose_level, seat, name), size=15)

    def _toggle(self, seat: Seat) -> None:
        self._seated = False
        if seat in self.players:
            self.players.remove(seat)
        elif len(self.players) < self.ruleset.players[-1]:
            self.players.append(seat)

    def _next_starter(self) -> None:
        self.players.append(self.players.pop(0))

    def _choose_level(self, seat: Seat, name: str) -> None:
        self.nav.open(
            LevelChooser(self.nav, self.ruleset, name, self._level(seat), partial(self.levels.__setitem__, seat))
        )

    def _name(self, seat: Seat, name: str) -> None:
        """A name that another seat has is somebody else's too. A new name for an unnamed player keeps their id."""
        others = {member for other, member in self._members.items() if other != seat and other in self.players}
        known, there = self._family.members(), self._phones(self.players, self._members).get(seat)
        member = member_called(known, name, others) or (there if there not in known else None) or new_id()
        self._seat_member(seat, member if name else "", name)

    def _seat_member(self, seat: Seat, member: str, name: str = "") -> None:
        """They leave any seat that they had. With no member, the seat has no name."""
        if self._members.get(seat, member) != member:
            self.levels.pop(seat, None)
        for other in [other for other, there in self._members.items() if other == seat or there == member]:
            del self.names[other], self._members[other]
        known = self._family.members().get(member, Member())
        if member:
            self.names[seat], self._members[seat] = name or known.name or member, member
        if self.ruleset.id in known.levels:
            self.levels[seat] = known.levels[self.ruleset.id]

    def _choose_name(self, seat: Seat) -> None:
        nav, known = self.nav, self._family.names()
        keyboard = partial(nav.open, Keyboard(nav, _("What is your name?"), partial(self._name, seat)))
        if not known:
            keyboard()
            return

        def tile(key: str, label: str, picture: str, member: str) -> Tile:
            return Tile(key, label, picture, partial(closing_first, nav, partial(self._seat_member, seat, member)))

        tiles = [Tile("new-name", _("New player"), "keyboard", partial(closing_first, nav, keyboard))]
        tiles += [
            tile(f"member:{known[key]}", known[key], "family", key) for key in sorted(known, key=known.__getitem__)
        ]
        tiles.append(tile("no-name", _("No name"), "close", ""))
        nav.open(Menu(nav, lambda: _("Who sits here?"), lambda: tiles))

    def _choose_boxes(self) -> None:
        several = self.ruleset.boxes[-1] > 1

        def tiles() -> list[Tile]:
            known = [
                Tile(f"box:{name}", self._box_name(box), "box", partial(self._pick_box, name), name in self.boxes)
                for name, box in self._boxes().items()
            ]
            return [*known, Tile("new-box", _("A new box of our own"), "plus", self._new_box)]

        self.nav.open(Menu(self.nav, lambda: _("Which sets?") if several else _("Which box?"), tiles, done=several))

    def _pick_box(self, name: str) -> None:
        self._boxes_changed()
        if self.ruleset.boxes[-1] == 1:
            self.boxes = [name]
            self.nav.back()
        elif name not in self.boxes:
            self.boxes = [*self.boxes, name][-self.ruleset.boxes[-1] :]
        elif len(self.boxes) > 1:
            self.boxes.remove(name)

    def _new_box(self) -> None:
        name = new_box(self._stored, self.ruleset.id)
        boxes = self._boxes()
        own = [one for one in self.boxes if not boxes[one].demo]
        self.boxes = [*own, name][-self.ruleset.boxes[-1] :]
        self._boxes_changed()
        self.nav.back()

    def go_on(self) -> None:
        """To whatever the game still needs, and then to its checklist."""
        for seat, member in self._options().members.items():
            self._family.remember_level(member, self.ruleset.id, self._level(seat), self.names[seat])
        self._seated = True
        self._keep_plan()
        self._preparation.run(self.trial(), self._renamed, self._open_checklist)

    def _renamed(self, old: str, new: str) -> None:
        self.boxes = [new if name == old else name for name in self.boxes]
        self._keep_plan()

    def _open_checklist(self) -> None:
        self.nav.open(Checklist(self.nav, Journal(self.ruleset, self.trial(), self._options())))
