"""The demo box. Its magicians, questions and path are our own, not those of any real box."""

import msgspec

from companion.core.box import Box
from companion.games.magicians.rules.box import ATTRIBUTES, Contents, Magician, Question, Stone
from companion.words import N_

_CAST = Contents(
    {
        "m1": Magician("Alba", ("hat:blue", "hair", "wand", "cape", "cat", "shoes")),
        "m2": Magician("Brix", ("glasses", "hair", "wand", "star", "socks", "shoes")),
        "m3": Magician("Cora", ("hat:red", "glasses", "hair", "potion", "socks", "cat")),
        "m4": Magician("Dodo", ("hair", "cape", "star", "potion", "book", "shoes")),
        "m5": Magician("Enok", ("hat:blue", "star", "socks", "shoes")),
        "m6": Magician("Fia", ("glasses", "hair", "cape", "book", "cat")),
        "m7": Magician("Gorm", ("hat:red", "glasses", "wand", "cape", "star", "potion")),
        "m8": Magician("Hugo", ("wand", "potion", "socks", "book", "cat", "shoes")),
    }
)
_ASKED = {about: _CAST.question_about(about) for about in (*ATTRIBUTES, "hat:blue", "hat:red")}
_SIDES = ("yellow green pink blue green pink", "yellow blue green pink yellow green") * 2

CONTENTS = Contents(
    magicians=_CAST.magicians,
    questions={**_ASKED, "take": Question(take=True)},
    path=tuple(Stone(stone) for side in _SIDES for stone in side.split()),
    starts=(0,),
)
DECK = (*ATTRIBUTES * 3, *("hat:blue", "hat:red") * 5, *("take",) * 7)
BOXES = (Box("demo-magicians", "magicians", msgspec.to_builtins(CONTENTS), demo=True),)
TITLES = {"demo-magicians": N_("Magicians")}
