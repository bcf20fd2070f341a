"""The operations of an apply, written down first, so that an interrupted one is never taken for the person's
own doing and never made twice."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from urllib.parse import unquote

import msgspec
from msgspec.structs import replace

from arbormark.formats.collector import one_line
from arbormark.library.library import Author, Library
from arbormark.library.links import Link, State, kind_of, load_states, store_states
from arbormark.sync.pending import Action, Operation
from arbormark.tree import Node, Tree

type Made = Sequence[tuple[Operation, str]]  # each with its node's id in the browser
_FACT = "browser journal"


def begin(library: Library, operations: Sequence[Operation]) -> None:
    library.set_fact(_FACT, msgspec.json.encode(operations))


def clear(library: Library) -> None:
    library.set_fact(_FACT, b"")


def settle(library: Library, link: Link, theirs: Tree, made: Made | None) -> None:
    """Record what an apply has done. After an interruption, the browser's tree has to tell."""
    if not (written := library.fact(_FACT)):
        return
    if made is None:
        operations = msgspec.json.decode(written, type=list[Operation])
        made = list(_evidently_made(operations, theirs, load_states(library, link)))
    record_applied(library, link, made)
    # An order that is only half made must not be followed as if the person had chosen it.
    states = load_states(library, link)
    touched = {operation.parent for operation, _ in made}
    reordered = {
        node.key: replace(states[node.key], index=index)
        for folder in theirs.folders
        if folder.key in states and states[folder.key].node in touched
        for index, node in enumerate(theirs.children(folder.id))
        if node.key in states
    }
    store_states(library, link, reordered)
    clear(library)


def record_applied(library: Library, link: Link, made: Made) -> None:
    """Note what the browser now has. Its tree must be imported next.

    That import learns the new order, and follows whatever the browser made of our titles and addresses.
    """
    with library.edit("Apply", Author.SOURCE):
        known = load_states(library, link)
        changed: dict[str, State] = {}
        removed = []
        for operation, key in made:
            if (node := operation.now) is None:
                removed.append(key)
                continue
            state = changed.get(key) or known.get(key)
            if state is None or operation.action is Action.CREATE:
                state = State(node.id, kind_of(node), operation.parent, index=0)
            if operation.action is Action.MOVE:
                changed[key] = replace(state, parent=operation.parent)
            else:
                changed[key] = replace(state, title=node.title, url=getattr(node, "url", ""))
        store_states(library, link, changed, gone=removed)


def _evidently_made(
    operations: Sequence[Operation], theirs: Tree, known: Mapping[str, State]
) -> Iterator[tuple[Operation, str]]:
    keys = {state.node: key for key, state in known.items()}
    there = {node.key: node for node in theirs.walk()}
    strangers = defaultdict[Hashable, deque[str]](deque)  # new there, by their folder and their looks
    for key, node in there.items():
        if key not in known:
            strangers[theirs.nodes[node.parent].key, _looks(node)].append(key)
    for operation in operations:
        found = there.get(keys.get(operation.id, ""))
        parent = keys.get(operation.parent)
        if operation.now is None:
            is_made = found is None
        elif operation.action is Action.CREATE:
            twins = strangers[parent, _looks(operation.now)]
            is_made = bool(twins)
            if is_made:
                keys[operation.id] = twins.popleft()
        elif operation.action is Action.MOVE:
            is_made = found is not None and theirs.nodes[found.parent].key == parent
        else:
            is_made = found is not None and _looks(found) == _looks(operation.now)
        if is_made and operation.id in keys:
            yield operation, keys[operation.id]


def _looks(node: Node) -> Hashable:
    """What survives a browser's tidying of a title and an address."""
    return kind_of(node), one_line(node.title), unquote(getattr(node, "url", "")).casefold().rstrip("/")
