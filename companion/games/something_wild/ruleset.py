"""Something Wild, as the rest of the product sees it."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from msgspec.structs import replace

from companion.core.box import Box, BoxSpec
from companion.core.game import FORMAT
from companion.core.ruleset import Ruleset
from companion.core.serialization import from_plain
from companion.games.something_wild.demo.sets import BOXES
from companion.games.something_wild.prompts import scores, turns, wording
from companion.games.something_wild.prompts.drafts import Drafts
from companion.games.something_wild.prompts.figures import TITLES
from companion.games.something_wild.prompts.power_reveal import power_id
from companion.games.something_wild.rules.box import Contents
from companion.games.something_wild.rules.cards import is_card
from companion.games.something_wild.rules.events import Events, Header, Set
from companion.games.something_wild.rules.game import PLAYERS, SETS, SomethingWild, most_powers_to_win
from companion.games.something_wild.rules.powers import Power
from companion.games.something_wild.table.reconciler import reconcile
from companion.games.something_wild.table.spec import TABLE
from companion.games.something_wild.views.board import VIEWS
from companion.games.something_wild.views.guide import GUIDE
from companion.words import N_, _


def new_header(boxes: Sequence[Box], **fields: Any) -> Header:
    sets = {}
    icons: set[int] = set()
    for pile, box in zip(ascii_lowercase, boxes, strict=False):
        contents: Contents = from_plain(box.contents, Contents)
        powers = {label: _translated(power) if box.demo else power for label, power in contents.powers.items()}
        sets[pile] = Set({power_id(pile, label): power for label, power in powers.items()})
        icons.update(contents.figure_numbers)
    fields = {"figure_numbers": tuple(sorted(icons)), **fields}
    if rules := fields.get("rules"):  # Fewer to win, where more players or fewer sets could run the piles out.
        most = most_powers_to_win(max(len(fields["players"]), 1), len(sets))
        fields["rules"] = replace(rules, powers_to_win=min(rules.powers_to_win, most))
    return Header(format=FORMAT, game=SOMETHING_WILD.id, boxes=tuple(box.name for box in boxes), sets=sets, **fields)


def _translated(power: Power) -> Power:
    return replace(power, effect=replace(power.effect, text=_(power.effect.text))) if power.effect.text else power


SOMETHING_WILD = Ruleset(
    id="something-wild",
    title=N_("Something Wild"),
    players=PLAYERS,
    boxes=SETS,
    levels={level.value: name for level, name in scores.LEVELS.items()},
    default_level=scores.Level.SHOW,
    demo_boxes=BOXES,
    demo_titles=TITLES,
    box=BoxSpec(Contents, "powers", own_label=lambda label: label.lower() if is_card(label) else None),
    table=TABLE,
    reconcile=reconcile,
    views=VIEWS,
    header=Header,
    events=Events,
    drafts=Drafts,
    start=SomethingWild.start,
    new_header=new_header,
    prompt=turns.prompt,
    forced=turns.forced,
    guide=GUIDE,
    news=wording.news,
    history=wording.history,
    line=wording.line,
    report=wording.report,
)
