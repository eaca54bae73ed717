"""The pipe to the recorder. core/io/probe/pygame/pygame_stream.cpp reads what is written here."""
from __future__ import annotations

import contextlib
import fcntl
import json
import os
import struct
from array import array
from typing import Any

# Each event is one of these numbers, followed by a fixed count of others.
DRAW, SAMPLE, BOX_TEST, TEST, PLACE_LAYER, SCREEN = range(6)
# What a side of a TEST is.
BOX, CIRCLE, MASK, POINT = range(1, 5)

# The events of the frame so far. It is always this one list, so that hooks can keep it in a local name.
events: list[float] = []

_messages: list[bytes] = []
_words: dict[str, int] = {}
_blind_spots: set[str] = set()
_pipe = -1


def connect(path: str) -> bool:
    """False if another process of the game is the one that is recorded."""
    global _pipe
    try:
        os.mkdir(path + ".taken")
    except FileExistsError:
        return False
    _pipe = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
    os.set_blocking(_pipe, True)
    with contextlib.suppress(OSError, AttributeError):
        fcntl.fcntl(_pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
    return True


def is_connected() -> bool:
    return _pipe >= 0


def _queue(kind: bytes, content: bytes) -> None:
    _messages.append(kind + struct.pack("=I", len(content)) + content)


def say(**fields: Any) -> None:
    _queue(b"J", json.dumps(fields, ensure_ascii=False).encode("utf-8", "replace"))


def note_blind_spot(sentence: str) -> None:
    if sentence not in _blind_spots:
        _blind_spots.add(sentence)
        say(blind=sentence)


def word(text: str) -> int:
    """The number by which events refer to a name."""
    if text not in _words:
        _words[text] = len(_words) + 1
        say(word=text, id=_words[text])
    return _words[text]


def send_image(number: int, family: int, size: tuple[int, int], rgba: bytes) -> None:
    _queue(b"I", struct.pack("=4I", number, family, *size) + rgba)


def end_frame() -> None:
    _queue(b"F", array("d", events).tobytes())
    events.clear()
    flush()


def flush() -> None:
    waiting = _messages[:]
    del _messages[:len(waiting)]
    unsent = memoryview(b"".join(waiting))
    while unsent:
        unsent = unsent[os.write(_pipe, unsent):]
