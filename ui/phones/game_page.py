"""The page of a game: whose turn it is, the board, and any prompt, drawn from its view alone."""

from typing import Any

from companion.core.moments import Moment, MomentKind
from companion.core.seats import Seat
from companion.host.subjects import NOT_A_CARD
from companion.host.views import ChoiceView
from companion.words import _
from ui.phones.board import PhoneBoard
from ui.phones.client import most_letters
from ui.phones.markup import CARD, LARGE, Child, Node, element, flags, seat_style
from ui.phones.pages import language_button, opened, told_lines
from ui.toolkit.pictures import Crop

_CONFETTI = 14
_EMOJI = 36  # More room in a field, which counts a joined emoji as up to a dozen letters.
_WORD = 24  # Letters that fit a third of a phone's width, in two lines.


class GamePage:
    """Draws what all games share around a game's own board. On a TV nothing can be touched."""

    def __init__(self, board: PhoneBoard[Any]) -> None:
        self._board, self._page, self._client = board, board.page, board.client
        self._view, self._prompt = board.view, board.view.prompt

    def encoded(self) -> bytes:
        self._page.prompt, seat = self._prompt.id, self._client.seat
        over = opened(self._page, self._client.state, self._opened)
        mine = seat is not None and self._prompt.who == seat
        rights = self._client.rights
        bystander = seat is not None and not (mine or rights.leads)
        still = bystander and self._view.drafting and self._view.turn is None
        classes = flags("game", self._view.game, tv=seat is None, mine=mine, bystander=bystander, still=still)
        return self._page.encoded(classes, self._header(), over or self._main(), self._footer(), self._moments())

    def _header(self) -> Node:
        page, view, client = self._page, self._view, self._client
        turn = element("div", "turn")
        if view.turn is not None:
            text = (
                _("Your turn")
                if view.turn == client.seat
                else _("It is {name}’s turn", name=view.players[view.turn].name)
            )
            turn = self._pill(view.turn, text, "turn")
        me = None
        if client.seat is not None and client.seat != view.turn:
            player = view.players[client.seat]
            me = page.image(player.badge, "me", _("This is {name}’s phone.", name=player.name))
        undo = client.undo and page.button("undo", "", "undo", client.undo, aria_label=_("Undo"))
        title = element("h1", "unseen", _(client.ruleset.title))
        return element("header", "", title, me, turn, undo, language_button(page, client.state))

    def _pill(self, seat: Seat, text: str, classes: str) -> Node:
        player = self._view.players[seat]
        badge = element("span", "disc", self._page.image(player.badge))
        return element("p", f"pill {classes}", badge, element("span", "", text), style=seat_style(player.colour))

    def _main(self) -> Node:
        prompt, view = self._prompt, self._view
        if view.winner is not None and not view.drafting:
            return element("main", "won", *self._won(view.winner), data_id="won")
        if self._client.rights.leads and prompt.lines:
            lines = told_lines(self._page, view, prompt.lines, self._client.choose)
            return element("main", "", lines, data_id="lines")
        if self._client.rights.leads and prompt.sheet:
            longest = max(len(one.label) for one in prompt.sheet)
            classes = flags("sheet", bare=not longest, wordy=longest > _WORD)
            sheet = element("div", classes, *map(self._choice, prompt.sheet), data_count=len(prompt.sheet))
            return element("main", "", sheet, data_id=f"sheet:{prompt.sheet[0].key}")
        style = f"--rows:{len(view.players)}"
        return element("main", "board", *self._board.draw(), data_id="board", style=style)

    def _won(self, winner: Seat) -> list[Child]:
        page, players = self._page, list(self._view.players.values())
        badges = (players[at % len(players)].badge for at in range(_CONFETTI))
        confetti = (element("i", "", page.image(badge), style=f"--at:{at}") for at, badge in enumerate(badges))
        return [
            element("div", "confetti", *confetti),
            page.image("trophy", "trophy", side=CARD),
            self._pill(winner, self._view.players[winner].name, "winner"),
        ]

    def _moments(self) -> Node:
        """What has just happened lies over the top of the page for a few seconds. A tap on it only puts it away."""
        moments = [one for one in self._view.moments if one.kind is not MomentKind.WIN]
        shown = element("div", "", *map(self._moment, moments), data_id=str(moments[-1].id)) if moments else None
        return element("div", "moments", shown, role="status")

    def _moment(self, moment: Moment) -> Node:
        players = self._view.players

        def image(picture: object, classes: str = "") -> Node | None:
            is_seat = isinstance(picture, str) and picture in players
            return self._page.image(
                players[Seat(str(picture))].badge if is_seat else self._board.picture(picture), classes
            )

        handovers = (
            element("span", "handover", image(one.giver), image(one.thing, "thing"), image("next"), image(one.taker))
            for one in moment.handovers
        )
        title = element("p", "", image(moment.picture or moment.who), moment.title)
        return element("div", "moment panel", title, *handovers, style=seat_style(players[moment.who].colour))

    def _opened(self, what: str) -> list[Child] | None:
        if what not in self._prompt.typed:
            return self._board.draw_opened(what)
        if (send := self._client.choose(what)) is None:
            return None
        self._page.actions[f"typed:{what}"] = send
        most = most_letters(what) + _EMOJI
        field = element("input", "", name="text", maxlength=most, autocomplete="off", autofocus="")
        done = element("button", "button yes", self._page.image("yes"), element("span", "", _("Done")), type="submit")
        return [
            element("form", "", element("label", "", self._prompt.typed[what], field), done, data_key=f"typed:{what}")
        ]

    def _choice(self, choice: ChoiceView, classes: str = "") -> Node | None:
        action = self._client.choose(choice.key)
        if action is None:
            return None
        if choice.key in self._prompt.typed:
            action = self._client.state.opening(choice.key)
        is_bare = not choice.label and choice in self._prompt.sheet  # Too small for a photo.
        picture = choice.picture if is_bare else self._board.picture(choice.picture)
        classes = flags(classes, lit=choice.key in self._prompt.lit)
        name = None if choice.label else self._board.name_of(choice)
        return self._page.button(choice.key, choice.label, picture, action, classes, aria_label=name)

    def _footer(self) -> Node:
        page, view, prompt = self._page, self._view, self._prompt
        warning = view.refusal or view.waiting
        # Advice on what to touch is of no use to those who cannot.
        why = warning or (prompt.why if self._client.rights.leads or view.winner else view.news)
        words = element(
            "div",
            "words",
            element("h2", "", prompt.text),
            element("p", flags(warning=warning), why if why != prompt.text else ""),
            aria_live="polite",
            aria_atomic="true",
        )
        picture = page.image("warning" if view.refusal else self._board.picture(prompt.picture), side=CARD)
        question = element("div", "question", element("div", "picture", picture), words, self._board.draw_secret())
        own = [one for one in prompt.choices if one.key != NOT_A_CARD or view.subject is None]
        choices = [*self._board.draw_choices(), *map(self._choice, own)]
        classes = flags(showing=view.subject and view.subject.asked)
        return element(
            "footer", classes, self._subject(), question, element("div", "choices", *choices), self._answers()
        )

    def _subject(self) -> Node:
        page, subject = self._page, self._view.subject
        if subject is None:
            return element("div", "subject")
        crop = page.image(Crop(subject.crop) if subject.crop else None, "crop", _("What the camera saw"), LARGE)
        plan = page.image(subject.plan, "plan", _("Where it lies on the table"), LARGE)
        answers = [self._choice(one) for one in self._prompt.choices if one.key == NOT_A_CARD]
        return element("div", "subject", crop, element("div", "where", plan, *answers))

    def _answers(self) -> Node:
        """No and Yes, on the sides of the real buttons."""
        prompt, client = self._prompt, self._client
        no, yes = prompt.no, prompt.yes
        if aside := client.rights.keys.get("yes", "yes") != "yes":  # Its own, to a question that is not put to it.
            no, yes = ChoiceView("no", _("No"), "no", ""), ChoiceView("yes", _("Yes"), "yes", "")
        truth = self._board.true_answer() if prompt.who == client.seat and not aside else None
        said = _("Were you asked? Answer for yourself.") if aside else ""
        if truth is not None:
            said = _("Your answer is Yes") if truth else _("Your answer is No")
        left = self._choice(no, flags(no=no.picture == "no", true=truth is False)) if no else None
        right = self._choice(yes, flags("right", "yes", true=truth is True)) if yes else None
        caption = element("p", "caption", said, aria_live="polite")
        return element("div", flags("answers", aside=aside, told=truth is not None), caption, left, right)
