from calibration.demo_cards import demo_face
from companion.core.box import Box
from companion.games.something_wild.demo.table import WildDemo
from companion.store import Store
from companion.vision.pictures import encode
from tests.companion.tracking.tables import FOREST, new_host, turns
from ui.parts.demo_table import DemoTable


def test_an_owners_box_is_dealt_only_from_the_pictures_that_it_was_taught(tmp_path):
    store, table, own = Store(tmp_path), DemoTable({FOREST.game: WildDemo}, 1), Box("own", FOREST.game, FOREST.contents)
    store.boxes.save(own, [(label, encode(demo_face(FOREST.name, label))) for label in ("red-1", "red-2")])
    bare = table.read()
    table.lay_out(new_host(store, own, events=turns("blue-1", "blue-2")))
    assert (table.read() == bare).all()
    assert {action.key for action in table.actions} == {"play:red-1", "play:red-2"}
    table.actions[0].do()
    assert (table.read() != bare).any() and table.actions == []
    table.lay_out(None)
    assert (table.read() == bare).all()
    store.close()
