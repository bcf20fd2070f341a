"""What the window derives from a library and a plan. Made on workers, since it grows with the library."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import msgspec

from arbormark.atomic import atomic_write
from arbormark.errors import ArbormarkError
from arbormark.library.library import Library, Step
from arbormark.library.links import Link, links
from arbormark.pile import Division, divide
from arbormark.places import cache_folder, private_folder
from arbormark.suggest import revise
from arbormark.suggest.plan import Grade, NewFolder, Plan, Suggestion
from arbormark.tree import ROOT, Folder, Role, Tree
from arbormark_app.ui.text import folder_title, tr
from arbormark_app.ui.theme import Shades, folder_shades

_UNSPOKEN = (Role.TOOLBAR, Role.MENU)  # people keep their own folders here, and need not be told so
_GRADES = {grade: rank for rank, grade in enumerate(Grade)}


@dataclass(frozen=True)
class State:
    """All that follows from one revision of the library."""

    tree: Tree
    revision: int
    division: Division
    pile: frozenset[int]
    unsorted: Counter[int]  # how much of the pile lies in each folder
    loose: Counter[int]  # how many items lie directly in each folder outside the trash
    places: frozenset[int]
    shades: Shades
    history: list[Step]
    links: list[Link]

    @classmethod
    def of(cls, library: Library, before: State | None = None) -> State:
        snapshot = library.snapshot
        tree, division = snapshot.tree, divide(snapshot.tree)
        places = {ROOT}
        for folder in tree.folders:
            if folder.parent in places and folder.role is not Role.TRASH:
                places.add(folder.id)
        return cls(
            tree=tree,
            revision=snapshot.revision,
            division=division,
            pile=frozenset(item.id for item in division.pile),
            unsorted=Counter(item.parent for item in division.pile),
            loose=Counter(item.parent for item in tree.items if item.parent in places),
            places=frozenset(places),
            shades=before.shades if before and before.tree.folders == tree.folders else folder_shades(tree),
            history=library.history(),
            links=links(library),
        )

    def fit(self, plan: Plan) -> Plan:
        return revise.fit(plan, self.tree, self.pile, self.places)


@dataclass(frozen=True)
class Snapshot:
    """A state, and a plan that fits it."""

    state: State
    plan: Plan
    suggestions: dict[int, Suggestion]
    groups: dict[int | None, list[int]]  # item ids by their first candidate, surest first
    waiting_below: Counter[int]  # suggestions for each folder and its subfolders
    names: dict[int, tuple[str, ...]]  # each folder's path as it is shown
    sure: int

    @classmethod
    def of(cls, state: State, plan: Plan) -> Snapshot:
        return cls._of_fitting(state, state.fit(plan))

    @classmethod
    def _of_fitting(cls, state: State, plan: Plan) -> Snapshot:
        groups = {
            key: [s.item for s in sorted(group, key=_certainty)] for key, group in plan.by_target().items()
        }
        by_item, folders = {s.item: s for s in plan.suggestions}, _folders(state, plan)
        sure = sum(suggestion.grade is Grade.SURE for suggestion in plan.suggestions)
        return cls(state, plan, by_item, groups, _waiting_below(folders, groups), _names(folders), sure)

    @property
    def proposed(self) -> list[NewFolder]:
        """The new folders that are some item's first choice, and those above them."""
        return [folder for folder in self.plan.new_folders.values() if self.waiting_below[folder.id]]

    @classmethod
    def opening(cls, library: Library) -> Snapshot:
        """With the plan that was on show last time, unless the library has changed since."""
        state, plan = State.of(library), Plan()
        with suppress(OSError, ArbormarkError, msgspec.DecodeError):
            plan = msgspec.msgpack.decode(_plan_file(library).read_bytes(), type=Plan)
        return cls.of(state, plan if plan.revision == state.revision else Plan())

    def succeeded_by(self, plan: Plan) -> Snapshot:
        return self._of_fitting(self.state, revise.carry_over(self.plan, self.state.fit(plan)))

    def revised(self, plan: Plan) -> Snapshot:
        """With our plan as the person has revised it. A rename or a move leaves the items as they are."""
        state = self.state
        plan = revise.refit(plan, state.tree, state.pile, state.places)
        if plan.suggestions is not self.plan.suggestions:
            return self._of_fitting(state, plan)
        folders = _folders(state, plan)
        return replace(
            self, plan=plan, waiting_below=_waiting_below(folders, self.groups), names=_names(folders)
        )

    def keep_plan(self, library: Library) -> None:
        """For the next start. It is only a cache, so a failure is no matter."""
        plan = msgspec.structs.replace(self.plan, revision=self.state.revision, notices=())
        with (
            suppress(ArbormarkError),
            atomic_write(_plan_file(library), overwrite=True, private=True) as file,
        ):
            file.write(msgspec.msgpack.encode(plan))


def forget_plan(library: Library) -> None:
    _plan_file(library).unlink(missing_ok=True)


def _folders(state: State, plan: Plan) -> list[Folder | NewFolder]:
    return [*state.tree.folders, *plan.new_folders.values()]


def _waiting_below(folders: list[Folder | NewFolder], groups: dict[int | None, list[int]]) -> Counter[int]:
    below = Counter({key: len(items) for key, items in groups.items() if key is not None})
    for folder in reversed(folders):
        if count := below.get(folder.id):
            below[folder.parent] += count
    return below


def _names(folders: list[Folder | NewFolder]) -> dict[int, tuple[str, ...]]:
    names: dict[int, tuple[str, ...]] = {ROOT: (tr("Top level"),)}
    roots = {ROOT}
    for folder in folders:
        title = folder_title(folder)
        names[folder.id] = (title,) if folder.parent in roots else (*names[folder.parent], title)
        if folder.parent == ROOT and isinstance(folder, Folder) and folder.role in _UNSPOKEN:
            roots.add(folder.id)
    return names


def _certainty(suggestion: Suggestion) -> tuple[int, float]:
    return _GRADES[suggestion.grade], -suggestion.candidates[0].probability if suggestion.candidates else 0


def _plan_file(library: Library) -> Path:
    """Named after the path too, since a copy of a library has the same identity but goes its own way."""
    name = sha256(f"{library.fact('identity')} {library.path.resolve().as_uri()}".encode()).hexdigest()[:24]
    return private_folder(cache_folder() / "plans") / f"{name}.msgpack"
