import itertools

import numpy as np
import pytest

from companion.core.table import ONE_SPOT, Layout, Zone, ZoneKind
from companion.store import Store
from companion.tracking.straightening import straightened, thumbnail
from tests.support.layouts import ready_layout


@pytest.mark.parametrize(("players", "piles"), list(itertools.product((2, 3, 4), (1, 2, 6))))
def test_a_ready_layout_has_a_zone_of_its_own_for_each_player_and_pile(players, piles):
    zones, used = ready_layout("something-wild", players, piles).zones, np.zeros((108, 192), int)
    for zone in zones:
        used[zone.slices(used.shape)] += 1
    assert [zone.kind for zone in zones] == [ZoneKind.PLAYER] * players + [ZoneKind.PILE] * piles and used.max() == 1


def test_a_layout_is_kept_for_its_game_with_no_more_than_a_thumbnail(tmp_path):
    store, layout = Store(tmp_path), ready_layout("magicians")
    store.layouts.save("magicians", layout, thumbnail(np.zeros((1080, 1920, 3), np.uint8)))
    assert (store.layouts.load("magicians"), store.layouts.load("something-wild")) == (layout, ONE_SPOT)
    assert store.layouts.thumbnail("magicians").shape == (54, 96) and store.layouts.thumbnail("something-wild") is None
    store.close()


def test_the_first_stored_format_is_still_read(tmp_path):
    store = Store(tmp_path)
    store.documents.put(
        "layout:magicians", {"layout": {"zones": [{"kind": "die", "index": 0, "rect": [0, 0, 0.5, 1]}]}}
    )
    assert store.layouts.load("magicians") == Layout((Zone(ZoneKind.DIE, 0, (0, 0, 0.5, 1)),))
    store.close()


@pytest.mark.parametrize("rect", [(0.5, 0.5, 0.5, 0.5), (2, 2, 3, 3), (-1, -1, 0, 0), (0.9, 0.9, 0.1, 0.1)])
def test_a_zone_holds_some_pixels_wherever_it_was_dragged(rect):
    assert np.ones((10, 20))[Zone(ZoneKind.DIE, 0, rect).slices((10, 20))].size


@pytest.mark.parametrize("side", [40, 400])
def test_straightening_is_the_same_at_any_resolution(side):
    frame = np.zeros((side, 2 * side, 3), np.uint8)
    frame[:, : side // 2] = 255
    doubled = straightened(frame, Layout((), (2, 0, 0, 0, 1, 0, 0, 0, 1)))
    assert doubled.mean() == pytest.approx(127.5, abs=1)
