"""Where each node of a linked directory lies, while steps move them about."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

import msgspec

from arbormark.formats.local_file import path_in, uri_below, uri_in
from arbormark.library.links import Link, State, piles_of
from arbormark.tree import ROOT


class Verb(StrEnum):
    MAKE = "make"  # a directory
    MOVE = "move"
    REMOVE = "remove"  # an empty directory


class Step(msgspec.Struct, frozen=True):
    """One change on disk. Journals store it under these field names."""

    verb: Verb
    source_uri: str  # making and removing have one place, which is both source and target
    target_uri: str
    link: int
    node: int
    parent: int = ROOT  # the node of the directory that it ends in
    stamp: str = ""  # how the scan saw the file; a directory has none
    along: bool = False  # it moves not the node, but a directory that must stay beside it

    @property
    def source(self) -> Path:
        return path_in(self.source_uri)

    @property
    def target(self) -> Path:
        return path_in(self.target_uri)

    def reversed(self) -> Step:
        verb = {Verb.MAKE: Verb.REMOVE, Verb.REMOVE: Verb.MAKE}.get(self.verb, Verb.MOVE)
        return Step(verb, self.target_uri, self.source_uri, self.link, self.node)


class Layout:
    def __init__(self, link: Link, known: Mapping[str, State]) -> None:
        self._anchors = {ROOT: link.location} | {known[key].node: key for key in piles_of(link, known)}
        self._places = {
            state.node: (state.parent, uri_in(key).rpartition("/")[2]) for key, state in known.items()
        }

    def __contains__(self, node: int) -> bool:
        return node in self._places or node in self._anchors

    def parent(self, node: int) -> int:
        return self._places[node][0]

    def uri(self, node: int) -> str:
        names = []
        while node not in self._anchors:
            node, name = self._places[node]
            names.append(name)
        return "/".join([self._anchors[node].removesuffix("/"), *reversed(names)])

    def uri_below(self, parent: int, name: str) -> str:
        return uri_below(self.uri(parent), name)

    def follow(self, step: Step) -> None:
        if step.along:
            return
        if step.verb is Verb.REMOVE:
            self._places.pop(step.node, None)
        elif step.parent in self:
            self._places[step.node] = (step.parent, step.target_uri.rpartition("/")[2])
