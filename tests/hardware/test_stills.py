import numpy as np
import pytest

from hardware import stills
from hardware.cameras import open_camera
from hardware.errors import Cause, DeviceError
from tests.companion.vision.test_pictures import saved


@pytest.mark.parametrize(("name", "source"), [("IMG_1.HEIC", ""), ("IMG_1.HEIC", "IMG_1.HEIC"), ("photo", "photo")])
def test_an_iphones_photo_is_seen_whole_and_upright(tmp_path, name, source):
    data, upright = saved("HEIC", 6)
    (tmp_path / name).write_bytes(data)
    frame = open_camera(str(tmp_path / source)).read()
    assert frame.shape == upright.shape and np.abs(frame.astype(int) - upright).mean() < 6


@pytest.mark.parametrize("kind", ["JPEG", "HEIC", "PNG"])
def test_a_very_large_picture_is_shrunk(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(stills, "LONGEST_SIDE", 96)
    (tmp_path / "large.jpg").write_bytes(saved(kind, 6)[0])
    assert open_camera(str(tmp_path)).read().shape == (96, 64, 3)


@pytest.mark.parametrize("kept", [20, 400])
def test_a_heic_file_that_is_cut_short_is_refused(tmp_path, kept):
    (tmp_path / "cut.heic").write_bytes(saved("HEIC", 1)[0][:kept])
    with pytest.raises(DeviceError) as refused:
        open_camera(str(tmp_path))
    assert refused.value.cause is Cause.UNREADABLE
