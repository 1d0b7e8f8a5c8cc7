"""The magician game, as the rest of the product sees it."""

from collections.abc import Sequence
from typing import Any

from companion.core.box import Box, BoxSpec
from companion.core.game import FORMAT
from companion.core.ruleset import Ruleset
from companion.core.serialization import from_plain
from companion.errors import BadInput
from companion.games.magicians.demo import contents as demo
from companion.games.magicians.prompts import corrections, turns, wording
from companion.games.magicians.prompts.drafts import Drafts
from companion.games.magicians.rules.box import Contents
from companion.games.magicians.rules.events import Events, Header
from companion.games.magicians.rules.game import PLAYERS, Magicians
from companion.games.magicians.rules.trays import MAGICIANS as COUNT
from companion.games.magicians.table.reconciler import reconcile
from companion.games.magicians.table.spec import TABLE
from companion.games.magicians.views import helper
from companion.games.magicians.views.board import VIEWS
from companion.games.magicians.views.guide import GUIDE
from companion.words import N_, _


def new_header(boxes: Sequence[Box], **fields: Any) -> Header:
    contents: Contents = from_plain(boxes[0].contents, Contents)
    magicians = tuple(contents.magicians) if len(contents.magicians) == COUNT else [f"m{n + 1}" for n in range(COUNT)]
    return Header(
        format=FORMAT,
        game=MAGICIANS.id,
        boxes=(boxes[0].name,),
        magicians=tuple(magicians),
        colours=contents.colours,
        path=contents.path,
        starts=contents.starts,
        **fields,
    )


def _check_box(header: Header, contents: Contents) -> None:
    for label, question in contents.questions.items():
        if not set(question.yes_for) <= {*header.magicians, *contents.magicians}:
            raise BadInput(_("The card “{label}” names a magician who is not in the box.", label=label))


def _lacks(box: Box) -> str:
    """A box whose questions are known has had its magicians in some order."""
    return "" if box.contents.get("magicians") or box.contents.get("questions") else _("Needs its eight magicians")


MAGICIANS = Ruleset(
    id="magicians",
    title=N_("Mysterious Magicians"),
    players=PLAYERS,
    boxes=range(1, 2),
    levels={level.value: name for level, name in helper.LEVELS.items()},
    default_level=helper.Level.MARKERS,
    demo_boxes=demo.BOXES,
    demo_titles=demo.TITLES,
    box=BoxSpec(Contents, "questions", check=_check_box, lacks=_lacks),
    table=TABLE,
    reconcile=reconcile,
    views=VIEWS,
    header=Header,
    events=Events,
    drafts=Drafts,
    start=Magicians.start,
    new_header=new_header,
    prompt=turns.prompt,
    forced=turns.forced,
    guide=GUIDE,
    news=wording.news,
    history=corrections.history,
    line=corrections.line,
    report=wording.report,
)
