"""An å is an å, whether it is written as one character or as two."""

from contextlib import closing
from random import Random
from unicodedata import normalize

import pytest

from calibration.box_file import export_box, import_box
from calibration.labels import load_labels
from calibration.teaching_files import faces_of, teach_card
from companion.core.box import Box
from companion.errors import BadInput
from companion.store import Store
from tests.support.random_play import face

either_way = pytest.mark.parametrize(("first", "later"), [("NFC", "NFD"), ("NFD", "NFC")])


@either_way
def test_a_box_and_a_label_are_found_in_either_spelling_and_keep_their_first(tmp_path, first, later):
    (box, label), (box_again, label_again) = (
        (normalize(form, "Vår"), normalize(form, "blå")) for form in (first, later)
    )
    with closing(Store(tmp_path)) as store:
        teach_card(store, box, label, [face(Random(1))])
        assert teach_card(store, box_again, label_again, [face(Random(1))]) == (label, [])
        assert [taught for taught, _face in faces_of(store, box_again)] == [label, label]
        export_box(store, box_again, tmp_path / "box")
        assert import_box(store, tmp_path / "box", box_again).name == box
        assert store.boxes.free_name(box_again) == f"{box_again} 2"
        store.boxes.save(Box("Another"))
        with pytest.raises(BadInput, match="already"):
            store.boxes.rename("Another", box_again)


def test_a_list_may_be_copied_from_a_chat(tmp_path):
    (tmp_path / "show.csv").write_text("```csv\nfile,label\na.jpg,blue\xa0hat\n```\n", "utf-8")
    assert [(row.file.name, row.label) for row in load_labels(tmp_path)] == [("a.jpg", "blue hat")]


@either_way
def test_a_list_finds_its_pictures_as_a_mac_or_windows_would(tmp_path, first, later):
    (picture := tmp_path / normalize(first, "Vår/blå.JPG")).parent.mkdir()
    picture.touch()
    text = normalize(later, "file;label\nvår\\blå.jpg;blå\n")
    (tmp_path / "show.csv").write_bytes(text.encode("cp1252" if later == "NFC" else "utf-8"))
    assert [(row.file, row.label) for row in load_labels(tmp_path)] == [(picture, normalize(later, "blå"))]
