import json

import pytest

from arbormark.errors import SourceError
from arbormark.formats import limits
from arbormark.formats.reader import read_bytes, read_text
from tests.formats.writers import (
    WRITERS,
    chrome,
    firefox,
    many_links,
    pocket_html,
    raindrop,
    safari,
    xbel,
    zipped,
)
from tests.support import make_tree

TREE = many_links(4, per_folder=2)
HAVE_NO_END = {"Raindrop CSV", "Markdown", "Plain text"}
HAVE_NO_DATES = {"Safari plist", "Safari XML plist", "Markdown", "Plain text"}
HAVE_NO_FOLDERS = {"Pinboard JSON", "Plain text"}


def links(tree):
    return [(item.url, item.title) for item in tree.items]


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_links(name):
    source = read_bytes(WRITERS[name](TREE), "file")
    assert (links(source.tree), source.notices) == (links(TREE), ())
    items = source.tree.items
    if name not in HAVE_NO_DATES:
        assert [item.added for item in items] == [item.added for item in TREE.items]
    if name not in HAVE_NO_FOLDERS:
        assert [source.tree.nodes[item.parent].title for item in items] == ["Topic 0"] * 2 + ["Topic 1"] * 2


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - HAVE_NO_END))
def test_a_file_that_is_cut_off_is_refused(name):
    data = WRITERS[name](TREE)
    for tenths in range(2, 10):
        with pytest.raises(SourceError, match="cut off"):
            read_bytes(data[: len(data) * tenths // 10], "file")


@pytest.mark.parametrize("name", WRITERS)
def test_too_many_links_are_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NODES", 2)
    with pytest.raises(SourceError, match="Arbormark's limit"):
        read_bytes(WRITERS[name](TREE), "file")


@pytest.mark.parametrize(
    "name", [n for n in WRITERS if n.startswith(("Chrome", "Firefox", "Safari", "XBEL"))]
)
def test_too_deep_nesting_is_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DEPTH", 2)
    with pytest.raises(SourceError, match="nests folders"):
        read_bytes(WRITERS[name](make_tree({"a": [{"b": [{"c": ["link"]}]}]})), "file")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"roots": {"other": ' + b'{"children": [' * 50_000 + b"]}" * 50_000 + b"}}", "nests folders"),
        (b"<xbel>" + b"<folder>" * 50_000 + b"</folder>" * 50_000 + b"</xbel>", "nests folders"),
        (b"<plist>" + b"<array>" * 50_000 + b"</array>" * 50_000 + b"</plist>", "not a bookmarks file"),
        (b"mozLz40\0\xff\xff\xff\x7f\0", "unpacks to more than"),
        (b'<!DOCTYPE xbel [<!ENTITY a "aa">]><xbel>&a;</xbel>', "XML entities"),
        (b'<!DOCTYPE plist [<!ENTITY a SYSTEM "a.txt">]><plist>&a;</plist>', "XML entities"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_small_files_that_stand_for_huge_ones_are_refused(data, cause):
    with pytest.raises(SourceError, match=cause):
        read_bytes(data, "file")


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    with pytest.raises(SourceError, match="is larger than"):
        read_bytes(xbel(TREE), "file")


@pytest.mark.parametrize(
    "data",
    [
        json.dumps({"name": "package", "homepage": "https://a.example/"}).encode(),
        json.dumps([{"url": "https://a.example/"}]).encode(),
        b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>',
        b"<plist><dict><key>URL</key><string>https://a.example/</string></dict></plist>",
        b"%PDF-1.4\n/URI (https://a.example/)",
        safari(TREE).replace(b"WebBookmarkType", b"SomethingElse!!"),
        zipped({"word/document.xml": "https://a.example/", "page.html": '<a href="https://a.example/">'}),
    ],
    ids=range(7),
)
def test_other_documents_with_addresses_are_not_bookmarks(data):
    with pytest.raises(SourceError, match=r"(not a|no) bookmarks file"):
        read_bytes(data, "file")


@pytest.mark.parametrize("write", [chrome, firefox, raindrop, xbel])
@pytest.mark.parametrize("wrapping", ["\n\n{}", "```text\n{}\n```\n"])
def test_pasted_files_read_like_saved_ones(write, wrapping):
    assert links(read_text(wrapping.format(write(TREE).decode()), "clipboard").tree) == links(TREE)


@pytest.mark.parametrize("write", [chrome, pocket_html, raindrop, xbel])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_byte_order_marks_change_nothing_even_when_doubled(write, encoding):
    assert links(read_bytes(f"\ufeff{write(TREE).decode()}".encode(encoding), "file").tree) == links(TREE)


def test_json_may_follow_a_comment():
    assert links(read_bytes(b"// saved in May\n" + chrome(TREE), "file").tree) == links(TREE)
