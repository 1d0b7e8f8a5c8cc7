import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, PngImagePlugin

from companion.errors import BadInput
from companion.vision import pictures


@pytest.fixture
def as_if_large(monkeypatch):
    def begin():
        monkeypatch.setattr(pictures, "_LARGE", 0)
        monkeypatch.setattr(pictures, "_STRIP", 500)
        monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", None)  # It is never decoded whole.

    return begin


def blotches(channels):
    return cv2.resize(np.random.default_rng(0).integers(0, 65536, (9, 12, channels), np.uint16), (120, 90))


@pytest.mark.parametrize("kind", ["RGB", "RGBA", "LA", "16 bits"])
@pytest.mark.parametrize("side", [120, 40])
def test_a_large_png_is_the_same_picture_by_strips(tmp_path, as_if_large, kind, side):
    if kind == "16 bits":
        cv2.imwrite(str(tmp_path / "a.png"), blotches(3), (cv2.IMWRITE_PNG_COMPRESSION, 6))
    else:
        (exif := Image.Exif())[0x0112] = 6
        Image.fromarray((blotches(len(kind)) >> 8).astype(np.uint8)).save(tmp_path / "a.png", exif=exif)
    whole = pictures.load_picture(tmp_path / "a.png", side)
    as_if_large()
    assert cv2.absdiff(pictures.load_picture(tmp_path / "a.png", side), whole).max() <= (0 if side == 120 else 3)


def test_one_that_is_cut_short_is_refused(tmp_path, as_if_large):
    (tmp_path / "a.png").write_bytes(cv2.imencode(".png", blotches(3))[1].tobytes()[:9000])
    as_if_large()
    with pytest.raises(BadInput, match="ends too soon"):
        pictures.load_picture(tmp_path / "a.png", 40)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_large_heic_is_the_same_picture_by_its_tiles(tmp_path, as_if_large, monkeypatch, orientation):
    (exif := Image.Exif())[0x0112] = orientation
    photo = Image.fromarray(cv2.resize((blotches(3) >> 8).astype(np.uint8), (200, 150)))
    how = {"tile_size": 64, "exif": exif.tobytes(), "enc_params": {"preset": "ultrafast"}}
    pillow_heif.from_pillow(photo).save(tmp_path / "a.heic", **how)
    whole = pictures.load_picture(tmp_path / "a.heic", 200)
    assert whole.shape[:2] == ((200, 150) if orientation > 4 else (150, 200))
    as_if_large()
    monkeypatch.setattr(pictures, "_heic_array", None)
    assert cv2.absdiff(pictures.load_picture(tmp_path / "a.heic", 200), whole).mean() < 1
