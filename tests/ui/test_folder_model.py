import random

import pytest
from PySide6.QtCore import QModelIndex

from arbormark.library.actions import new_folder
from arbormark.tree import ROOT
from arbormark_app.ui.folders.model import FOLDER_ID
from arbormark_app.ui.folders.view import FolderTree
from tests.support import make_tree


def shown(view, parent):
    model = view.model()
    indexes = (model.index(row, 0, parent) for row in range(model.rowCount(parent)))
    return [(i.data(FOLDER_ID), i.data(), view.isExpanded(i), shown(view, i)) for i in indexes]


def expected(tree, parent):
    return [(folder.id, folder.title, True, expected(tree, folder.id)) for folder in tree.subfolders(parent)]


def shuffle(draft, rng):
    """Several changes in one edit, so that branches also swap places and outlive their parents."""
    for _ in range(4):
        tree = draft.tree()
        subject, place = rng.choice(tree.folders), rng.choice([ROOT, *(f.id for f in tree.folders)])
        match rng.randrange(4):
            case 0:
                new_folder(draft, place, f"New {rng.random()}")
            case 1:
                draft.update(subject, title=f"Renamed {rng.random()}")
            case 2 if len(tree.folders) > 3:
                draft.move(tree.children(subject.id), subject.parent)
                draft.remove(subject)
            case _:
                draft.move([subject], place, rng.choice([None, *(f.id for f in tree.subfolders(place))]))


@pytest.mark.parametrize("seed", range(3))
def test_the_folder_tree_follows_any_edit_and_keeps_moved_branches_open(open_session, settle, qtbot, seed):
    session = open_session(make_tree({"A": [{"B": [{"C": []}, {"D": []}]}]}, {"E": [{"F": []}]}))
    view, rng = FolderTree(session), random.Random(seed)
    qtbot.addWidget(view)
    for _ in range(12):
        session.edit("Shuffle", lambda draft: shuffle(draft, rng))
        settle(session)
        assert shown(view, QModelIndex())[1:] == expected(session.tree, ROOT)
