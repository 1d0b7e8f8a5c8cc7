from companion.core.table import ZoneKind
from tests.support.phones import nodes, request
from tests.ui.subject_tour import wild_table


def source_of(device, kind):
    images = (node[1] for node in nodes(device.look().page["root"]) if node[0] == "img")
    return next((image["src"] for image in images if image.get("class") == kind), None)


def test_a_crop_is_served_only_to_devices_that_are_let_in_and_none_may_keep_it(table, new_phone):
    seen = wild_table(table)
    green, tv, stranger = new_phone(table).join("green"), new_phone(table, "tv").join(), new_phone(table)
    seen.doubt(ZoneKind.PLAYER, 0, "purple-6", "purple-9")
    for device in (green, tv):
        crop = request(table, "GET", source_of(device, "crop"), Cookie=device.cookie)
        assert (crop.status, crop.headers["Cache-Control"]) == (200, "no-store")
        assert request(table, "GET", source_of(device, "plan"), Cookie=device.cookie).status == 200
    assert source_of(stranger, "crop") is None
    assert request(table, "GET", source_of(green, "crop"), Cookie=stranger.cookie).status == 404
