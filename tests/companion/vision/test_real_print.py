"""The print on other people's photos, by the photos' own `score.py`. To stay quick, it reads a part of most sets."""

import pytest

from tests.companion.vision.test_real_photos import PHOTOS, pytestmark, score  # noqa: F401


@pytest.fixture
def thirds(score, monkeypatch):  # noqa: F811
    monkeypatch.setitem(score.words.__globals__, "rows", lambda path: score.rows(path)[::3])
    return score


def test_words(thirds):
    counts = thirds.words(PHOTOS / "tables" / "codenames")
    assert counts["right"] == counts["shown"] > 50


@pytest.mark.parametrize("folder", ["tables/uno-rows-whitened", "cards-wall", "cards-dark"])
def test_numbers(thirds, folder):
    counts = thirds.numbers(PHOTOS / folder)
    assert counts["right"] >= 0.93 * counts["shown"] > 0
    assert counts["sure"] >= 0.85 * counts["shown"]
    assert counts["wrong"] == 0


def test_tiles_in_other_colours_and_with_two_digits(score):  # noqa: F811
    counts = score.numbers(PHOTOS / "strangers" / "rummikub-roboflow")
    assert counts["right"] >= 52 and counts["wrong"] <= 1


def test_a_card_of_small_print_that_fills_the_picture(score, monkeypatch):  # noqa: F811
    monkeypatch.setitem(score.words.__globals__, "rows", lambda path: score.rows(path)[-1:])
    counts = score.words(PHOTOS / "strangers" / "bezzerwizzer-norsk")
    assert counts["right"] >= counts["shown"] - 1 > 0
