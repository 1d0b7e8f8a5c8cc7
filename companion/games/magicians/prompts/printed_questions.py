"""What a question card does in play when it is known only by its words."""

from dataclasses import replace

import msgspec

from companion.core.card_print import same_words
from companion.core.prompt import Move, Position, Prompt, begin, no, yes
from companion.core.sightings import CardObservation
from companion.games.magicians.printed import TAKE, label_of
from companion.games.magicians.prompts import card_direction, questions, wording
from companion.games.magicians.prompts.drafts import Doubt, Marking, Picking
from companion.games.magicians.rules.box import Contents, Question, contents_of
from companion.games.magicians.rules.game import Magicians
from companion.words import _


def as_in_box(position: Position[Magicians], card: CardObservation) -> CardObservation:
    """The card under the label that the box has for what it asks, so that it is known when it is seen again."""
    if not card.printed or card.label is None:
        return card
    return replace(card, label=_label_in(contents_of(position), card.label))


def _label_in(contents: Contents, asks: str) -> str:
    labels = [label for label, question in contents.questions.items() if label_of(question) == asks]
    return asks if asks in labels or not labels else labels[0]


def _asks(contents: Contents, label: str) -> str:
    return (label in contents.questions and label_of(contents.questions[label])) or label


def read(position: Position[Magicians], label: str, words: str, confirmed: bool = False) -> Move:
    """A question about a known attribute is asked at once, in the card's own words. A new one is marked first."""
    contents = contents_of(position)
    stored = contents.questions.get(label)
    known = stored or next((one for one in contents.topics.values() if one.about == label), None)
    if label == TAKE and stored is None:
        known = questions.TAKE
    if known is None:
        return begin(Marking(Question(about=label, text=words), teach=True))
    question = known if known.take else msgspec.structs.replace(known, text=words)
    if confirmed:
        return questions.learnt(position, contents, question, face=True)
    # A label has one wording, so a card that puts it otherwise stays unknown, and is read each time.
    is_its_own = stored is None or (label == label_of(stored) and same_words(stored.text, question.text))
    lesson = questions.lesson(position, label, question, face=True) if is_its_own else None
    return replace(questions.drawn(position, question, label), lesson=lesson)


def doubt(position: Position[Magicians], draft: Doubt) -> Prompt:
    asks = _asks(contents_of(position), draft.label)
    question = questions.TAKE if asks == TAKE else Question(about=asks)
    return Prompt(
        position.game.turn,
        _("Is the card “{card}”?", card=_("Take a card") if question.take else wording.heading(asks)),
        _("The camera read: “{words}”", words=draft.text),
        questions.picture_of(question),
        yes(_("Yes"), card_direction.turned(read(position, draft.label, draft.text, confirmed=True), draft.facing)),
        no(_("No"), begin(Picking(teach=True))),
    )
