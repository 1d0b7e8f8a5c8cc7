"""The thing that a question or a remark is about: its crop, and its place on a plan of the table."""

from companion.host.views import SubjectView
from ui.toolkit.buttons import button
from ui.toolkit.lists import Tile
from ui.toolkit.page import Page, Rect
from ui.toolkit.pictures import Crop
from ui.toolkit.theme import AMBER, TARGET

_GAP = 5
_PLAN = 82  # Its height under a crop.


def draw_subject(page: Page, rect: Rect, subject: SubjectView, answer: Tile | None = None) -> None:
    """The crop gets all that the plan and the button for `answer` leave: above them, or in a wide room beside them."""
    page.panel(rect.inset(3, 2))
    page.rim(rect.inset(3, 2), AMBER)
    rect = rect.inset(7, 6)
    crop: Rect | None = None
    if subject.crop and rect.w > rect.h:
        crop, rect = rect.cut_left(min(rect.h * 1.4, rect.w * (0.5 if rect.h > 2 * TARGET else 0.36)), _GAP)
    if answer is not None:
        cell, rect = rect.cut_bottom(TARGET + 2, 1)
        button(page, cell.centred(min(cell.w, 260), cell.h), answer.key, answer.label, answer.picture, answer.action)
    if subject.crop and crop is None:
        rect, crop = rect.cut_bottom(_PLAN if subject.plan else 0, _GAP)
    if subject.crop and crop is not None:
        page.image(crop.inset(2), Crop(subject.crop))
    if subject.plan is not None:
        page.image(rect.inset(2, 1), subject.plan)
