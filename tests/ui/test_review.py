import threading
import weakref

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from arbormark.formats.netscape_export import export_html
from arbormark.library.library import Author
from arbormark.suggest import revise
from arbormark.suggest.plan import Grade
from arbormark.tree import ROOT, Tree
from arbormark.workspace import read
from arbormark_app.ui import planner
from arbormark_app.ui.lists.painter import Press
from arbormark_app.ui.snapshot import Snapshot
from arbormark_resources import SAMPLE
from tests.support import make_tree, named


def proposals(person):
    return [heading for heading in person.headings() if heading.folder < 0]


def title_of(person, heading):
    return person.session.plan.new_folders[heading.folder].title


@pytest.mark.usefixtures("with_model")
def test_the_summary_counts_what_waits_and_names_its_source(person):
    plan = person.session.plan
    sure = sum(suggestion.grade is Grade.SURE for suggestion in plan.suggestions)
    assert (
        f"{len(plan.suggestions)} to sort: {sure} sure, {len(plan.new_folders)} new folders" in person.texts()
    )
    assert "Sorting Other bookmarks." in person.texts()


def test_accept_all_sure_is_one_click_and_one_undo_step(person):
    session, before = person.session, person.session.tree
    sure = {s.item: s.candidates[0].folder for s in session.plan.suggestions if s.grade is Grade.SURE}
    person.press("Accept all sure")
    assert sure
    assert session.pile.isdisjoint(sure)
    assert all(session.tree.item(item).parent == folder for item, folder in sure.items() if folder > 0)
    assert session.history[0].author is Author.SUGGESTION
    person.keys("Ctrl+Z")
    assert session.tree.nodes == before.nodes


@pytest.mark.parametrize(("key", "rank"), [("Return", 0), ("A", 0), ("1", 0), ("2", 1), ("3", 2)])
def test_a_key_files_the_item_and_moves_on(person, key, rank):
    session, (first, second, *_) = person.session, person.headings()[0].items
    wanted = session.plan.path(session.tree, session.suggestions[first].candidates[rank].folder)
    person.keys(key)
    assert session.tree.path(session.tree.item(first).parent) == wanted
    assert session.selection == (second,)


@pytest.mark.usefixtures("with_model")
def test_keys_faster_than_the_library_lose_nothing(person):
    session, items = person.session, person.headings()[0].items[:3]
    person.keys("Down", "Up")
    for _ in items:
        QTest.keyClick(person.list, Qt.Key.Key_Return)
    person.settle()
    (folder,) = {session.tree.item(key).parent for key in items}
    assert [item.id for item in session.tree.loose_items(folder)] == items


def test_a_rejected_folder_does_not_return(person):
    session, heading = person.session, next(h for h in person.headings() if h.folder > 0)
    person.click_row(heading.items[0])
    person.keys("R", "F5")
    assert heading.folder not in [c.folder for c in session.suggestions[heading.items[0]].candidates]


def test_skipping_changes_nothing(person):
    tree, items = person.session.tree, person.headings()[0].items
    person.keys("S")
    assert (person.session.tree, person.session.selection) == (tree, (items[1],))


def test_move_by_typing_part_of_a_name(person):
    session, (first, second, *_) = person.session, person.headings()[0].items
    person.keys("M")
    person.type("pyt")
    person.keys("Return", "M")
    assert session.tree.item(first).parent == named(session.tree, "Python").id
    person.type("Telescopes")
    person.keys("Return")
    assert session.tree.item(second).parent == named(session.tree, "Telescopes").id
    assert named(session.tree, "Telescopes").parent == session.division.home


def test_a_heading_takes_its_whole_group(person):
    first, second, *_ = person.headings()
    person.keys("Left", "Return")
    assert person.session.pile.isdisjoint(first.items)
    assert person.list.current == second
    person.click_row(second, button=Press.ACCEPT)
    assert person.session.pile.isdisjoint(second.items)


def test_a_candidate_on_the_right_files_the_item(person):
    session, (item,) = person.session, person.session.selection
    folder = session.suggestions[item].candidates[2].folder
    person.press(f"File in {session.path(folder)}")
    assert session.tree.item(item).parent == folder


def test_rows_close_up_under_the_pointer_and_nothing_else_moves(person):
    view = person.list
    item = person.headings()[4].items[0]
    QTest.mouseMove(view.viewport(), person.cell(item).center())
    visible = [view.rows[number] for number in view.on_screen()]
    top, place = view.cell(view.on_screen().start).top(), person.cell(item)
    person.click_row(item, button=Press.ACCEPT)
    visible.remove(item)
    assert [view.rows[number] for number in view.on_screen()][: len(visible)] == visible
    assert view.cell(view.on_screen().start).top() == top
    assert view.cell(view.number_of(person.headings()[4].items[0])) == place


@pytest.mark.usefixtures("with_model")
def test_a_renamed_proposal_keeps_its_name_through_a_full_run(person):
    heading, tree = proposals(person)[0], person.session.tree
    person.click_row(heading)
    person.keys("F2")
    person.type("Night & day")
    person.keys("Return", "F5")
    assert person.session.tree is tree
    assert title_of(person, proposals(person)[0]) == "Night & day"
    assert set(proposals(person)[0].items) == set(heading.items)


@pytest.mark.usefixtures("with_model")
def test_proposals_can_be_merged_moved_and_dissolved(person):
    session, (first, second, *_) = person.session, proposals(person)
    person.click_row(first)
    person.drag_to_folder(second.folder)
    person.keys("F5")
    assert {session.suggestions[item].candidates[0].folder for item in (*first.items, *second.items)} == {
        second.folder
    }

    person.click_row(second)
    person.press("Move the folder…")
    person.type("work")
    person.keys("Return")
    assert session.plan.new_folders[second.folder].parent == named(session.tree, "Work").id

    person.press("Dissolve")
    person.keys("F5")
    assert not any(c.is_new for item in second.items for c in session.suggestions[item].candidates)


def test_the_slider_gives_fewer_folders_without_clustering_again(launch, tmp_path):
    export_html(Tree(replace(item, parent=ROOT) for item in read(SAMPLE).tree.items), tmp_path / "loose.html")
    person = launch(tmp_path / "loose.html")
    session = person.session
    dendrogram, counts = session.plan.dendrogram, []
    for key in (Qt.Key.Key_End, Qt.Key.Key_Home):
        QTest.keyClick(person.bench.review.detail, key)
        person.settle()
        counts.append(len(session.plan.new_folders))
    assert counts[0] > counts[1]
    assert session.plan.dendrogram is dendrogram


def test_a_folder_leads_to_what_waits_for_it(person):
    python = named(person.session.tree, "Python").id
    person.click_folder(python)
    assert person.list.current.folder == python
    assert person.list.number_of(person.list.current) in person.list.on_screen()


def test_any_folder_can_be_sorted_or_left_alone(person):
    session, python = person.session, named(person.session.tree, "Python").id
    items = {item.id for item in session.tree.loose_items(python)}
    person.click_folder(python)
    person.menu("Sort this")
    assert items <= session.suggestions.keys()
    person.click_folder(python)
    person.menu("Leave alone")
    assert items.isdisjoint(session.suggestions)
    assert all(c.folder != python for s in session.plan.suggestions for c in s.candidates)


def test_another_tree_can_guide_the_sorting(launch, tmp_path):
    export_html(
        make_tree("Python type hints", "Python decorators", "Sourdough bread"), tmp_path / "loose.html"
    )
    person = launch(tmp_path / "loose.html")
    person.menu("Other bookmarks…")
    person.choose_file(SAMPLE)
    session = person.session
    assert "Sorting Top level. Guided by sample.html." in person.texts()
    person.click_row(person.headings()[0], button=Press.ACCEPT)
    assert session.tree.path(named(session.tree, "Python decorators").parent)[-2:] == (
        "Programming",
        "Python",
    )
    assert len(session.tree.items) == 3


def test_the_heading_that_has_scrolled_away_can_still_be_pressed(person):
    view, heading = person.list, next(heading for heading in person.headings() if len(heading.items) > 3)
    view.verticalScrollBar().setValue((view.number_of(heading) + 2) * view.painter.height)
    row, cell = view.row_at(QPoint(200, 5))
    assert row == heading
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.painter.buttons(row, cell)[Press.ACCEPT].center()
    )
    person.settle()
    assert person.session.pile.isdisjoint(heading.items)


def test_a_huge_library_learns_only_when_asked_and_lets_the_old_analysis_go(person, monkeypatch):
    monkeypatch.setattr(planner, "_HUGE", 100)
    session = person.session
    person.keys("Return")
    assert not session.planner.findChild(QTimer).isActive()
    old = weakref.ref(session.analysis)
    session.planner.analyse()
    assert session.analysis is None
    (item,) = session.selection
    person.keys("Return")
    assert item not in session.pile
    assert session.analysis.tree is session.tree
    assert old() is None


def test_a_revised_plan_is_shown_just_as_a_fresh_one_would_be(person):
    session = person.session
    key, home = session.now.proposed[0].id, session.division.targets[-1].id
    for revision, *values in ((revise.rename, "Renamed"), (revise.move, home), (revise.dissolve,)):
        session.reshape(plan := revision(session.plan, key, *values))
        assert session.now == Snapshot.of(session.now.state, plan)


def test_the_gui_thread_prepares_no_snapshot_however_fast_the_keys(person, monkeypatch):
    threads, prepare = set(), Snapshot.of
    monkeypatch.setattr(
        Snapshot, "of", lambda *args: threads.add(threading.current_thread()) or prepare(*args)
    )
    before = len(person.session.pile)
    for _ in range(8):
        QTest.keyClick(person.list, Qt.Key.Key_Return)
    person.settle()
    assert len(person.session.pile) == before - 8
    assert threads
    assert threading.main_thread() not in threads


@pytest.mark.parametrize("by_button", [False, True])
def test_the_list_does_not_follow_a_rejected_item_to_its_next_folder(person, by_button):
    first, second, *_ = person.headings()[0].items
    person.click_row(first)
    QTest.mouseMove(person.list.viewport(), person.cell(first).center())
    if by_button:
        person.click_row(first, button=Press.REJECT)
    else:
        person.keys("R")
    assert first not in person.headings()[0].items
    assert (person.list.verticalOffset(), person.session.selection) == (0, (second,))


def test_undoing_a_new_folder_brings_its_proposal_back_after_a_full_run(person, qtbot):
    session = person.session
    name = session.names(person.headings()[0].folder)
    person.keys("Return", "F5", "Ctrl+Z")
    qtbot.waitUntil(lambda: name in [session.names(folder.id) for folder in session.now.proposed])


def test_a_decision_does_not_restart_a_huge_run_that_was_cancelled(person, monkeypatch):
    monkeypatch.setattr(planner, "_HUGE", 100)
    session, (item,) = person.session, person.session.selection
    session.planner.analyse()
    for runner in session.runners:
        runner.cancel()
    person.settle()
    person.keys("Return")
    assert item not in session.pile
    assert session.analysis is None
    assert session.suggestions.keys() == session.pile
    person.keys("F5")
    assert session.analysis.tree is session.tree
