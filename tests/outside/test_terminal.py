"""What the command line shows only to a terminal."""

import os
import pty
import re
import subprocess
from contextlib import suppress

from harness import BINARY


def test_a_long_restore_shows_its_progress_on_a_terminal_alone(tmp_path):
    # Its blanks are slow to fill, and the text is long, so that it outlasts the quiet start on any machine.
    book = tmp_path / "book.txt"
    book.write_text("It was a beaut#ful morning in Qu#z#rx#nd. " * 60_000)
    command = [BINARY, "solve", "fill", "--restored", book]
    screen, terminal = pty.openpty()
    watched = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # Linux ends a terminal with an error.
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    assert re.search(rb"\rrestoring: \d+% *\r+ +\r", shown), shown
    piped = subprocess.run(command, capture_output=True, check=True)
    assert piped.stdout == watched.stdout
    assert b"restoring" not in piped.stderr
