"""Prompts for a power that is turned up: one that the box knows, or a new one told in pictures."""

from dataclasses import replace

import msgspec

from companion.core.box import unused_label
from companion.core.prompt import Choice, Lesson, Move, Position, Prompt, back, begin, enter, no, yes
from companion.core.seats import colour_word
from companion.core.serialization import from_plain
from companion.core.sightings import CardObservation
from companion.games.something_wild.printed import likeliest_effect
from companion.games.something_wild.prompts import missed_scores, power_options, printed_powers
from companion.games.something_wild.prompts.drafts import Describing, GoingBack, Missed, Placing, Revealing
from companion.games.something_wild.prompts.figures import box_of as box_of
from companion.games.something_wild.prompts.figures import figure_of, name_of
from companion.games.something_wild.rules import substitutions
from companion.games.something_wild.rules.box import Contents
from companion.games.something_wild.rules.cards import Colour, is_card
from companion.games.something_wild.rules.events import NewPower, Reveal
from companion.games.something_wild.rules.game import SomethingWild
from companion.games.something_wild.rules.power_kinds import PowerKind
from companion.games.something_wild.rules.powers import PILE_SIZE, Effect, Power
from companion.words import _, capital


def power_id(pile: str, label: str) -> str:
    return f"{pile}:{label}"


def described(key: str, power: Power, pile: str) -> Reveal:
    """For a power that the game's header may not list."""
    return Reveal(key, NewPower(power.colour, power.effect, pile))


def stand_in(game: SomethingWild, pile: str) -> Reveal:
    """For a power that nobody saw. As a `manual` one, it allows whatever the real one may."""
    key = power_id(pile, f"unseen-{len(game.revealed) + 1}")
    return Reveal(key, NewPower(Colour.RED, Effect(PowerKind.MANUAL), pile), unseen=True)


def _in_box(position: Position[SomethingWild], pile: str) -> dict[str, Power]:
    box = position.boxes.get(box_of(position, pile) or "")
    contents: Contents = from_plain(box.contents if box else {}, Contents)
    return contents.powers


def face_down(position: Position[SomethingWild], pile: str) -> dict[str, tuple[Power, Reveal]]:
    """The powers known to be in the pile: the header's, those that the box has learnt since, and those put back."""
    game = position.game
    known = {
        power_id(pile, label): (power, described(power_id(pile, label), power, pile))
        for label, power in _in_box(position, pile).items()
    } | {key: (power, Reveal(key)) for key, power in game.powers.items() if game.set_of[key] == pile}
    return {key: entry for key, entry in known.items() if key not in game.revealed | game.unseen_powers}


def turned_up(position: Position[SomethingWild], reveal: Reveal, missed: Missed | None) -> Move:
    """If its pile has a power face up, that one was a stand-in or a misreading, and this takes its place."""
    if missed is not None:
        return missed_scores.scored(position, GoingBack(missed, reveal), asked=False)
    game = position.game
    old = game.piles.get(game.set_of.get(reveal.power) or (reveal.card and reveal.card.set) or "")
    return enter(reveal) if old is None else substitutions.replaced(position, old, reveal)


def _learning(position: Position[SomethingWild], draft: Revealing, reveal: Reveal) -> Move:
    move, box = turned_up(position, reveal, draft.missed), box_of(position, draft.pile)
    label = reveal.power.removeprefix(power_id(draft.pile, ""))
    return replace(move, lesson=Lesson(box, label, face=True)) if box and draft.teach else move


def unknown(position: Position[SomethingWild], pile: str, card: CardObservation, missed: Missed | None) -> Move:
    """A card that the camera does not know has been turned up."""
    colour = Colour(card.colour) if card.colour in tuple(Colour) else None
    powers = {key: power for key, (power, _reveal) in face_down(position, pile).items()}
    words = card.text.rstrip(". ") if likeliest_effect(card.text) else ""
    return begin(Revealing(pile, True, missed, printed_powers.known_power(powers, colour, words), colour, words))


def pick(position: Position[SomethingWild], draft: Revealing, asked_for: bool) -> Prompt:
    """`asked_for` is False where the table has not touched anything yet."""
    game, powers = position.game, face_down(position, draft.pile)
    figure = figure_of(position, draft.pile)
    if draft.seen in powers:
        power, reveal = powers[draft.seen]
        right, wrong = _learning(position, draft, reveal), begin(msgspec.structs.replace(draft, seen=None))
        why = _("The camera is not sure.")
        return Prompt(None, _("Is this the new power?"), why, power, yes(_("Yes"), right), no(_("No"), wrong))
    if position.camera and not asked_for:
        choices = [Choice("pick", _("Pick it"), begin(Revealing(draft.pile, position.seen)), "hand")]
        return Prompt(None, _("Turn up the next power"), _("Or pick it on the screen."), figure, choices=choices)
    new = Describing(draft.pile, draft.teach, draft.missed, draft.colour, text=draft.text, offered=True)
    reads_as_new = likeliest_effect(draft.text) is not None and len(_in_box(position, draft.pile)) < PILE_SIZE
    if not powers or reads_as_new:
        prompt = describe(position, new)
        return prompt if draft.colour else replace(prompt, no=back() if asked_for else None)
    alike = {power: (key, reveal) for key, (power, reveal) in reversed(powers.items())}
    sheet = [
        Choice(f"reveal:{key}", power.effect.spoken, _learning(position, draft, reveal), power)
        for power, (key, reveal) in sorted(alike.items(), key=lambda item: list(Colour).index(item[0].colour))
    ]
    sheet.append(Choice("reveal:new", _("Another"), begin(new), "plus"))
    why = _("The pile of “{name}”.", name=name_of(position, draft.pile)) if len(game.piles) > 1 else ""
    return Prompt(
        None, _("Turn up the next power. Which is it?"), why, figure, no=back() if asked_for else None, sheet=sheet
    )


def describe(position: Position[SomethingWild], draft: Describing) -> Prompt:
    colour = draft.colour

    def then(**changes: object) -> Move:
        return _described(position, msgspec.structs.replace(draft, **changes))

    why, figure = _("The kiosk will remember it."), figure_of(position, draft.pile)
    if colour is None:
        sheet = [Choice(f"colour:{one}", capital(colour_word(one)), then(colour=one), f"shape:{one}") for one in Colour]
        out = back(Placing() if draft.placing else None)
        return Prompt(None, _("A new power! Which colour is it?"), why, figure, no=out, sheet=sheet)
    effect = likeliest_effect(draft.text) if position.game.rules.powers else Effect(PowerKind.MANUAL)
    if draft.offered and draft.kind is None and effect is not None:
        power, has_powers = Power(colour, effect), position.game.rules.powers
        declined = msgspec.structs.replace(draft, colour=colour if has_powers else None, offered=False, text="")
        offer = printed_powers.offer(power, _kept(position, draft, power) if has_powers else then(), begin(declined))
        recolour = Choice("recolour", _("Colour"), begin(msgspec.structs.replace(draft, colour=None)), "pencil")
        return replace(offer, choices=[recolour] if has_powers else [])
    read = draft.text if draft.teach else ""  # What was typed for one kind is not said of another.
    step_back = back(msgspec.structs.replace(draft, colour=colour if draft.kind else None, kind=None, text=read))
    if draft.kind is None:
        sheet = [
            Choice(key, label, then(kind=power.effect.kind, scores=power.effect.scores), power)
            for key, label, power in power_options.kinds(colour)
        ]
        return Prompt(None, _("What does the power do?"), draft.text or why, figure, no=step_back, sheet=sheet)
    if draft.kind.does.takes_text:
        power = Power(colour, Effect(draft.kind, text=draft.text, scores=draft.scores))
        write = Choice("type", _("Type it"), Move(draft=draft, typed=_("What does it do?")), "keyboard")
        keep = yes(_("Keep"), _kept(position, draft, power))
        return Prompt(
            None, power.effect.spoken, _("You will move its cards yourselves."), power, keep, step_back, [write]
        )
    sheet = [
        Choice(key, label, _kept(position, draft, power), power)
        for key, label, power in power_options.variants(colour, draft.kind, draft.text)
    ]
    return Prompt(
        None, power_options.which_variant(draft.kind), _(draft.kind.does.name), figure, no=step_back, sheet=sheet
    )


def _described(position: Position[SomethingWild], draft: Describing) -> Move:
    assert draft.colour is not None
    if not position.game.rules.powers:  # Only its colour matters, and the box is not taught half a power.
        return replace(_kept(position, draft, Power(draft.colour, Effect(PowerKind.MANUAL))), lesson=None)
    if draft.kind and not draft.kind.does.takes_text and not power_options.variants(draft.colour, draft.kind):
        return _kept(position, draft, Power(draft.colour, Effect(draft.kind, text=draft.text)))
    return begin(draft)


def _kept(position: Position[SomethingWild], draft: Describing, power: Power) -> Move:
    used = {key.removeprefix(power_id(draft.pile, "")) for key in position.game.powers}
    used |= _in_box(position, draft.pile).keys()
    label, box = position.seen_label if draft.teach else None, box_of(position, draft.pile)
    if label is None or label in used or is_card(label):
        label = unused_label("power", used | position.taught)
    reveal = described(power_id(draft.pile, label), power, draft.pile)
    lesson = Lesson(box, label, "powers", power, draft.teach) if box else None
    move = begin(Placing(reveal)) if draft.placing else turned_up(position, reveal, draft.missed)
    return replace(move, lesson=lesson)
