"""From the options that steer learning to an analysis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from arbormark import workspace
from arbormark.errors import ArbormarkError
from arbormark.formats.directory import folder_at, read_directory
from arbormark.formats.source import Kind, Source
from arbormark.pages.stored import links_in
from arbormark.pile import find_folder
from arbormark.progress import Progress
from arbormark.settings import Settings, load_settings
from arbormark.suggest.options import Method, Options
from arbormark.tree import ROOT, Tree
from arbormark.wording import counted
from arbormark_app.cli.common import sources
from arbormark_app.cli.common.terminal import folder_label, say

if TYPE_CHECKING:
    from arbormark.suggest.analysis import Analysis

_MOST_HINTS = 8


@dataclass(frozen=True, kw_only=True)
class Request:
    """The values of `options.learning`."""

    unsorted: tuple[str, ...]
    recursive: bool
    like: tuple[Path, ...]
    detail: int
    method: str
    rounds: int
    model: Path | None
    words_only: bool
    fetch: bool
    allow_private: bool

    def analyse(self, source: Source, progress: Progress) -> Analysis:
        tree, unsorted = _with_unsorted(source, self.unsorted, progress)
        guides = [sources.read(path, None, progress).tree for path in self.like]
        if self.fetch:
            fetch(tree, progress, allow_private=self.allow_private)
        options = Options(
            method=Method(self.method),
            rounds=self.rounds,
            unsorted=unsorted,
            recursive=self.recursive,
            detail=self.detail,
        )
        settings = settings_for(self.model, self.words_only)
        return workspace.analyse(tree, options, progress, settings=settings, like=guides)

    @property
    def paths(self) -> list[Path]:
        """What may be read besides the source."""
        return [*self.like, *(Path(name).expanduser() for name in self.unsorted if name.strip("/ "))]


def _with_unsorted(source: Source, names: Sequence[str], progress: Progress) -> tuple[Tree, tuple[int, ...]]:
    """The tree and the folders to sort. A name that is no folder of the source may be one on disk."""
    folders, on_disk = [], []
    for name in names:
        try:
            folders.append(find_folder(source.tree, name))
        except ArbormarkError:
            on_disk.append(Path(name).expanduser())
            if source.kind is not Kind.DIRECTORY or not on_disk[-1].is_dir():
                raise
    if not on_disk:
        return source.tree, tuple(folders)
    # The second scan numbers its folders anew.
    assert source.path
    tree = read_directory(source.path, progress, piles=on_disk).tree
    ids = {folder.key: folder.id for folder in (tree.folder(ROOT), *tree.folders)}
    inside = (ids[source.tree.folder(folder).key] for folder in folders)
    elsewhere = (ROOT if path.resolve() == source.path else folder_at(tree, path) for path in on_disk)
    return tree, (*inside, *elsewhere)


def fetch(tree: Tree, progress: Progress, *, allow_private: bool, for_health: bool = False) -> None:
    """Read the links' pages. A check of their health trusts earlier results for less long."""
    from arbormark.pages.fetching import HEALTH_MAX_AGE, fetch_urls

    max_age = HEALTH_MAX_AGE if for_health else math.inf
    fetch_urls(links_in(tree), progress, allow_private=allow_private, max_age=max_age)


def settings_for(model: Path | None, words_only: bool) -> Settings:
    """The stored settings, under what --model and --words-only say for this run."""
    settings = load_settings()
    if words_only:
        return replace(settings, use_model=False)
    return replace(settings, use_model=True, model_folder=str(model)) if model else settings


def point_out_folders(analysis: Analysis) -> None:
    """Most people's unsorted links lie in large mixed folders, and not in a catch-all."""
    if folders := analysis.mixed_folders()[:_MOST_HINTS]:
        say("These folders look worth sorting. Name them to `suggest` with --unsorted:")
    for folder_id, size in folders:
        say(f"{counted(size, 'item'):>14}  {folder_label(analysis.tree.path(folder_id))}")
