import cv2
import numpy as np
import pytest

from companion.demo_table.dice import draw_cube, draw_die
from companion.demo_table.dice_materials import DiePose, any_look
from companion.errors import BadInput
from companion.vision.die import DieReader
from companion.vision.readings import DieReading
from training.die import trials
from training.pieces import fingers, piece

FELT = (60, 110, 40)


@pytest.fixture(scope="module")
def reader():
    return DieReader()


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def felt(height, width):
    return np.full((height, width, 3), FELT, np.uint8)


def tried(reader, make, count, rng):
    return trials.tally((make(rng) for _ in range(count)), reader.read)


@pytest.mark.parametrize("pips", range(1, 7))
@pytest.mark.parametrize(("side", "width"), [(96, 22), (96, 40), (300, 50), (300, 110), (400, 250)])
def test_every_face_is_read_from_a_small_window_to_a_close_up(reader, rng, side, width, pips):
    picture = felt(side, side)
    draw_die(picture, (side / 2, side / 2), width, pips, rng)
    reading = reader.read(picture)
    assert (reading.pips, reading.sure) == ((pips,), True)


@pytest.mark.parametrize("centre", [(40, 40), (1000, 256), (1870, 1040)])
def test_a_die_is_found_anywhere_in_a_whole_frame(reader, rng, centre):
    picture = felt(1080, 1920)
    draw_die(picture, centre, 30, 5, rng)
    reading = reader.read(picture)
    assert (reading.pips, reading.sure) == ((5,), True)
    assert reading.centres[0] == pytest.approx(centre, abs=8)


def test_a_phone_photo_of_twelve_megapixels_is_read(reader, rng):
    picture = felt(400, 300)
    draw_die(picture, (150, 200), 120, 4, rng)
    assert reader.read(cv2.resize(picture, (3000, 4000))).pips == (4,)


def test_an_ordinary_die_on_any_ground_is_nearly_always_sure(reader, rng):
    result = tried(reader, trials.zone, 60, rng)
    assert result.sure >= 56
    assert result.wrong_while_sure == 0


def test_marbled_faint_and_glaring_dice_are_mostly_read(reader, rng):
    result = tried(reader, trials.hard_window, 150, rng)
    assert result.right >= 138
    assert result.wrong_while_sure == 0


def test_an_empty_table_surely_has_no_die(reader):
    assert reader.read(felt(200, 200)) == DieReading((), sure=True)


def test_two_dice_are_listed_from_left_to_right_and_unsure(reader, rng):
    picture = felt(120, 200)
    draw_die(picture, (140, 50), 36, 2, rng)
    draw_die(picture, (60, 70), 36, 6, rng)
    reading = reader.read(picture)
    assert (reading.pips, reading.sure) == ((6, 2), False)


@pytest.mark.parametrize("gap", [0, 3])
def test_two_dice_that_touch_are_two(reader, rng, gap):
    picture, look = felt(120, 200), any_look(rng, ordinary=True)
    for x, pips in ((80, 5), (120 + gap, 4)):
        draw_cube(picture, (x, 60), 40, pips, look, DiePose(0, 0, 0, 0), rng)
    reading = reader.read(picture)
    assert (reading.pips, reading.sure) == ((5, 4), False)


@pytest.mark.parametrize("turn", [0.1, 0.5, 0.8])
def test_a_cocked_die_is_unsure(reader, rng, turn):
    picture = felt(128, 128)
    draw_cube(picture, (64, 64), 36, 3, any_look(rng, ordinary=True), DiePose(turn, np.radians(48), 1.5, 1), rng)
    reading = reader.read(picture)
    assert (len(reading.pips), reading.sure) == (1, False)


@pytest.mark.parametrize("seed", [4_000_110, 4_000_047, 4_000_060])
def test_a_cocked_die_is_unsure_even_if_one_of_its_faces_passes_for_a_flat_die(reader, seed):
    trial = trials.cocked(np.random.default_rng(seed))
    reading = reader.read(trial.picture)
    assert (reading.pips, reading.sure) == (trial.pips, False)


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_die_half_out_of_the_picture_is_never_a_sure_roll(reader, rng, pips):
    picture = felt(96, 96)
    draw_die(picture, (4, 48), 36, pips, rng)
    reading = reader.read(picture)
    assert not (reading.sure and reading.pips)


def test_a_square_mat_with_a_die_in_its_middle_is_not_a_one(reader, rng):
    picture = felt(400, 400)
    picture[100:300, 100:300] = 235
    draw_die(picture, (200, 200), 36, 4, rng)
    assert reader.read(picture).pips == (4,)


def test_a_card_is_never_a_sure_die(reader, rng):
    assert tried(reader, trials.card, 80, rng).wrong_while_sure == 0


def test_pawns_tokens_and_fingers_are_never_a_sure_die(reader, rng):
    for _ in range(60):
        picture = felt(160, 160)
        piece(picture, 50 + 50j, rng)
        fingers(picture, (120, 120), 20, 4, rng)
        reading = reader.read(picture)
        assert not (reading.sure and reading.pips)


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (500, 3), (41, 39), (257, 97)])
def test_a_picture_of_any_shape_can_be_read(reader, shape):
    assert reader.read(felt(*shape)).pips == ()


def test_a_view_into_a_frame_is_read_and_left_unchanged(reader, rng):
    frame = felt(300, 300)
    draw_die(frame, (150, 150), 40, 3, rng)
    before = frame.copy()
    assert reader.read(frame[90:210, 80:230]).pips == (3,)
    assert (frame == before).all()


@pytest.mark.parametrize("picture", [felt(0, 9), felt(9, 9)[..., 0], felt(9, 9) / 255, np.zeros((9, 9, 4), np.uint8)])
def test_what_is_not_a_colour_picture_is_refused(reader, picture):
    with pytest.raises(BadInput, match="colour picture"):
        reader.read(picture)


def test_a_missing_or_damaged_model_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"die_finder\.onnx"):
        DieReader(tmp_path)
    (tmp_path / "die_finder.onnx").write_bytes(b"not a network")
    with pytest.raises(BadInput, match=r"die_finder\.onnx"):
        DieReader(tmp_path)
