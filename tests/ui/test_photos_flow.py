import pytest

from calibration.games.magicians import MagicianBox
from calibration.games.something_wild import WildSet
from companion.core.box import Box
from companion.core.sightings import CardObservation
from companion.core.snapshots import BACK
from companion.games.something_wild.rules.cards import DECK, Card
from tests.support.boxes import add_pictures
from tests.support.commands import show
from tests.support.teaching_table import POWERS, TOWER, face
from tests.ui.photo_tour import OURS, photo, photographed_set
from tests.ui.test_something_wild_flow import play
from ui.games.catalog import all_pictures
from ui.games.something_wild.pictures import Photographed
from ui.toolkit.pictures import Photo


def drawn(visit, key):
    return next(item.picture for item in visit.page.items if getattr(item, "key", None) == key)


def photographed(label):
    return Photographed(POWERS.get(label) or Card(label), Photo(photo(label)))


def test_rows_and_powers_show_the_photos_that_the_box_has(visit):
    play(photographed_set(visit).start("something-wild").touch("reveal:a:p3"), "red-4 yellow-2")
    assert drawn(visit, "power:a:p3") == photographed("p3")
    assert (drawn(visit, "card:red-4:0"), drawn(visit, "card:yellow-2:0")) == (photographed("red-4"), "yellow-2")


def test_a_photo_that_is_learnt_in_play_shows_at_once(visit):
    photographed_set(visit, labels=POWERS).start("something-wild").touch("reveal:a:p3")
    show(visit.host, CardObservation("blue-2", face=face("blue-2"), printed=True))
    visit.wait()
    assert drawn(visit, "card:blue-2:0") == photographed("blue-2")


def test_combined_sets_show_no_photo_that_may_be_of_the_other_set(visit):
    photographed_set(photographed_set(visit, "Other", labels=("red-4",)))
    visit.start("something-wild", before=("box", "box:Other", "undo")).touch("reveal:a:p3")
    assert not any(
        isinstance(getattr(item, "picture", None), Photographed) and not item.key for item in visit.page.items
    )
    play(visit.touch("reveal:b:p0"), "red-4")
    shown = [drawn(visit, key) for key in ("power:a:p3", "power:b:p0", "card:red-4:0")]
    assert shown == [photographed("p3"), POWERS["p0"], "red-4"]


@pytest.mark.parametrize("size", [(1, 1), (31, 40), (64, 70), (66, 150), (288, 288)])
@pytest.mark.parametrize("data", [photo("red-4"), b"no picture"], ids=["whole", "damaged"])
@pytest.mark.parametrize("what", [DECK[0], POWERS["p0"]], ids=["card", "power"])
def test_a_photo_is_drawn_within_any_room(what, data, size):
    image = all_pictures().draw(Photographed(what, Photo(data)), *size)
    assert image.width <= max(size[0], 12) and image.height <= max(size[1], 12)


def test_a_back_is_given_to_the_card_that_it_really_shows_and_another_is_removed(visit):
    boxes = photographed_set(visit, labels=(BACK,)).kiosk.store.boxes
    add_pictures(boxes, OURS, [(BACK, photo("green-2"))])
    visit.touch("boxes", f"box:{OURS}", "review", "backs", "picture:1", "relabel", "card:green-2")
    assert [(one.label, one.data) for one in boxes.pictures(OURS)] == [
        (BACK, photo(BACK)),
        ("green-2", photo("green-2")),
    ]
    visit.touch("remove-picture").press("yes").wait()
    assert [one.label for one in boxes.pictures(OURS)] == ["green-2"]
    assert "card:green-2" in visit.page.targets and "backs" not in visit.page.targets


def test_the_owner_sets_a_picture_aside_that_is_no_card(visit):
    photographed_set(visit, labels=("green-2",)).touch("boxes", f"box:{OURS}", "review", "card:green-2")
    visit.touch("relabel", "not-a-card")
    assert [one.label for one in visit.kiosk.store.boxes.pictures(OURS)] == [BACK]


@pytest.mark.parametrize("kind", [WildSet, MagicianBox])
def test_backs_count_as_no_card_of_the_box(visit, kind):
    def looked_through():
        words = [visit.touch("boxes", f"box:{OURS}").words]
        cards = set(visit.touch("review").page.targets)
        while "page+" in visit.page.targets:
            cards |= set(visit.touch("page+").page.targets)
        visit.window.stack.go_home()
        return words, {key for key in cards if key.startswith("card:")}

    store = visit.kiosk.store
    store.boxes.save(Box(OURS, kind.ruleset.id, TOWER.contents if kind is MagicianBox else {}))
    before = looked_through()
    add_pictures(store.boxes, OURS, [(BACK, photo(BACK))])
    assert looked_through() == before
