"""Prompts for a question card: which card it is, and who would say Yes to it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import msgspec

from companion.core.box import unused_label
from companion.core.card_print import same_words
from companion.core.game import Event
from companion.core.prompt import Choice, Lesson, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.seats import COLOUR_WORDS
from companion.games.magicians.prompts import card_direction, wording
from companion.games.magicians.prompts.drafts import Asking, Clash, Doubt, Hearing, Marking, Picking, Second, Taking
from companion.games.magicians.rules.box import ATTRIBUTES, Contents, Question, Stone, contents_of
from companion.games.magicians.rules.events import Answer, Guess, Heard, Land, Pass, Reply, Roll, Take, Unsure, speaker
from companion.games.magicians.rules.game import Magicians, TurnStep
from companion.words import _

TAKE = Question(take=True)


def _hearing(position: Position[Magicians]) -> Hearing | None:
    """The answer outside the turn that a question is being picked for, if it is not the turn's own."""
    draft = position.draft.hearing if isinstance(position.draft, Marking) else position.draft
    if isinstance(draft, Hearing):
        return draft
    return None if position.game.header.has_turns else Hearing()


def _in_this_game(game: Magicians, question: Question) -> Question:
    yes_for = tuple(key for key in game.header.magicians if key in question.yes_for)
    return Question(yes_for, question.about, text=question.text)


def _last_in_turn(position: Position[Magicians], count: int) -> list[int]:
    """The positions of the last `count` events, the newest first, without those that belong to no turn."""
    events = position.events
    return list(islice((at for at in range(len(events) - 1, -1, -1) if not isinstance(events[at], Heard)), count))


def drawn(position: Position[Magicians], question: Question, label: str | None) -> Move:
    """A question card has appeared. It implies its stone, as far as it can."""
    if (hearing := _hearing(position)) is not None:
        if question.take:
            return begin(Taking())
        return begin(msgspec.structs.replace(hearing, question=_in_this_game(position.game, question), label=label))
    if position.game.step is TurnStep.QUESTION:
        return _used(position, Move(), question, label)
    if (land := mistaken_stone(position)) is not None:
        return _used(position, Move((land,), keep=len(position.events) - 1), question, label)
    green = green_after_all(position)
    if green is None:
        return _used(position, _implied_stone(position.game), question, label)
    is_watched = isinstance(position.events[_last_in_turn(position, 3)[-1]], Roll)
    if is_watched and not position.die_lifted and may_be_green(position):
        return _used(position, green, question, label)
    return begin(Second(question, label))


def mistaken_stone(position: Position[Magicians]) -> Land | None:
    """What a drawn card makes of a landing that the camera has just taken for pink or blue."""
    land = position.events[-1] if position.events and position.draft is None else None
    if isinstance(land, Land) and land.sight is not None and land.stone in (Stone.PINK, Stone.BLUE):
        return Land(land.player, Stone.YELLOW, implied=True)
    return None


def may_be_green(position: Position[Magicians]) -> bool:
    """Whether nothing but one card speaks for the last turn's stone being yellow."""
    green = green_after_all(position)
    return green is not None and green.keep is not None and getattr(position.events[green.keep], "implied", False)


def green_after_all(position: Position[Magicians]) -> Move | None:
    """Makes the last turn's stone green, where it was taken for yellow and nobody has said so."""
    events, last = position.events, _last_in_turn(position, 2)
    land = events[last[1]] if len(last) > 1 else None
    is_open = isinstance(land, Land) and land.stone is Stone.YELLOW and (land.implied or land.sight is not None)
    if isinstance(land, Land) and is_open and isinstance(events[last[0]], Answer | Unsure | Take | Pass):
        return Move((Land(land.player, Stone.GREEN, sight=land.sight), *events[last[1] + 1 :]), keep=last[1])
    return None


def _implied_stone(game: Magicians) -> Move:
    stones = [stone for stone in (Stone.YELLOW, Stone.GREEN) if stone in game.in_reach]
    return enter(Land(game.player, stones[0]) if len(stones) == 1 else Land(game.player, Stone.YELLOW, implied=True))


def _used(position: Position[Magicians], first: Move, question: Question, label: str | None) -> Move:
    game = position.games[-1 if first.keep is None else first.keep].after(*first.events)
    if not question.take:
        return replace(first, draft=Asking(_in_this_game(game, question), label=label))
    if len(game.with_hands) > 1:
        return replace(first, draft=Asking(question, label=label))
    event = Take(game.player, game.with_hands[0]) if game.with_hands else Pass(game.player)
    return replace(first, events=(*first.events, event))


def fits(game: Magicians, event: Answer | Heard | Guess) -> bool:
    """Whether any magician fits it. Unlike the referee, it does not search for the conflicts."""
    named, said_yes = ((event.magician,), event.right) if isinstance(event, Guess) else (event.yes_for, event.yes)
    odds = zip(game.header.magicians, game.players[speaker(event)].tray.probabilities(), strict=True)
    return any(chance and (magician in named) == said_yes for magician, chance in odds)


def answered(game: Magicians, event: Answer | Guess) -> Move:
    """Enters an answer or a guess result, unless no magician fits it."""
    return enter(event) if fits(game, event) else begin(Clash(event))


def count_of(game: Magicians) -> str:
    if game.stone is not Stone.GREEN:
        return ""
    return _("Question {number} of 2.", number=3 - game.questions)


def _so_far(position: Position[Magicians]) -> str:
    """Before the second card on green, the first answer is still news."""
    is_second = position.game.stone is Stone.GREEN and position.game.questions == 1
    return f"{wording.news(position) if is_second else ''} {count_of(position.game)}".strip()


def picture_of(question: Question) -> str:
    return "take" if question.take else f"about:{question.about}" if question.about else "question"


def pick(position: Position[Magicians], draft: Picking | None) -> Prompt:
    game, teach = position.game, draft is not None and draft.teach
    name = game.name(game.turn) if game.turn else ""  # With no turns, only a card that the camera saw is picked here.
    if draft is None and position.camera:
        choices = [Choice("pick", _("Pick it"), begin(Picking(teach=position.seen)), "hand")]
        is_second = game.stone is Stone.GREEN and game.questions == 1
        text = (
            _("{name}, show your second card", name=name) if is_second else _("{name}, show a question card", name=name)
        )
        why = _so_far(position) or _("Or pick it on the screen.")
        return Prompt(game.player, text, why, "camera", choices=choices)
    text = _("A new card! What does it ask?") if teach else _("{name}, what does your card ask?", name=name)
    why = _("The kiosk will remember it.") if teach else _so_far(position)
    if draft is not None and draft.text:
        text, why = f"“{draft.text}”", text
    return Prompt(game.turn, text, why, "question", no=back() if draft else None, sheet=sheet(position, teach))


def sheet(position: Position[Magicians], teach: bool) -> list[Choice]:
    """All that a card may ask."""
    contents, hearing = contents_of(position), _hearing(position)
    words = position.draft.text if isinstance(position.draft, Picking) else ""

    def marking(about: str | None) -> Move:
        return begin(Marking(Question(about=about, text=words), teach, hearing=hearing))

    topics = contents.topics or _asked_before(position)  # A record may come without its box.
    choices = [
        Choice(
            f"ask:{label}",
            _heading(position, question),
            _picked(position, msgspec.structs.replace(question, text=words), label, teach),
            picture_of(question),
            wording.short_heading(question.about),
        )
        for label, question in topics.items()
    ]
    known = {question.about for question in topics.values()}
    choices += [
        Choice(f"ask:{about}", wording.heading(about), marking(about), f"about:{about}")
        for about in ATTRIBUTES
        if about not in known
    ]
    if not isinstance(position.draft, Hearing):
        choices.append(Choice("ask:take", _("Take a card"), _picked(position, TAKE, None, teach), "take"))
    return [*choices, Choice("ask:other", _("Other"), marking(None), "question")]


def _asked_before(position: Position[Magicians]) -> dict[str, Question]:
    asked = (event for event in position.events if isinstance(event, Reply))
    return {event.about: Question(event.yes_for, event.about) for event in asked if event.about}


def _heading(position: Position[Magicians], question: Question) -> str:
    if question.take:
        return _("Take a card")
    return wording.topic(position, question.about, [m for m in question.yes_for if m in position.game.header.magicians])


def _picked(position: Position[Magicians], question: Question, label: str | None, teach: bool) -> Move:
    if not teach:
        return drawn(position, question, label)
    return learnt(position, contents_of(position), question, face=True)


def learnt(position: Position[Magicians], contents: Contents, question: Question, face: bool) -> Move:
    label = position.seen_label if face else None
    if label is None or label in contents.questions:
        # Cards that ask the same share a label, or the reader would waver between them.
        same = (known for known, card in contents.questions.items() if is_same(card, question))
        label = next(same, None) or unused_label("question", position.taught | contents.questions.keys())
    return replace(drawn(position, question, label), lesson=lesson(position, label, question, face))


def is_same(card: Question, question: Question) -> bool:
    return msgspec.structs.replace(card, text=question.text) == question and same_words(card.text, question.text)


def lesson(position: Position[Magicians], label: str, question: Question, face: bool) -> Lesson | None:
    """A card keeps the words that were first read on it."""
    boxes, before = position.game.header.boxes, contents_of(position).questions.get(label)
    question = msgspec.structs.replace(question, text=before.text) if before and before.text else question
    return Lesson(boxes[0], label, "questions", question, face) if boxes else None


def mark(position: Position[Magicians], draft: Marking, done: Move | None = None) -> Prompt:
    """`done` is what Yes does, where that is not to ask the question."""
    game, question = position.game, draft.question

    def changed(**changes: object) -> Move:
        return begin(
            msgspec.structs.replace(draft, question=msgspec.structs.replace(question, **changes), naming=False)
        )

    if draft.naming:
        attribute = (question.about or "").partition(":")[0]
        abouts = [f"{attribute}:{colour}" for colour in COLOUR_WORDS] if attribute else list(ATTRIBUTES)
        sheet = [Choice(f"about:{one}", wording.heading(one), changed(about=one), f"about:{one}") for one in abouts]
        text = _("Which colour does it ask about?") if attribute else _("What does it ask about?")
        return Prompt(game.turn, text, no=no(_("Back"), changed(), "back"), sheet=sheet)
    marked = set(question.yes_for)
    spots = {
        f"magician:{key}": changed(yes_for=tuple(one for one in game.header.magicians if one in marked ^ {key}))
        for key in game.header.magicians
    }
    everyone = game.header.magicians
    lit = frozenset(f"magician:{key}" for key in marked)
    naming = begin(msgspec.structs.replace(draft, naming=True))
    choices = [Choice("about", _("Colour") if question.about else _("About"), naming, "pencil")]

    def kept(yes_for: Iterable[str]) -> Move:
        told = msgspec.structs.replace(question, yes_for=tuple(yes_for))
        return learnt(position, contents_of(position), told, draft.teach)

    leave = back(draft.correcting or draft.hearing)
    if done is None:
        choices[:0] = Choice("all", _("All"), kept(everyone), "family"), Choice("none", _("Nobody"), kept(()), "close")
        done = kept(question.yes_for) if marked else None
    return Prompt(
        game.turn,
        wording.touch_everyone(question.about),
        f"“{question.text}”" if question.text else "",
        picture_of(question),
        None if done is None else yes(_("Done"), done),
        leave,
        choices,
        spots=spots,
        lit=lit,
    )


def doubt(position: Position[Magicians], draft: Doubt) -> Prompt:
    question = contents_of(position).questions.get(draft.label)
    if question is None:
        return pick(position, Picking(teach=True))
    move = replace(drawn(position, question, draft.label), lesson=lesson(position, draft.label, question, True))
    return Prompt(
        position.game.turn,
        _("Is the card “{card}”?", card=_heading(position, question)),
        _("The camera read: “{words}”", words=draft.text) if draft.text else _("The camera is not sure."),
        picture_of(question),
        yes(_("Yes"), card_direction.turned(move, draft.facing)),
        no(_("No"), begin(Picking(teach=True))),
    )


def second(position: Position[Magicians], draft: Second) -> Prompt:
    game, green = position.game, green_after_all(position)
    first = _used(position, _implied_stone(game), draft.question, draft.label)
    before: Event = position.events[_last_in_turn(position, 2)[-1]]
    assert green is not None and isinstance(before, Land)
    return Prompt(
        before.player,
        _("{name}, is this your second card?", name=game.name(before.player)),
        _("Yes if you are on green. No if it is {name}’s card.", name=game.name(game.player)),
        "stone:green",
        yes(_("Yes"), _used(position, green, draft.question, draft.label)),
        no(_("No"), first),
    )
