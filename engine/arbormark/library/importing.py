"""Taking a source into the library, for the first time or again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from arbormark.errors import LibraryError
from arbormark.formats.directory import read_directory
from arbormark.formats.local_file import path_in
from arbormark.formats.source import Kind, Source, blaming
from arbormark.library.database import has_moves_under_way
from arbormark.library.library import Author, Library
from arbormark.library.links import (
    Link,
    State,
    add_link,
    find_link,
    links,
    load_states,
    piles_of,
    store_states,
)
from arbormark.library.locations import directory_libraries
from arbormark.library.merging import Tally, merge
from arbormark.library.originals import keep_original
from arbormark.places import default_library
from arbormark.presence import is_folder
from arbormark.progress import Progress
from arbormark.tree import ROOT, Item, Tree
from arbormark.wording import counted


@dataclass(frozen=True)
class ImportReport:
    name: str
    kind: Kind
    tally: Tally
    notices: tuple[str, ...] = ()
    left_as_it_was: str = ""  # why, if nothing was merged

    @property
    def added(self) -> int:
        return self.tally.added

    @property
    def sentence(self) -> str:
        """What was added, what was skipped and why."""
        if self.left_as_it_was:
            return f"The library's copy of {self.name} was left as it is, because {self.left_as_it_was}."
        tally = self.tally
        noun = "file" if self.kind is Kind.DIRECTORY else "link"
        new = [counted(n, word) for n, word in ((tally.added, noun), (tally.folders, "folder")) if n]
        nothing = "No new links" if tally.annotated else "Nothing new"
        clauses = [f"Added {' and '.join(new)} from {self.name}" if new else f"{nothing} in {self.name}"]
        for count, clause in (
            (tally.annotated, "took the tags and notes of {} already in the library"),
            (tally.changed, "updated {} that changed there"),
            (tally.removed, "removed {} no longer there"),
            (tally.kept, "kept your changes to {}"),
            (tally.present, "skipped {} already in the library"),
            (tally.deleted_here, "skipped {} that you had deleted"),
        ):
            if count:
                clauses.append(clause.format(counted(count, noun)))
        return "; ".join(clauses) + "."


def location_of(source: Source) -> str:
    """What tells this source from all others of its kind."""
    return source.path.resolve().as_uri() if source.path else source.name


def import_source(
    library: Library, source: Source, *, into_pile: bool = False, progress: Progress | None = None
) -> ImportReport:
    """Merge a source, with its folders or as loose items, in one undo step.

    A profile, directory or browser stays linked. Importing it again follows its changes, and is no undo step.
    """
    progress = progress or Progress()
    progress.step("Adding to the library")
    if source.kind is Kind.DIRECTORY:
        if into_pile:
            raise LibraryError(f"{source.name}: a folder of files keeps its subfolders, so it is no pile.")
        source = _with_its_piles(library, source, progress)
    with library.writing() as sql:
        link = None if source.kind is Kind.FILE else find_link(library, source.kind, location_of(source))
        if link is None:
            refuse_to_mix(library, source.kind, source.name)
            tally = _take_in(library, source, into_pile, progress)
        elif source.kind is Kind.DIRECTORY and has_moves_under_way(sql):
            return ImportReport(source.name, source.kind, Tally(), left_as_it_was="moves are unfinished")
        elif not source.tree.children(ROOT) and library.tree.items:
            # More likely a drive that is not mounted than a collection that was deleted.
            return ImportReport(source.name, source.kind, Tally(), left_as_it_was="it looks empty now")
        else:
            tally = _follow(library, link, source.tree, progress)
    return ImportReport(source.name, source.kind, tally, source.notices)


def refuse_to_mix(library: Library, kind: Kind, name: str) -> None:
    """A library mirrors one directory, or holds bookmarks. Mixed, a merge would join their folders."""
    path, is_directory = library.path, kind is Kind.DIRECTORY
    if links(library, Kind.DIRECTORY) or (not is_directory and path in directory_libraries()):
        raise LibraryError(f"{path}: belongs to a folder of files, so {name} needs another library.")
    is_for_bookmarks = bool(library.tree.children(ROOT)) or path.resolve() == default_library().resolve()
    if is_directory and is_for_bookmarks:
        raise LibraryError(f"{path}: is for bookmarks, so the folder {name} needs a library of its own.")


def _take_in(library: Library, source: Source, into_pile: bool, progress: Progress) -> Tally:
    # Undoing a directory's first scan would only leave its library blank.
    author = Author.SOURCE if source.kind is Kind.DIRECTORY else Author.PERSON
    theirs = _loose(source.tree) if into_pile else source.tree
    known = _from_all_files(library) if source.kind is Kind.FILE else {}
    with library.edit(f"Import {source.name}", author) as draft:
        merged = merge(draft, theirs, known, source.kind)
        progress.check()
        if draft.changes or source.kind is not Kind.FILE:
            link = add_link(library, source.kind, location_of(source), source.name, into_pile=into_pile)
            store_states(library, link, merged.states)
            keep_original(source)
    return merged.tally


def _follow(library: Library, link: Link, theirs: Tree, progress: Progress) -> Tally:
    known = load_states(library, link)
    with library.edit(f"Follow {link.name}", Author.SOURCE) as draft:
        theirs = _loose(theirs) if link.into_pile else theirs
        merged = merge(draft, theirs, known, link.kind, _shared(library, link))
        progress.check()
        changed = {key: state for key, state in merged.states.items() if known.get(key) != state}
        store_states(library, link, changed, gone=known.keys() - merged.states.keys())
    return merged.tally


def read_linked_directory(
    library: Library, link: Link, progress: Progress | None = None, more_piles: Sequence[Path] = ()
) -> Source:
    """With the directories elsewhere that are being sorted into it."""
    return read_directory(path_in(link.location), progress, piles=[*_piles(library, link), *more_piles])


def _piles(library: Library, link: Link) -> list[Path]:
    """Deleting a pile's folder from the library ends its sorting."""
    known, tree = load_states(library, link), library.tree
    folders = {key: known[key].node for key in piles_of(link, known)}
    kept = (key for key, folder in folders.items() if folder in tree.nodes and folder not in tree.trash)
    return list(filter(_is_still_there, map(path_in, kept)))


def _is_still_there(pile: Path) -> bool:
    with blaming(pile):
        return is_folder(pile)


def _with_its_piles(library: Library, source: Source, progress: Progress) -> Source:
    """A scan that leaves out the library's piles must not read as their deletion."""
    link = find_link(library, Kind.DIRECTORY, location_of(source))
    scanned = [path_in(folder.key) for folder in source.tree.subfolders(ROOT) if folder.role]
    if link and not set(_piles(library, link)).issubset(scanned):
        return read_linked_directory(library, link, progress, scanned)
    return source


def _loose(tree: Tree) -> Tree:
    items = (node for node in tree.walk(trash=False) if isinstance(node, Item))
    return Tree(replace(item, parent=ROOT, position=index) for index, item in enumerate(items))


def _from_all_files(library: Library) -> dict[str, State]:
    """Exports are saved under ever new names, so all imported files share one memory."""
    files = links(library, Kind.FILE)
    return {key: state for link in files for key, state in load_states(library, link).items()}


def _shared(library: Library, link: Link) -> set[int]:
    """What a deletion in one profile must not take away, because another browser still has it."""
    if link.kind is not Kind.PROFILE:
        return set()
    others = (other for other in links(library) if other != link)
    return {state.node for other in others for state in load_states(library, other).values()}
