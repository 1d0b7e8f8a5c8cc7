from contextlib import closing

import pytest

from companion.core.box import Box
from companion.core.prompt import Lesson
from companion.errors import BadInput
from companion.store import Store
from companion.store.boxes import MOST_LEARNT
from companion.store.faults import NotSaved
from tests.companion.store.tables import begun, no_room, state

CAT, HAT, TAKE = {"yes_for": ["m1"]}, {"yes_for": ["m2"]}, {"take": True}
OURS = Box("Ours", "magicians", {"magicians": {"m1": {}}, "questions": {"cat": CAT, "hat": HAT, "take": TAKE}})
CHANGES = {
    "forget": lambda boxes, name: boxes.forget(name, "cat"),
    "relabel": lambda boxes, name: boxes.relabel(name, "cat", "dog"),
    "replace_pictures": lambda boxes, name: boxes.replace_pictures(name, "cat", [b"new"]),
    "rename": lambda boxes, name: boxes.rename(name, "Mine"),
}


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.boxes.save(OURS, [("cat", b"c1"), ("hat", b"h1"), ("cat", b"c2"), ("portrait:m1", b"p1")])
        yield store


@pytest.fixture
def boxes(store):
    return store.boxes


def pictures(boxes, label=None, name="Ours"):
    return [taught.data for taught in boxes.pictures(name, label)]


def test_labels_count_pictures_and_include_cards_that_have_only_a_meaning(boxes):
    assert boxes.labels("Ours") == {"cat": 2, "hat": 1, "portrait:m1": 1, "take": 0}


def test_a_forgotten_card_loses_its_pictures_and_its_meaning(boxes):
    boxes.forget("Ours", "cat")
    boxes.forget("Ours", "m1")
    assert boxes.get("Ours").contents == {"magicians": {"m1": {}}, "questions": {"hat": HAT, "take": TAKE}}
    assert pictures(boxes) == [b"h1", b"p1"]


def test_a_relabelled_card_takes_its_pictures_and_meaning_along(boxes):
    boxes.relabel("Ours", "cat", "cat")
    boxes.relabel("Ours", "cat", "dog")
    assert boxes.get("Ours").contents["questions"] == {"dog": CAT, "hat": HAT, "take": TAKE}
    assert pictures(boxes, "dog") == [b"c1", b"c2"]
    with pytest.raises(BadInput, match="no card “cat”"):
        boxes.relabel("Ours", "cat", "dog")


def test_a_card_relabelled_as_a_known_one_joins_it(boxes):
    boxes.relabel("Ours", "cat", "hat")
    assert boxes.get("Ours").contents["questions"] == {"hat": HAT, "take": TAKE}
    assert pictures(boxes, "hat") == [b"c1", b"h1", b"c2"]


def test_pictures_are_replaced_or_deleted_and_their_ids_never_return(boxes):
    last = boxes.pictures("Ours")[-1].id
    boxes.delete_picture(last)
    boxes.replace_pictures("Ours", "cat", [b"c3"])
    boxes.delete_picture(last)
    assert pictures(boxes) == [b"h1", b"c3"]
    assert boxes.get("Ours") == OURS


def test_learning_keeps_the_first_picture_and_the_newest_few(boxes):
    learnt = [bytes([number]) for number in range(20)]
    for picture in learnt:
        boxes.learn(Lesson("Ours", "cat", face=True), picture)
    assert pictures(boxes, "cat") == [b"c1", *learnt[1 - MOST_LEARNT :]]


def test_learning_does_not_thin_out_what_was_taught_on_purpose(boxes):
    boxes.replace_pictures("Ours", "cat", [bytes([number]) for number in range(20)])
    boxes.learn(Lesson("Ours", "cat", face=True), b"new")
    assert boxes.labels("Ours")["cat"] == 20


def test_a_renamed_box_keeps_its_pictures_and_its_games(store, boxes):
    host = begun(store, box=OURS)
    boxes.rename("Ours", name := 'Mormor’s "box"; DROP TABLE boxes; --')
    assert pictures(boxes, name=name) == [b"c1", b"h1", b"c2", b"p1"]
    assert "Ours" not in boxes.all()
    store.games.save(host.journal)
    assert store.games.latest().header.boxes == (name,)
    assert store.games.latest().events == host.journal.events


@pytest.mark.parametrize("name", ["Theirs", "demo-magicians", " ", "a\nb", "x" * 81])
def test_a_box_cannot_take_a_used_or_odd_name(boxes, name):
    boxes.save(Box("Theirs"))
    with pytest.raises(BadInput):
        boxes.rename("Ours", name)
    assert boxes.get("Ours") == OURS


def test_the_name_of_a_deleted_box_is_not_free_while_a_game_knows_it(store, boxes):
    boxes.save(Box("Unplayed"))
    before = state(begun(store, box=OURS).journal)
    boxes.delete("Ours")
    boxes.delete("Unplayed")
    assert (boxes.free_name("Ours"), boxes.free_name("Unplayed")) == ("Ours 2", "Unplayed")
    assert pictures(boxes) == []
    assert state(store.games.latest()) == before


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_all_or_nothing_and_is_counted(boxes, change):
    before, counted = (boxes.all(), boxes.pictures("Ours")), boxes.changes
    with no_room(), pytest.raises(NotSaved):
        CHANGES[change](boxes, "Ours")
    assert (boxes.all(), boxes.pictures("Ours")) == before
    CHANGES[change](boxes, "Ours")
    assert (boxes.all(), boxes.pictures("Ours")) != before
    assert boxes.changes > counted


@pytest.mark.parametrize("change", CHANGES)
def test_a_demo_box_cannot_be_changed(boxes, change):
    with pytest.raises(BadInput, match="demo box"):
        CHANGES[change](boxes, "demo-magicians")


def test_one_bad_label_stores_none_of_the_pictures(boxes):
    with pytest.raises(BadInput, match="will not do"):
        boxes.save(Box("New"), [("fine", b"1"), ("", b"2")])
    assert "New" not in boxes.all()
