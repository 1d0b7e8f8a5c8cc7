import logging

import numpy as np
import pytest

from companion.core.table import ZoneKind
from companion.host.views import Plan, PlanZone
from companion.vision.pictures import decode
from tests.support.teaching_table import face
from tests.ui.render_screens import every_screen
from tests.ui.subject_tour import _magicians, _wild, remarking, wild_table
from ui.games.catalog import all_pictures
from ui.toolkit.page import Image
from ui.toolkit.pictures import Crop


def shown(visit, kind):
    return [item for item in visit.page.items if isinstance(item, Image) and isinstance(item.picture, kind)]


def test_a_question_shows_the_crop_of_what_was_seen_and_whose_zone_it_lies_in(visit):
    table = wild_table(visit)
    assert not shown(visit, Crop | Plan)
    table.doubt(ZoneKind.PLAYER, 0, "purple-6", "purple-9")
    (crop,), (plan,) = shown(visit, Crop), shown(visit, Plan)
    assert np.abs(decode(crop.picture.data).astype(int) - face("purple-9")).mean() < 3
    assert plan.picture.outline == table.outline(zone := table.zones[ZoneKind.PLAYER, 0])
    assert PlanZone(zone.rect, "avatar:yellow") in plan.picture.zones
    assert not shown(visit.touch("not-a-card"), Crop | Plan)
    assert visit.game.players["yellow"].table == ("blue-1",)


def test_every_question_about_a_card_offers_not_a_card_and_has_a_large_crop(tmp_path):
    for name, visit in every_screen(tmp_path, "en", (_wild, _magicians)):
        assert ("not-a-card" in visit.page.targets) != name.endswith("die"), name
        assert bool(shown(visit, Plan)) != name.endswith("nothing-to-show"), name
        large = [crop for crop in shown(visit, Crop) if min(crop.rect.w, crop.rect.h) > 160]
        assert bool(large) != name.endswith(("die", "no-crop", "nothing-to-show")), name


def test_a_remark_shows_its_card_until_a_touch_brings_the_piles_back(visit):
    with remarking(wild_table(visit)):
        assert shown(visit, Crop) and "pile:a" not in visit.page.targets
        assert not shown(visit.touch("subject"), Crop) and "pile:a" in visit.page.targets


def test_a_crop_reaches_neither_the_disk_nor_the_log(visit, caplog):
    caplog.set_level(logging.DEBUG)
    crop = shown(wild_table(visit).doubt(ZoneKind.PLAYER, 0, "purple-6", "yellow-9"), Crop)[0].picture.data
    visit.wait(60)
    middle = crop[len(crop) // 2 :][:32]
    assert not any(middle in file.read_bytes() for file in visit.data.rglob("*") if file.is_file())
    assert repr(middle)[2:-1] not in caplog.text


@pytest.mark.parametrize("size", [(1, 1), (90, 50), (420, 420)])
@pytest.mark.parametrize(
    "outline", [((0.5, 0.5),), ((-0.1, 0), (0.1, 0), (0.1, 0.2)), ((0, 0), (1, 0), (1, 1), (0, 1))]
)
def test_a_plan_is_drawn_wherever_the_zones_were_dragged(outline, size):
    rects = ((0, 0, 1, 1), (0.9, 0.9, 0.2, 0.3), (0.5, 0.5, 0.5, 0.5), (-0.2, -0.2, 0.3, 0.3), (0.95, 0.9, 1.3, 1.4))
    image = all_pictures().draw(Plan(tuple(PlanZone(rect, "hand") for rect in rects), outline), *size)
    assert image.width <= max(size[0], 2) and image.height <= size[1]
