#!/usr/bin/env python3
"""Each copy of a word waits on one support, and moves on to its next only when that one falls.

All is kept in flat arrays and handled in parts, since an object for each of a million words would
not fit in memory.
"""

from __future__ import annotations

import gc
import sys
from array import array
from collections.abc import Iterator

# Every character has an owner: one of these two, or its word's number. A blank counts as fallen.
BLANK, ASTERISK = 0, 1
SEPARATORS = bytes.maketrans(b"*\n", b"  ")
PART = 10_000


def split_in_parts(text: bytes) -> Iterator[list[bytes]]:
    start = 0
    while (end := text.find(b" ", start + PART)) >= 0:
        yield text[start:end].split(b" ")
        start = end + 1
    yield text[start:].split(b" ")


def find_words(text: bytes) -> tuple[array[int], array[int], int]:
    """Each character's owner, where each copy starts, and the number of owners."""
    owner = array("I", [BLANK]) * len(text)
    starts = array("I")
    # A hash table of where each word first starts. Under PyPy a dict would break the memory limit.
    first = array("I", [0]) * (len(text) // 2 + 1)
    spaced, owners = text.translate(SEPARATORS) + b" ", 2
    at = 0
    for part in split_in_parts(spaced):
        for word in part:
            if word:
                starts.append(at)
                slot, ended = hash(word) % len(first), word + b" "
                while (seen := first[slot]) and not spaced.startswith(ended, seen):
                    slot = (slot + 1) % len(first)
                if seen:
                    number = owner[seen]
                else:
                    first[slot], number, owners = at, owners, owners + 1
                for _ in word:
                    owner[at] = number
                    at += 1
            at += 1
    at = 0
    while (at := text.find(b"*", at + 1)) >= 0:
        owner[at] = ASTERISK
    return owner, starts, owners


def find_under(text: bytes, owner: array[int]) -> array[int]:
    """The owner of the character under each character."""
    under = array("I", [BLANK]) * len(text)
    above = start = 0
    for size in map(len, text.split(b"\n")):
        shared = start - above - 1
        if size < shared:
            shared = size
        if shared > 0:
            under[above : above + shared] = owner[start : start + shared]
        above = start
        start += size + 1
    return under


def find_fallen(owner: array[int], under: array[int], unchecked: array[int], owners: int) -> bytearray:
    fallen = bytearray(owners)
    fallen[BLANK] = True
    # The places that wait on a word are a list that starts here, is linked through `under` and ends at 0.
    waiting = array("I", [0]) * owners
    while unchecked:
        at = unchecked.pop()
        word = owner[at]
        if fallen[word]:
            continue
        while fallen[support := under[at]]:
            at += 1
            if owner[at] != word:
                fallen[word] = True
                at = waiting[word]
                while at:
                    unchecked.append(at)
                    under[at], at = BLANK, under[at]
                break
        else:
            under[at], waiting[support] = waiting[support], at
    return fallen


def solve(text: bytes) -> None:
    """Prints what is left of a paragraph, which comes with the line end before it."""
    owner, starts, owners = find_words(text)
    gc.collect()  # PyPy would keep the table for a long time.
    fallen = find_fallen(owner, find_under(text, owner), starts, owners)
    fallen[BLANK] = False  # Line ends stay.
    for at in range(1, len(text), PART):
        letters, words = text[at : at + PART], owner[at : at + PART]
        sys.stdout.buffer.write(bytes([32 if fallen[word] else letters[i] for i, word in enumerate(words)]))
    sys.stdout.buffer.write(b"#\n")


for paragraph in sys.stdin.buffer.read().lstrip(b"0123456789").split(b"#")[:-1]:
    solve(paragraph)
