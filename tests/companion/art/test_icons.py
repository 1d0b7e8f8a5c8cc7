from itertools import combinations

import cv2
import numpy as np
import pytest

from companion.art.palette import INK, PALETTE, PANEL
from companion.core.seats import COLOUR_WORDS, Seat
from companion.games.magicians.rules.box import ATTRIBUTES
from ui.games.catalog import all_pictures

ICON_NAMES, icon = tuple(all_pictures().icons.drawings), all_pictures().icons.draw


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in np.array(colour) / 255]
    return np.dot(linear, (0.2126, 0.7152, 0.0722))


def test_every_colour_word_has_a_colour():
    assert set(PALETTE) == set(COLOUR_WORDS)


@pytest.mark.parametrize("dark", [INK, PANEL])
def test_seat_colours_stand_out_from_the_ink_and_the_panel(dark):
    assert min((luminance(PALETTE[seat]) + 0.05) / (luminance(dark) + 0.05) for seat in Seat) >= 4.5


def test_every_icon_is_a_square_with_something_drawn_and_clear_corners():
    for name in ICON_NAMES:
        picture = icon(name, 40)
        alpha = np.array(picture)[..., 3]
        assert (picture.mode, picture.size) == ("RGBA", (40, 40)), name
        assert (alpha > 200).sum() > 40, name
        assert not alpha[::39, ::39].any(), name


def test_no_two_icons_are_the_same():
    names = [name for name in ICON_NAMES if name.count(":") < 2]
    assert len({icon(name, 24).tobytes() for name in names}) == len(names)


def test_any_icon_can_be_had_in_ink_alone():
    for name in ICON_NAMES:
        pixels = np.array(icon(f"ink:{name}", 32)).astype(int)
        solid = pixels[pixels[..., 3] > 128][:, :3]
        assert len(solid) > 20, name
        assert abs(solid - INK).max() <= 3, name


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_die_shows_its_pips_in_white_and_in_ink(pips):
    for face in (np.array(icon(f"die:{pips}", 48))[..., 0], np.array(icon(f"ink:die:{pips}", 48))[..., 3]):
        regions, _ = cv2.connectedComponents((face[5:-5, 5:-5] < 128).astype(np.uint8))
        assert regions - 1 == pips


def test_a_seat_keeps_its_shape_in_another_colour():
    own, other = icon("shape:yellow", 48), icon("shape:yellow:pink", 48)
    assert own.getchannel("A").tobytes() == other.getchannel("A").tobytes()
    assert (own.getpixel((24, 24))[:3], other.getpixel((24, 24))[:3]) == (PALETTE["yellow"], PALETTE["pink"])


@pytest.mark.parametrize("names", [[f"shape:{seat}" for seat in Seat], [f"figure:{n}" for n in range(6)]])
def test_shapes_and_figures_are_told_apart_without_colour(names):
    masks = [np.array(icon(f"ink:{name}", 24))[..., 3] > 128 for name in names]
    assert min((one ^ other).sum() for one, other in combinations(masks, 2)) > 15


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_an_attribute_takes_the_colour_that_is_asked_about(attribute):
    def green_pixels(name):
        return (np.array(icon(name, 64))[..., :3] == PALETTE["green"]).all(axis=2).sum()

    assert green_pixels(f"about:{attribute}:green") > 40
    assert green_pixels(f"about:{attribute}") == 0


def test_an_owners_own_words_get_a_fallback_picture():
    assert icon("about:hat:turkos", 32) == icon("about:hat", 32)
    assert icon("about:skägg", 32) == icon("about:", 32) != icon("about:hat", 32)
    assert icon("about:skägg", 32).getbbox()


@pytest.mark.parametrize("name", ["", "nothing", "ink:nothing", "die:7", "shape:pink", "avatar:pink", "figure:6"])
def test_an_unknown_name_is_a_key_error(name):
    with pytest.raises(KeyError):
        icon(name, 32)


def test_a_picture_with_no_size_is_refused():
    with pytest.raises(ValueError, match="0 by 0"):
        icon("yes", 0)
