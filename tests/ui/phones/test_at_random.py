"""All seats tap at random, through changes of game and seat, reloads and restarts.

Who made each act and who began each entry is kept here, apart from the host's own account.
"""

from collections import Counter
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from companion.core.journal import Journal
from companion.core.seats import Seat
from companion.games.catalog import GAMES
from companion.games.magicians.rules.events import Answer, Guess, Heard, HouseRules, Take, Unsure, speaker
from companion.games.something_wild.rules.events import End, Reveal
from companion.host.commands import Choose, Note, Undo
from companion.store import family
from tests.support import random_play
from tests.support.phones import nodes
from ui.phones.link import Role

SEATS = tuple(Seat)[:3]
NAMES = ("Ada", "Bo")
STEPS = 300


class Evening:
    def __init__(self, new_table, new_phone, seed):
        self.random, self.new_table, self.visit = Random(seed), new_table, new_table()
        for name in NAMES:
            self.visit.kiosk.store.family.remember_level(family.new_id(), "magicians", "markers", name)
        self.phones = [new_phone(self.visit) for _seat in SEATS]
        self.let_in_as = {phone: set() for phone in self.phones}  # Names, and numbers for the unnamed.
        self.last = {}  # By phone: the seat that it last had, and who sat there.
        self.players, self.authors, self.begun_by = {}, {}, {}  # By game.
        self.numbers, self.done, self.kinds = count(), Counter(), count(seed)
        self.new_game()

    @property
    def host(self):
        return self.visit.host

    def shown_seat(self, phone):
        rows = (node[1] for node in nodes(phone.page["root"]) if node[0] == "section")
        return next((Seat(row["data-id"]) for row in rows if "mine" in row["class"].split()), None)

    def seat_of(self, phone):
        return self.visit.kiosk.phones.admission.seat_of(phone.key)

    def new_game(self):
        kind, random = next(self.kinds) % 3, self.random
        ruleset = GAMES["something-wild" if kind == 2 else "magicians"]
        names = dict(zip(random.sample(SEATS, random.choice((0, 0, 1, 2))), random.sample(NAMES, 2), strict=False))
        header = ruleset.new_header(ruleset.demo_boxes[:1], players=tuple(random.sample(SEATS, 3)), names=names)
        header = replace(header, rules=HouseRules(turns=False)) if kind == 1 else header
        self.visit.window.stack.play(journal := Journal(ruleset, header))
        self.players[journal.id] = players = {seat: names.get(seat) or next(self.numbers) for seat in SEATS}
        self.authors[journal.id] = []
        for phone in self.phones:
            seat = self.seat_of(phone)
            if seat is None or self.is_let_in(phone, players[seat]):
                continue
            held, player = self.last[phone]  # Only an unnamed player's phone goes with its seat.
            assert held == seat and player not in NAMES
            if seat in names:  # That opens no earlier game of theirs.
                self.let_in_as[phone].add((names[seat], journal.id))
            else:
                players[seat] = player

    def is_let_in(self, phone, player):
        """As that player, or with their seat in this game or an earlier one."""
        games = list(self.players)
        since = games[: games.index(self.host.journal.id) + 1]
        return bool(self.let_in_as[phone] & {player, *((player, game) for game in since)})

    def note(self):
        seat = self.random.choice(SEATS)
        self.host.submit(Note(f"cell:{seat}:m{self.random.randint(1, 8)}", seat=seat, prompt=self.host.prompt_id))

    def resume(self):
        self.visit.window.stack.go_home()
        self.visit.window.stack.resume(self.random.choice(list(self.players)))

    def restart(self):
        self.visit = self.new_table()
        for phone in self.phones:
            phone.connect(self.visit)

    def reload(self):
        self.random.choice(self.phones).connect()

    def change_seat(self):
        phone, admission = self.random.choice(self.phones), self.visit.kiosk.phones.admission
        admission.revoke(phone.key)
        self.let_in_as[phone].clear()
        self.join(phone, self.random.choice(SEATS))

    def join(self, phone, seat):
        admission = self.visit.kiosk.phones.admission
        admission.ask_to_join(phone.connect().key, Role.SEAT, seat)
        admission.let_in(admission.join_requests[phone.key])
        self.let_in_as[phone].add(self.players[self.host.journal.id][seat])

    def kiosk(self):
        before = self.state()
        random_play.answer(self.host, self.random)
        self.account("table", *before[:2])

    def state(self):
        journal = self.host.journal
        return journal.cursor, journal.draft, list(journal.events), dict(journal.notes), self.host.prompt

    def account(self, author, cursor, draft):
        journal = self.host.journal
        authors = self.authors[journal.id]
        if journal.cursor > cursor:
            authors[cursor:] = [(author, self.begun_by.get(journal.id))]
        elif journal.cursor < cursor:
            self.begun_by[journal.id] = authors[journal.cursor][1]
            return
        if draft is None or journal.draft is None or type(draft).__name__ in ("Declined", "Offering", "Explaining"):
            self.begun_by[journal.id] = author if journal.draft is not None and draft is None else None

    def tap(self):
        """Mostly what the page offers, and else whatever another page might: the host alone must refuse that."""
        random, host = self.random, self.host
        phone = random.choice(self.phones)
        if (seat := self.seat_of(phone)) is None:
            self.join(phone, random.choice([one for one in SEATS if not host.has_phone(one)]))
            return
        before, offered = self.state(), [key for key in phone.buttons if key != "leave-seat" and "language" not in key]
        moves = [key for key in offered if key in ("undo", "close") or key.removeprefix("guess:") in host.moves]
        if random.random() < 0.3 or not offered:
            key = random.choice(["undo", *host.moves])
            command = Undo(seat=seat, prompt=0) if key == "undo" else Choose(key, seat=seat, prompt=0)
            host.submit(replace(command, prompt=host.prompt_id))
        else:
            phone.send(key := random.choice(moves if moves and random.random() < 0.8 else offered))
            self.visit.window.tick()
        self.check_rights(seat, key, *before)
        self.account(seat, *before[:2])

    def check_rights(self, seat, key, cursor, draft, events, notes, prompt):
        journal, others = self.host.journal, {one for one in SEATS if one != seat and self.host.has_phone(one)}
        assert {about.owner for about, _note in set(map(frozen, notes.items())) ^ self.notes()} <= {seat}
        if journal.cursor < cursor:
            self.done["undone"] += 1
            assert self.authors[journal.id][journal.cursor][0] == seat
            return
        if (journal.cursor, journal.draft) == (cursor, draft):
            self.done["refused"] += key in prompt.moves or key == "undo"
            return
        self.done["moved"] += 1
        is_asked = key in ("yes", "no", "unsure") and (prompt.who == seat or f"yes:{seat}" in prompt.moves)
        if draft is not None and self.begun_by.get(journal.id) not in (None, "table", seat):
            self.done["answered"] += 1
            assert is_asked or (prompt.lines and prompt.who == seat) or key == f"add:{seat}", (key, prompt.text)
        for event in (event for event in events if not any(event is one for one in journal.events)):
            assert isinstance(event, End) or whose(event) not in others, event
        for event in (event for event in journal.events if not any(event is one for one in events)):
            follows = isinstance(event, End | Reveal) or (isinstance(event, Take) and is_asked)
            assert follows or whose(event) not in others, (event, key, prompt.text)

    def notes(self):
        return set(map(frozen, self.host.journal.notes.items()))

    def check_secrets(self):
        game = self.host.journal.id
        for phone in self.phones:
            if phone.is_cut:
                self.let_in_as[phone].clear()
                phone.connect()
            seat, text = self.shown_seat(phone.listen()), phone.heard[-1]
            assert seat in (None, self.seat_of(phone))
            if (seat := self.seat_of(phone)) is None:
                assert '"page game' not in text
                continue
            self.last[phone] = seat, self.players[game][seat]
            assert self.is_let_in(phone, self.players[game][seat])
            self.done["secrets"] += "secret panel" in text

    def step(self):
        jobs = {
            self.tap: 80,
            self.kiosk: 6,
            self.note: 4,
            self.reload: 3,
            self.resume: 1,
            self.change_seat: 1,
            self.restart: 0.7,
        }
        job = self.new_game if self.host.game.winner else self.random.choices([*jobs], [*jobs.values()])[0]
        job()
        self.visit.wait(1)
        self.check_secrets()


def frozen(item):
    return item[0], str(item[1])


def whose(event):
    return speaker(event) if isinstance(event, Answer | Unsure | Heard | Guess) else getattr(event, "player", None)


@pytest.mark.parametrize("seed", [0, 1])
def test_no_device_does_what_is_anothers_or_is_sent_anothers_secrets(new_table, new_phone, seed):
    evening = Evening(new_table, new_phone, seed)
    for step in range(1, STEPS):
        if step % (STEPS // 4) == 0:
            evening.new_game()
        evening.step()
    assert all(evening.done[what] for what in ("moved", "undone", "refused", "answered", "secrets")), evening.done
