"""Every screen that shows a card's own words. It goes by target keys alone, in any language."""

import numpy as np

from companion.core.sightings import CardObservation
from tests.support.commands import show

QUESTION = "Fråga en motspelare: har din hemliga magiker en magisk trolldryck i handen?"
NEGATION = "Saknar din magiker både glasögon och trollstav?"
POWER = "This turn, any of your face-up purple cards can be scored as any number you like."
_FACE = np.full((56, 40, 3), 200, np.uint8)


def _shown(visit, label, text, sure=False, colour=""):
    show(visit.host, CardObservation(label, sure, face=_FACE, text=text, printed=label is not None, colour=colour))
    return visit


def _questions(new_visit):
    visit = new_visit(camera="0").start("magicians", before=("box", "new-box"))
    yield "doubt", _shown(visit, "potion", QUESTION)
    yield "asked", visit.press("yes").touch("magician:m2").press("yes")
    yield "unclear", _shown(visit.press("yes").touch("stone:yellow"), None, NEGATION)
    yield "who-says-yes", visit.touch("ask:other")


def _powers(new_visit):
    visit = new_visit(camera="0").start("something-wild", before=("box", "new-box"))
    yield "offer", _shown(visit, None, POWER, colour="purple")
    yield "kinds", visit.press("no")
    yield "face-up", _shown(visit.touch("undo", "undo"), None, POWER, colour="purple").press("yes")


PARTS = (_questions, _powers)
