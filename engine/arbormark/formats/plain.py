"""Links in plain text or Markdown. Headings become folders."""

import re
from itertools import islice, pairwise

from arbormark.formats.collector import Collector
from arbormark.formats.decoding import lines_of
from arbormark.formats.markup import unescape
from arbormark.tree import ROOT

_START = r"(?:(?:https?|ftp|file)://|www\.(?=\w))"
_ADDRESS = r"""(?:[^\s<>"`()\[\]“”«»，。、；（）]++|\([^\s<>"()]*+\)|\[[^\s<>"\[\]]*+\])++"""
_LABEL = r"(?:[^\[\]\\\n]++|\\.|\[[^\[\]\n]*+\])*+"
_LINK = re.compile(
    rf"""\[(?P<label>{_LABEL})\]
         (?: \(\s*+<?(?P<target>{_START}{_ADDRESS})>?(?:\s++"[^"]*+")?\s*+\)
           | :\s++<?(?P<defined>{_START}{_ADDRESS})>? )
       | <?\b(?P<bare>{_START}{_ADDRESS})>?""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r"(#{1,6})[ \t]+(\S.*)")
_CLOSING_MARKS = re.compile(r" #++$")
_CODE_OR_TOP_HEADING = re.compile(r"(?<![^\r\n])(?:(```|~~~).*?(?:\1|\Z)|#[ \t])", re.DOTALL)
_IMAGE = re.compile(rf"!\[{_LABEL}\]\([^()]*+\)")
_BADGE = re.compile(rf"\[{_IMAGE.pattern}\]\([^()]*+\)")  # a link whose whole label is a picture
_LABELLED = re.compile(rf"\[({_LABEL})\]\([^()]*+\)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_BULLET = re.compile(r"\s*+(?:[-*+•>]|\d++[.)])\s++(?:\[[ xX]\]\s)?")
_GLUE = " \t\r\n\xa0-–—:|,;·*_"
_SAMPLE_LINES = 50


def read_plain(text: str, found: Collector) -> None:
    headings = _Headings(found, has_title=_has_title(text))
    titles_above = _has_titles_above(text)
    in_code, above = False, ""
    for line in lines_of(text):
        if line.startswith(("```", "~~~")):
            in_code = not in_code
        elif not in_code and (heading := _HEADING.match(line)):
            headings.enter(len(heading[1]), _plain(_CLOSING_MARKS.sub("", heading[2].rstrip())))
        count = len(found.nodes)
        _add_links(found, headings, line, above)
        above = line if titles_above and len(found.nodes) == count and line[:1] != "#" else ""


class _Headings:
    """The headings above a line. One becomes a folder when the first link is found below it."""

    def __init__(self, found: Collector, *, has_title: bool) -> None:
        self._found = found
        self._top_level = 2 if has_title else 1
        self._open: list[tuple[int, str]] = []
        self._folders = [ROOT]

    def enter(self, level: int, title: str) -> None:
        self._open = [heading for heading in self._open if heading[0] < level]
        del self._folders[len(self._open) + 1 :]
        if level >= self._top_level:
            self._open.append((level, title))

    def folder(self) -> int:
        for _, title in self._open[len(self._folders) - 1 :]:
            self._folders.append(self._found.folder(self._folders[-1], title))
        return self._folders[-1]


def _add_links(found: Collector, headings: _Headings, line: str, above: str) -> None:
    """The words around a link are its title or description, if it is the only link on its line."""
    if "![" in line:
        line = _IMAGE.sub("", _BADGE.sub("", line))
    links = _LINK.finditer(line)
    link, alone = next(links, None), True
    while link:
        following = next(links, None)
        alone = alone and not following
        url, description = link["target"] or link["defined"], ""
        if url:
            title = _plain(link["label"])
            if alone:
                description = _plain(line[link.end() :]).lstrip(_GLUE + ".")
        else:
            url, title = link["bare"].rstrip(".,;:!?*'’"), ""
            if alone:
                before, after = _words(line[: link.start()]), _words(line[link.end() :])
                title, description = (before, after) if before else (after or _words(above), "")
        found.link(headings.folder(), found.with_scheme(url), title, description=description)
        link = following


def _has_title(text: str) -> bool:
    """A lone first-level heading names the document, and is no folder."""
    headings = (match for match in _CODE_OR_TOP_HEADING.finditer(text) if not match[1])
    return len(list(islice(headings, 2))) == 1


def _has_titles_above(text: str) -> bool:
    """Whether lines of words and lone addresses take turns, as in a pasted list of tabs."""
    lines = filter(None, map(str.strip, islice(lines_of(text), _SAMPLE_LINES)))
    lone = [bool(_LINK.fullmatch(line)) for line in lines]
    return bool(lone) and not lone[0] and not any(a and b for a, b in pairwise(lone))


def _words(text: str) -> str:
    bullet = _BULLET.match(text)
    words = text[bullet.end() if bullet else 0 :].strip(_GLUE).rstrip('(["').lstrip(')]"').strip(_GLUE)
    return words if any(map(str.isalnum, words)) else ""


def _plain(markdown: str) -> str:
    if "](" in markdown:
        markdown = _LABELLED.sub(r"\1", _IMAGE.sub("", markdown))
    if "*" in markdown or "`" in markdown:
        markdown = markdown.replace("**", "").replace("`", "")
    return unescape(_ESCAPED.sub(r"\1", markdown) if "\\" in markdown else markdown).strip()
