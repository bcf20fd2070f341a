"""Dates, however an export spells them, as Unix seconds."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from arbormark.formats.source import Unreadable

_FROM_1601_TO_1970 = 11_644_473_600
_TOO_LATE = 10**11  # the year 5138 in seconds, and 1973 in milliseconds
_DAY_NUMBER = re.compile(r"[3-7]\d{4}(?:[.,]\d+)?")  # a spreadsheet's count of days, from 1982 to 2119
_DAY_NUMBER_OF_1970 = 25_569
_LONGEST_SPELLING = 64
_COMPACT = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d(?:\d{6})?")  # 20240131, perhaps with a time
_GROUPED = re.compile(r"\d{1,3}([,.'’\s])\d{3}(?:\1\d{3})+")  # 1,600,000,000
_YEAR_LAST = re.compile(r"\s*(\d\d?)([/.-])(\d\d?)\2(?:\d\d){1,2}\b")
_LOG_STYLE = re.compile(r"(?<=/\d{4}):")  # 10/Oct/2000:13:55:36


def from_unix(count: int) -> int | None:
    """From seconds, milliseconds, microseconds or nanoseconds, whichever gives a believable date."""
    while count >= _TOO_LATE:
        count //= 1000
    return count if count > 0 else None


def from_chrome(microseconds: int | str | None) -> int | None:
    try:
        seconds = int(microseconds or 0) // 1_000_000 - _FROM_1601_TO_1970
    except ValueError:
        return None
    return seconds if 0 < seconds < _TOO_LATE else None


def from_datetime(moment: datetime) -> int | None:
    """A time without a zone is taken as UTC, so that a file reads the same everywhere."""
    seconds = int((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp())
    return seconds if 0 < seconds < _TOO_LATE else None


def is_day_first(dates: Iterable[str]) -> bool | None:
    """Whether a column of dates such as 01/02/2024 starts with the day. None if none of them tells."""
    orders = {_own_order(match) for match in map(_YEAR_LAST.match, dates) if match} - {None}
    return orders.pop() if len(orders) == 1 else None


def parse_date(text: str | None, *, day_first: bool | None = None) -> int | None:
    """None for what is no date. One that could be either of two days is refused."""
    if not text or len(text) > _LONGEST_SPELLING:
        return None
    if text.isdecimal():
        return from_unix(int(text))
    try:
        return from_datetime(datetime.fromisoformat(text))
    except ValueError, OverflowError:
        return _parse_unusual(text.strip(), day_first)


def parse_cell(text: str, *, day_first: bool | None) -> int | None:
    """A date from a table, which a spreadsheet may have rewritten in its own ways."""
    if _DAY_NUMBER.fullmatch(text):
        return round((float(text.replace(",", ".")) - _DAY_NUMBER_OF_1970) * 86_400)
    if _COMPACT.fullmatch(text):
        text = f"{text[:8]}T{text[8:] or '00'}"
    elif _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    return parse_date(text, day_first=day_first)


def _parse_unusual(text: str, day_first: bool | None) -> int | None:
    with suppress(ValueError, OverflowError):
        return from_unix(int(float(text.replace(",", "."))))
    if match := _YEAR_LAST.match(text):
        if (own_order := _own_order(match)) is not None:
            day_first = own_order
        if day_first is None and int(match[1]) != int(match[3]):
            raise Unreadable(
                f'has the date "{text}", whose day and month are unclear; write dates as 2024-12-31'
            )
    from dateutil import parser

    with suppress(ValueError, ArithmeticError):
        moment = parser.parse(
            _LOG_STYLE.sub(" ", text),
            default=datetime(1900, 1, 1),  # too early to count: a date without a year is none
            dayfirst=bool(match and day_first),
            tzinfos=lambda _name, offset: offset or 0,
        )
        return from_datetime(moment)
    return None


def _own_order(date: re.Match[str]) -> bool | None:
    """Whether the day comes first, if the date itself shows it. With dots, it does everywhere."""
    if int(date[3]) > 12:
        return False
    return True if int(date[1]) > 12 or date[2] == "." else None
