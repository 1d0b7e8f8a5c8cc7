import numpy as np
import pytest

from ui.toolkit import fonts
from ui.toolkit.fonts import STAND_IN, SYSTEM_FONTS, runs
from ui.toolkit.lettering import fit, letter
from ui.toolkit.page import Page, Rect
from ui.toolkit.theme import TEXT

needs_fonts = pytest.mark.skipif(not (SYSTEM_FONTS / "wqy").is_dir(), reason="scripts/setup installs the fonts")


def drawn(words, width=400, **page):
    text = Page(Rect(0, 0, 800, 480), **page).worded(Rect(0, 0, width, 30), words, 24, TEXT, True, "left", 12)
    return letter(fit(text), 1, TEXT, text.tall)


def inked(image):
    left, top, right, bottom = image.getchannel("A").point(lambda alpha: alpha > 100).getbbox()
    return right - left, bottom - top


@needs_fonts
@pytest.mark.parametrize(
    "name", ["Mia 🦄", "👩‍👧", "❤️", "ليلى", "נועה", "小明", "さくら", "민준", "प्रिया", "น้ำ", "Ζωή"]
)
def test_a_name_in_another_script_is_drawn_as_wide_as_it_is_measured(name):
    assert STAND_IN not in "".join(run.text for run in runs(name, True))
    text = Page(Rect(0, 0, 800, 480)).worded(Rect(0, 0, 400, 30), name, 24, TEXT, True, "left", 12)
    assert inked(drawn(name))[0] == pytest.approx(fit(text).width, abs=12)


def test_a_decomposed_letter_is_drawn_as_the_composed_one():
    assert drawn("A\u030asa").tobytes() == drawn("Åsa").tobytes()


@needs_fonts
def test_two_arabic_words_are_shaped_together_and_so_keep_their_order():
    assert [run.text for run in runs("Hi عبد الله!", True)] == ["Hi ", "عبد الله", "!"]


@needs_fonts
def test_an_emoji_keeps_its_colours():
    pixels = np.array(drawn("🍓")).reshape(-1, 4).astype(int)
    red, green = pixels[pixels[:, 3] > 200][:, :2].mean(axis=0)
    assert red > green + 50


def test_a_letter_that_no_font_has_gets_the_stand_in(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "SYSTEM_FONTS", tmp_path)
    assert [run.text for run in runs("Bo 鑫\u200d", True)] == [f"Bo {STAND_IN}"]


def test_larger_text_is_taller_even_where_it_has_no_room_to_grow():
    usual, large = inked(drawn("Wilhelmina", 100)), inked(drawn("Wilhelmina", 100, large_text=True))
    assert large[0] <= 100 and large[1] > usual[1]
