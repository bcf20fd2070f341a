"""Calls in both directions over native messaging. extension/channel.js is the same thing's other end."""

import itertools
import struct
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from threading import Lock
from typing import Any, BinaryIO

import msgspec

from arbormark.errors import ArbormarkError
from arbormark.sync.browser.protocol import BrowserGone

_LENGTH = struct.Struct("=I")
# A browser hangs up on a frame above 1 MB, and a character takes up to four bytes.
_PART_CHARACTERS = 200_000
_PATIENCE_SECONDS = 120


class _Part(msgspec.Struct):
    """One frame: a piece of a message's JSON."""

    text: str
    more: bool


class Message(msgspec.Struct, omit_defaults=True):
    """A call if it has a `name`, and else the answer to the call with this id. Id 0 wants no answer."""

    id: int = 0
    name: str = ""
    value: msgspec.Raw = msgspec.Raw(b"null")
    error: str = ""


class Channel:
    """Any thread may send. One runs `listen`."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._sending = Lock()
        self._ids = itertools.count(1)
        self._awaited: dict[int, Future[Message]] = {}
        self._closed = False

    def listen(self, on_call: Callable[[Message], None]) -> None:
        """Returns when the browser hangs up."""
        try:
            for message in self._messages():
                if message.name:
                    on_call(message)
                elif answer := self._awaited.pop(message.id, None):
                    answer.set_result(message)
        finally:
            self._closed = True
            for answer in list(self._awaited.values()):
                answer.set_exception(BrowserGone())

    def call[T](self, name: str, value: object, returns: type[T]) -> T:
        call_id = next(self._ids)
        answer = self._awaited[call_id] = Future()
        self._send({"id": call_id, "name": name, "value": value})
        try:
            message = answer.result(_PATIENCE_SECONDS)
        except TimeoutError:
            raise BrowserGone from None
        if message.error:
            raise ArbormarkError(f"The browser reports a problem: {message.error}")
        return msgspec.json.decode(message.value, type=returns)

    def tell(self, name: str, value: object) -> None:
        self._send({"name": name, "value": value})

    def answer(self, call: Message, value: object = None, *, error: str = "") -> None:
        self._send({"id": call.id, "value": value, "error": error})

    def _send(self, message: dict[str, Any]) -> None:
        text = msgspec.json.encode(message).decode()
        with self._sending:
            if self._closed:
                raise BrowserGone
            try:
                for start in range(0, len(text), _PART_CHARACTERS):
                    end = start + _PART_CHARACTERS
                    frame = msgspec.json.encode(_Part(text[start:end], end < len(text)))
                    self._outgoing.write(_LENGTH.pack(len(frame)) + frame)
                self._outgoing.flush()
            except OSError:
                raise BrowserGone from None

    def _messages(self) -> Iterator[Message]:
        pieces = []
        while len(header := self._incoming.read(_LENGTH.size)) == _LENGTH.size:
            (length,) = _LENGTH.unpack(header)
            if len(frame := self._incoming.read(length)) < length:
                return
            part = msgspec.json.decode(frame, type=_Part)
            pieces.append(part.text)
            if not part.more:
                yield msgspec.json.decode("".join(pieces), type=Message)
                pieces.clear()
