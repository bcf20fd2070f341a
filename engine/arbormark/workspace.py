"""The one short API that ties the engine together for every front end."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from arbormark.formats.reader import read_source
from arbormark.formats.source import Kind, Source
from arbormark.library.database import is_library
from arbormark.library.library import Library
from arbormark.places import cache_folder
from arbormark.progress import Progress
from arbormark.settings import Settings, load_settings
from arbormark.suggest.options import Method, Options
from arbormark.tree import Tree

if TYPE_CHECKING:
    from arbormark.features.embeddings import Embedder
    from arbormark.suggest.analysis import Analysis

_KEPT_WORDS = 2000
# The caches for which the download has failed. One try and one notice for each process are enough.
_without_model: set[Path] = set()


def read(path: Path, *, encoding: str | None = None, progress: Progress | None = None) -> Source:
    """Any source: a bookmarks file, a browser profile, a folder of files or a library."""
    if not is_library(path):
        return read_source(path, encoding=encoding, progress=progress)
    with closing(Library(path)) as library:
        return Source(
            tree=library.tree, name=path.name, format="Arbormark library", kind=Kind.FILE, path=path
        )


def texts_of(tree: Tree, progress: Progress) -> Mapping[str, str]:
    """The text of the tree's documents, and of the pages that have been fetched, by address."""
    from arbormark.pages.documents import read_documents
    from arbormark.pages.stored import page_texts

    return page_texts(tree.items) | read_documents(tree.items, progress)


def analyse(
    tree: Tree,
    options: Options | None = None,
    progress: Progress | None = None,
    *,
    settings: Settings | None = None,
    revision: int = 0,
    like: Sequence[Tree] = (),
    quick: bool = False,
    download: bool = True,
    structure: bool = True,
) -> Analysis:
    """Learn how this tree is filed, and how those in `like` are.

    `quick` gives a first answer that does not wait for the model. Without `download`, the model is used
    only if it is there. Without `structure`, there are neither new folders nor a dendrogram.
    """
    from arbormark.suggest.analysis import Analysis

    progress, options = progress or Progress(), options or Options()
    embed = None
    if options.method is Method.AUTO and not quick:
        embed = _embedder(settings or load_settings(), progress, download=download)
    texts = partial(texts_of, progress=progress)
    return Analysis.learn(
        tree, options, texts, embed, progress, revision, like, quick=quick, structure=structure
    )


def keep_words(library: Library, analysis: Analysis) -> None:
    """Keep in the library the words that matter to this person, with their learned weights."""
    words = msgspec.json.encode(analysis.words_that_matter(_KEPT_WORDS))
    if words != library.fact("words"):
        library.set_fact("words", words)


def kept_words(library: Library) -> list[tuple[str, float]]:
    """As of the last analysis, those that matter most first."""
    return msgspec.json.decode(library.fact("words") or b"[]", type=list[tuple[str, float]])


def _embedder(settings: Settings, progress: Progress, *, download: bool) -> Embedder | None:
    from arbormark.features.download import download_model, installed_model
    from arbormark.features.embeddings import Embedder
    from arbormark.features.model import Model, ModelError

    if not settings.use_model:
        return None
    model = Model(Path(settings.model_folder).expanduser()) if settings.model_folder else installed_model()
    if model is None and download and cache_folder() not in _without_model:
        try:
            model = download_model(progress)
        except ModelError as error:
            _without_model.add(cache_folder())
            progress.notice(f"{error} Arbormark works on words alone for now.")
    return Embedder(model) if model else None
