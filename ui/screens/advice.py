"""What is wrong with the camera's picture, and what to do about it."""

from calibration.advice import Advice
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import AMBER, INK


def draw_advice(page: Page, rect: Rect, advice: Advice) -> None:
    page.panel(rect.inset(3), AMBER, 12)
    picture, words = rect.inset(10, 6).cut_left(30, 8)
    page.image(picture.centred(30), advice.picture if ":" in advice.picture else f"ink:{advice.picture}")
    fault, mend = words.cut_top(words.h * 0.46)
    page.text(fault, advice.fault, 18, INK, bold=True, align="left")
    page.text(mend, advice.mend, 15, INK, align="left")
