import pytest
from PySide6.QtWidgets import QTableView

from arbormark.library.locations import library_for
from arbormark.pages.cache import TextCache
from arbormark.places import default_library
from arbormark_app.ui.dragging import Dragged
from arbormark_app.ui.trash import delete_nodes
from arbormark_resources import SAMPLE
from tests.files import on_disk, write_files
from tests.support import named
from tests.sync.disk import interrupt_apply

FILES = ("<b>a.txt", "b.txt", "Tax/c.txt")


@pytest.fixture
def root(tmp_path):
    write_files(tmp_path / "Documents", *FILES)
    return tmp_path / "Documents"


@pytest.fixture
def person(launch, root):
    """Has dragged both loose files to a folder."""
    person = launch(root)
    tree = person.session.tree
    person.drag_to_folder(named(tree, "Tax").id, Dragged(branch=tuple(person.session.pile)))
    return person


def rows(person):
    model = person.dialog().findChild(QTableView).model()
    return [[model.index(row, column).data() for column in range(3)] for row in range(model.rowCount())]


def apply(person):
    person.press("Apply to disk…")
    person.press("Make these moves", person.dialog())


def test_sorted_files_are_offered_a_move_and_no_browser(person):
    person.keys("Ctrl+Z")
    person.list.selectAll()
    person.bench.commands.accept.trigger()
    person.settle()
    person.press("Move the files…")
    assert len(rows(person)) == 2


def test_moves_are_shown_then_made_and_undo_brings_them_back(person, root):
    before = on_disk(root)
    person.press("Apply to disk…")
    assert rows(person) == [["Move", "<b>a.txt", "Tax/<b>a.txt"], ["Move", "b.txt", "Tax/b.txt"]]
    person.press("Cancel", person.dialog())
    assert on_disk(root) == before
    apply(person)
    assert sorted(on_disk(root)) == ["Tax/<b>a.txt", "Tax/b.txt", "Tax/c.txt"]
    person.keys("Ctrl+Z")
    apply(person)
    assert on_disk(root) == before


def test_a_step_that_fails_after_the_preview_is_reported(person, root):
    person.press("Apply to disk…")
    (root / "b.txt").write_text("edited meanwhile")
    person.press("Make these moves", person.dialog())
    assert rows(person) == [["Skip", "b.txt", "has changed since the scan"]]


@pytest.mark.parametrize(("answer", "filed"), [("Finish", 3), ("Put the files back", 1)])
def test_the_next_start_offers_to_finish_or_roll_back(person, launch, root, answer, filed):
    person.window.close()
    interrupt_apply(library_for(root))
    person = launch()
    assert "after 1 of 2 steps" in person.dialog().text()
    person.press(answer, person.dialog())
    assert (len(list((root / "Tax").iterdir())), len(on_disk(root))) == (filed, 3)


def test_downloads_join_the_pile(person, tmp_path):
    write_files(tmp_path, "Downloads/d.txt")
    person.menu("Also sort another folder…")
    person.choose_file(tmp_path / "Downloads")
    assert person.session.pile == {named(person.session.tree, "d.txt").id}


def test_a_damaged_library_is_restored_only_with_consent(launch):
    person = launch(SAMPLE, default_library())
    items = person.session.tree.items
    person.window.close()
    default_library().write_bytes(b"damage")
    person = launch()
    person.press("Cancel", person.dialog())
    assert default_library().read_bytes() == b"damage"
    person = launch()
    person.press("Restore", person.dialog())
    assert person.session.tree.items == items


def test_deleting_for_good_deletes_the_text_and_not_the_file(person, root):
    item = named(person.session.tree, "b.txt")
    for is_final in (False, True):
        assert item.url in TextCache().documents()
        delete_nodes(person.window, person.session, [item.id])
        if is_final:
            person.press("Delete", person.dialog())
        person.settle()
    assert item.url not in TextCache().documents()
    assert (root / "b.txt").exists()


def test_a_files_path_is_shown_as_the_system_spells_it(launch, tmp_path):
    write_files(tmp_path / "Mes reçus", "impôts 100%.txt", "Tax/c.txt")
    assert str(tmp_path / "Mes reçus" / "impôts 100%.txt") in launch(tmp_path / "Mes reçus").texts()
