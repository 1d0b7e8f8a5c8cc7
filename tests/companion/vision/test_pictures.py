import contextlib
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion.errors import BadInput
from companion.vision.pictures import decode, encode, load_picture

RED = (0, 0, 255)
STORED = encode(np.random.default_rng(0).integers(0, 256, (24, 16, 3), np.uint8))


@pytest.mark.parametrize(
    ("mode", "colour", "loaded"),
    [
        ("RGB", (255, 0, 0), RED),
        ("L", 90, (90, 90, 90)),
        ("1", 1, (255, 255, 255)),
        ("RGBA", (255, 0, 0, 255), RED),
        ("RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("LA", (0, 0), (255, 255, 255)),
        ("I;16", 90 * 257, (90, 90, 90)),
    ],
)
def test_any_kind_of_picture_loads_as_blue_green_red(tmp_path, mode, colour, loaded):
    path = tmp_path / "glasögon 魔.png"
    Image.new(mode, (6, 4), colour).save(path)
    picture = load_picture(path)
    assert (picture.shape, picture.dtype) == ((4, 6, 3), np.uint8)
    assert (picture == loaded).all()


def test_a_photo_is_turned_as_its_exif_says(tmp_path):
    image, exif = Image.new("RGB", (40, 20)), Image.Exif()
    image.paste("white", (0, 0, 20, 20))
    exif[0x0112] = 6  # The left side is the top.
    image.save(tmp_path / "photo.jpg", exif=exif)
    picture = load_picture(tmp_path / "photo.jpg")
    assert picture.shape == (40, 20, 3)
    assert picture[5].min() > 240 and picture[35].max() < 15


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"file,label\n", "not a picture"),
        (STORED[:-200], "damaged"),
        (b"P6 9000 9000 255 ", "64 million pixels"),
        (b"P6 90000 90000 255 ", "64 million pixels"),
    ],
)
def test_a_file_that_is_no_use_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    (tmp_path / "card.jpg").write_bytes(content)
    with pytest.raises(BadInput, match=f"card.jpg .*{cause}"):
        load_picture(tmp_path / "card.jpg")


@pytest.mark.parametrize(("name", "cause"), [("gone.png", "does not exist"), ("", "folder"), ("a\0b", "file name")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(BadInput, match=cause):
        load_picture(tmp_path / name)


def test_a_stored_face_keeps_thin_coloured_lines():
    face = np.full((48, 32, 3), 255, np.uint8)
    face[:, 10] = RED
    assert np.abs(decode(encode(face)).astype(int) - face).max() < 20


def test_an_oversized_stored_face_is_refused():
    file = io.BytesIO()
    Image.new("1", (2100, 2100)).save(file, "PNG")
    with pytest.raises(BadInput, match="4 million pixels"):
        decode(file.getvalue())


@given(st.integers(0, len(STORED)), st.binary(max_size=8))
def test_damaged_data_gives_a_picture_or_a_refusal(where, damage):
    with contextlib.suppress(BadInput):
        assert decode(STORED[:where] + damage + STORED[where + 4 :]).shape[2] == 3
