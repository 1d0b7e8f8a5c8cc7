import contextlib
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from pillow_heif import encode as encode_heic

from companion.errors import BadInput
from companion.vision import pictures
from companion.vision.pictures import decode, encode, load_picture, stored_pixels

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


def quarters():
    image = Image.new("RGB", (192, 128), "red")
    image.paste("white", (0, 0, 96, 64))
    image.paste("blue", (96, 0, 192, 64))
    return image


def saved(kind, orientation):
    image, file = quarters(), io.BytesIO()
    image.getexif()[0x0112] = orientation
    exif = image.info["exif"] = image.getexif().tobytes()
    if kind == "HEIC":  # In tiles, as an iPhone saves it.
        encode_heic("RGB", image.size, image.tobytes(), file, tile_size=64, exif=exif)
    else:
        image.save(file, kind, exif=exif, progressive=True)
    return file.getvalue(), np.asarray(ImageOps.exif_transpose(image))[..., ::-1]


@pytest.mark.parametrize("as_if_large", [False, True])
@pytest.mark.parametrize("kind", ["JPEG", "HEIC", "WEBP", "PNG", "TIFF"])
def test_every_kind_and_size_is_upright_however_it_was_stored(tmp_path, monkeypatch, kind, as_if_large):
    if as_if_large:
        monkeypatch.setattr(pictures, "_LARGE", 0)
        monkeypatch.setattr(pictures, "_STRIP", 5000)
    for orientation in range(1, 9):
        data, upright = saved(kind, orientation)
        (tmp_path / "IMG_0001.JPG").write_bytes(data)
        picture = load_picture(tmp_path / "IMG_0001.JPG")
        assert picture.shape == upright.shape and np.abs(picture.astype(int) - upright).mean() < 6, orientation
        small = load_picture(tmp_path / "IMG_0001.JPG", longest_side=96).astype(int)
        assert np.abs(small - upright[::2, ::2]).mean() < 6, orientation


@given(st.randoms(use_true_random=True))
def test_a_damaged_heic_file_gives_a_picture_or_a_refusal(heic, random):
    where = random.randrange(len(heic))
    with contextlib.suppress(BadInput):
        assert decode(heic[:where] + random.randbytes(random.randrange(5)) + heic[where + 2 :]).shape[2] == 3


def test_a_heic_file_that_has_lost_its_last_tiles_is_refused(heic):
    with pytest.raises(BadInput, match="ends too soon"):
        decode(heic[:-100])


@pytest.fixture(scope="module")
def heic():
    return saved("HEIC", 6)[0]


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_huge_stored_face_is_decoded_small_and_counted_in_full(kind):
    quarters().resize((2000, 2000)).save(file := io.BytesIO(), kind)
    assert decode(file.getvalue()).shape == (960, 960, 3)
    assert stored_pixels(file.getvalue()) == 4_000_000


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
