from contextlib import closing

from arbormark.library.actions import move_to_trash, new_link
from arbormark.library.library import Library
from arbormark.tree import ROOT
from arbormark_app.ui.delivery import Backlog, mark_delivered


def test_the_backlog_follows_edits_the_trash_and_undo(tmp_path):
    with closing(Library(tmp_path / "library.arbormark")) as library:
        backlog = Backlog()
        with library.edit("Add") as draft:
            one, other = (new_link(draft, ROOT, f"https://{name}.example/", name) for name in ("a", "b"))
        counts = [backlog.count(library)]
        mark_delivered(library, library.tree)
        counts.append(backlog.count(library))
        for edit in (lambda d: d.update(one, title="Renamed"), lambda d: move_to_trash(d, [other])):
            with library.edit("Change") as draft:
                edit(draft)
            counts.append(backlog.count(library))
        for _ in range(2):
            library.undo()
            counts.append(backlog.count(library))
    assert counts == [2, 0, 1, 2, 1, 0]
