"""The little HTML that bookmark exports use.

Exports are not sound HTML: tags stay open, and titles, addresses and descriptions go unescaped. A parser
that builds a document loses every later link to one `<textarea>` or `<!--` in a description, hides whether
the file was cut off, and takes quadratic time over deep nesting. So readers match whole entries instead,
with patterns that never backtrack.
"""

import html
import re
from html.entities import html5

from arbormark.formats.decoding import with_plain_line_ends

# A tag's attributes. Within quotes anything goes: bookmarklets are full of angle brackets.
ATTRIBUTES = r"""(?:[^<>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+"""
_ATTRIBUTE = re.compile(r"""([^\s="'/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})
_LINE_BREAK = re.compile(r"<br\s*+/?>", re.IGNORECASE)
_LAYOUT = re.compile(
    r"</?(?:a|b|blockquote|body|code|dd|div|dt|em|html|i|img|li|ol|p|pre|span|strong|ul)(?:[\s/][^<>]*+)?>",
    re.IGNORECASE,
)


def parse_attributes(text: str) -> dict[str, str]:
    """By upper-case name."""
    found = {
        name.upper(): double or single or bare for name, double, single, bare in _ATTRIBUTE.findall(text)
    }
    return {name: unescape(value) for name, value in found.items()} if "&" in text else found


def unescape(text: str) -> str:
    """Only references with their semicolon count, so `?a=1&copy=2` stays an address."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def escape(text: str) -> str:
    """With the only five references that Chrome's importer knows."""
    return text.translate(_ESCAPES)


def plain_text(markup: str) -> str:
    """A description without its layout tags. Any other tag was typed by the person, and stays."""
    if "<" in markup:
        markup = _LAYOUT.sub("", _LINE_BREAK.sub("\n", markup))
    return unescape(with_plain_line_ends(markup)).strip()


def _character(match: re.Match[str]) -> str:
    reference = match[0]
    return html.unescape(reference) if reference[1] == "#" else html5.get(reference[1:], reference)
