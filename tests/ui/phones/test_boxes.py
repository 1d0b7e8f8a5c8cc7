"""Photos and box files from a phone."""

import io
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from calibration.box_file import MOST_BYTES
from companion.vision.pictures import MAX_PIXELS
from tests.support.phones import photo_of_the_magicians, request
from tests.support.teaching_table import rest
from ui.phones.limits import MOST_PHOTO_BYTES

BOX_FILE = Path(__file__).parents[2] / "fixtures" / "first-evening" / "magicians.tcbox"


@pytest.fixture
def phone(table, new_phone):
    phone = new_phone(table.touch("boxes", "phone"), "boxes").join()
    table.touch("yes")
    return phone


def send(phone, what, body, name="mine.x", **headers):
    return request(
        phone.visit, "POST", f"/boxes/{what}?name={quote(name)}", body, Cookie=phone.cookie, **headers
    ).status


def fetch(phone, name):
    return request(phone.visit, "GET", f"/boxes/file?name={quote(name)}", Cookie=phone.cookie)


def test_a_box_file_goes_to_the_kiosk_and_comes_back_whole(table, phone):
    assert send(phone, "file", BOX_FILE.read_bytes()) == 204
    assert "“Tower” is on the kiosk now." in phone.words
    assert "box:Tower" in table.page.targets

    fetched = fetch(phone, "Tower")
    assert fetched.headers.get_filename() == "Tower.tcbox"
    assert send(phone, "file", fetched.body) == 204
    assert list(table.kiosk.phones.desk.boxes) == ["Tower"]  # The very same box is not added twice.


def test_a_photo_stands_in_for_the_camera_on_one_screen(table, phone):
    table.touch("yes", "game:magicians", "magicians")
    assert "Send a photo from the phone." in table.words and "hands" not in str(table.words)

    assert send(phone, "photo", photo_of_the_magicians()) == 204
    rest(table).press("yes")

    assert "Touch everyone with a hat" in table.words
    assert table.kiosk.camera.photos.newest is None


@pytest.mark.parametrize(
    ("what", "size", "cause"),
    [("photo", MOST_PHOTO_BYTES + 1, "limit is 32 MB"), ("file", MOST_BYTES + 1, "limit is 128 MB")],
)
def test_a_file_that_is_too_large_is_refused_before_it_is_sent(phone, what, size, cause):
    assert send(phone, what, None, Content_Length=str(size)) == 422
    assert f"mine is too large: the {cause}." in phone.words


def test_a_photo_with_too_many_pixels_is_refused(phone):
    file = io.BytesIO()
    Image.new("1", (8000, MAX_PIXELS // 8000 + 1)).save(file, "PNG")
    assert send(phone, "photo", file.getvalue()) == 422
    assert "million pixels" in phone.words


@pytest.mark.parametrize(
    ("what", "said"),
    [("photo", "Kiosken kan inte läsa det fotot."), ("file", "Filen är skadad, eller är ingen askfil.")],
)
def test_a_refusal_is_in_the_phones_language_with_no_decoders_words(phone, what, said):
    whole = photo_of_the_magicians() if what == "photo" else BOX_FILE.read_bytes()
    assert (
        request(phone.visit, "POST", f"/boxes/{what}?language=sv", whole[: len(whole) // 2], Cookie=phone.cookie).status
        == 422
    )
    assert phone.look().visit.kiosk.phones.desk.news.startswith(said)


@settings(max_examples=20)
@given(
    st.sampled_from(["photo", "file"]),
    st.binary(max_size=20),
    st.text(max_size=9) | st.just("../../x"),
    st.integers(0, 200),
)
def test_a_damaged_file_is_refused_with_its_cause_and_nothing_is_kept(table, phone, what, noise, name, kept):
    table.wait()
    assert send(phone, what, BOX_FILE.read_bytes()[:kept] + noise, name) == 422
    assert "/" not in phone.look().visit.kiosk.phones.desk.news != ""
    assert (table.kiosk.phones.desk.boxes, table.kiosk.camera.photos.newest) == ({}, None)


@settings(max_examples=15)
@given(st.text(max_size=9) | st.sampled_from(["demo-magicians", "../companion.sqlite3"]))
def test_only_the_owners_boxes_can_be_fetched(table, phone, name):
    table.wait()
    assert fetch(phone, name).status == 422


def test_the_phones_leave_ends_with_our_boxes(table, phone):
    table.press("no")
    assert phone.is_cut
    assert send(phone, "file", None) == 403
    assert table.kiosk.camera.why_unusable

    phone.connect().tap("join").look()
    assert table.window.screen is table.window.stack.home


def test_no_other_device_may_send_or_fetch(table, phone, new_phone):
    for other in (new_phone(table).join("green"), new_phone(table, "boxes")):
        assert (send(other, "photo", None), send(other, "file", None), fetch(other, "Tower").status) == (403, 403, 403)
