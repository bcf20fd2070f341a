"""Which addresses are never fetched, as far as the address itself tells."""

import ipaddress
import re
from contextlib import suppress
from itertools import pairwise
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

type Query = list[tuple[str, str]]

PRIVATE = "is on this computer or a private network"
MALFORMED = "is no valid address"
_MAX_LENGTH = 4000

_PRIVATE_NAME = re.compile(r"[^.:]*|.*\.(?:localhost|local|localdomain|internal|lan|home|corp|home\.arpa)")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LEAVES = re.compile(r"\b(?:(?:log|sign) ?(?:out|off)|un ?sub(?:scribe)?|opt ?out|abmelden|deconnexion)\b")
_ACTS = re.compile(
    r"(?:confirm(?:ation)?|delete|del|remove|destroy|verify|verification|(?:de)?activate|activation|cancel|reset"
    r"|revoke|approve|accept|decline|reject|unfollow|vote|purge)(?:account|e?mail|user|password|item|post)?"
)
_STATIC_PAGE = re.compile(r"\.(?:html?|pdf|md|txt)$")
_EXTENSION = re.compile(r"\.[a-z]{2,4}$")
_SEARCH_KEYS = frozenset(["q", "query", "search", "search_query", "s", "term", "tag", "title"])

_SECRET_KEY = re.compile(
    r"token|secret|passw|signature|credential|session|sessid|(?:api|access|auth|private)[_-]?key"
    r"|(?:^|[_.-])(?:key|auth|authorization|sig|sid|otp|jwt|pwd|pass|ticket|nonce|hmac)$"
)
_SECRET_SEGMENT = re.compile(r"token|invit(?:e|ation)s?|magic(?:-?link)?|auth|secret|session|share|key")
_TRACKING_KEY = re.compile(r"utm_\w+|[fgd]b?clid|msclkid|list")
_WEB_TOKEN = re.compile(r"eyJ[\w-]{8,}\.[\w-]{8,}\.")
_LONG_RUN = re.compile(r"[A-Za-z0-9_+=-]{28,}")
_HEX = re.compile(r"[0-9a-f]{32,}", re.I)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_REVISION = re.compile(r"^gist\.|/(?:commits?|blob|tree|raw|hash)/")  # where a hash is no secret
_CHANGE_OF_KIND = re.compile(r"(?=[a-z][A-Z]|[A-Za-z][0-9]|[0-9][A-Za-z])")


def refusal(url: str, *, allow_private: bool) -> str:
    """Why this address is not fetched, or nothing. What its name resolves to is checked on connecting."""
    if not url[:8].lower().startswith(("http://", "https://")):
        return "is no web address"
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0 or "\\" in parts.netloc or len(url) > _MAX_LENGTH:
            return MALFORMED
    except ValueError:
        return MALFORMED
    if "@" in parts.netloc:
        return "holds a user name"
    segments = [segment for segment in re.split("[/;]", unquote(parts.path)) if segment]
    query = parse_qsl(parts.query.replace(";", "&"), keep_blank_values=True)
    if _acts(parts, segments, query):
        return "may do something when it is opened"
    if (
        _WEB_TOKEN.search(url)
        or _names_secret(parts, segments, query)
        or _has_token_in_query(query)
        or _has_token_in_path(parts, segments)
    ):
        return "seems to hold a secret token"
    return PRIVATE if not allow_private and looks_private(parts.hostname) else ""


def host_of(url: str) -> str:
    """Of an address that is not refused as malformed."""
    return (urlsplit(url).hostname or "").rstrip(".")


def site_of(url: str) -> str:
    return host_of(url).removeprefix("www.")


def is_name(host: str) -> bool:
    """As opposed to an IP address."""
    return ":" not in host and not host.replace(".", "").isdigit()


def looks_private(host: str) -> bool:
    if not is_name(host):
        with suppress(ValueError):
            return not is_public(host)
    return bool(_PRIVATE_NAME.fullmatch(host.rstrip(".")))


def is_public(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    if isinstance(address, ipaddress.IPv6Address):
        if address.is_site_local:
            return False
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast and not address.is_reserved


def _acts(parts: SplitResult, segments: list[str], query: Query) -> bool:
    """Commands are short: `/account/delete` is one, and `/how-to-delete-a-branch` an article."""
    phrases = [segment for before, segment in pairwise(["", *segments]) if before != "wiki"]
    phrases += [part for pair in query if pair[0].lower() not in _SEARCH_KEYS for part in pair]
    subdomain = (parts.hostname or "").partition(".")[0]
    return any(map(_says_leave, [subdomain, *phrases])) or any(_says_act(each, query) for each in phrases)


def _says_leave(phrase: str) -> bool:
    words = _words(phrase)
    return len(words) <= 4 and bool(_LEAVES.search(" ".join(words))) and words[0] != "how"


def _says_act(phrase: str, query: Query) -> bool:
    """A command is likelier with parameters, and less likely as the name of a plain file."""
    words = _words(phrase)
    most_words = 3 if query else (1 if _STATIC_PAGE.search(phrase) else 2)
    return len(words) <= most_words and any(map(_ACTS.fullmatch, words))


def _words(phrase: str) -> list[str]:
    words = (word.lower() for word in _WORD.findall(_EXTENSION.sub("", phrase)))
    return [word for word in words if word not in ("my", "your")]


def _names_secret(parts: SplitResult, segments: list[str], query: Query) -> bool:
    """Parameters also stand in the fragment, and in the path as `;jsessionid=`."""
    elsewhere = parse_qsl("&".join([parts.fragment.rpartition("?")[2], *segments]))
    return any(value and _SECRET_KEY.search(key.lower()) for key, value in (*query, *elsewhere))


def _has_token_in_query(query: Query) -> bool:
    for key, value in query:
        if key.lower() == "code" and len(value) >= 6:
            return True
        is_opaque = any(_HEX.search(part) or _UUID.search(part) or _is_random(part) for part in (key, value))
        if is_opaque and not _TRACKING_KEY.fullmatch(key):
            return True
    return False


def _has_token_in_path(parts: SplitResult, segments: list[str]) -> bool:
    for before, segment in pairwise(["", *segments]):
        if _SECRET_SEGMENT.fullmatch(before.lower()) and len(_CHANGE_OF_KIND.findall(segment)) >= 3:
            return True
        is_hash = _HEX.fullmatch(segment) and not _REVISION.search(parts.netloc + parts.path)
        if is_hash or _is_random(segment):
            return True
    return False


def _is_random(text: str) -> bool:
    """Words seldom change between small letters, capitals and digits; random strings do all the time."""
    return any(
        not _HEX.search(run) and not _UUID.search(run) and len(_CHANGE_OF_KIND.findall(run)) > len(run) / 4.5
        for run in _LONG_RUN.findall(text)
    )
