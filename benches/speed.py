"""Times the solvers on the command line against baselines, turn and turn about in one run.

Usage: python3 benches/speed.py BOOK.txt SNIPPETS.jsonl...    (needs symspellpy, and two cores)

With EARLIER naming another build's binary, each is also measured against that.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from symspellpy.symspellpy import SymSpell
from symspellpy.verbosity import Verbosity

from harness import BINARY, EARLIER, hidden, images, snippets, tower
from inputs import novel

# It does some work, and gives the milliseconds that it took.
Timed = Callable[[], float]


def compare(name: str, rounds: int, ours: Timed, theirs: Timed) -> None:
    our_times = []
    their_times = []
    for _ in range(rounds):
        our_times.append(ours())
        their_times.append(theirs())
    ratios = sorted(own / other for own, other in zip(our_times, their_times, strict=True))
    print(
        f"{name}: {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}),"
        f" {median(our_times):.2f} ms against {median(their_times):.2f} ms",
        flush=True,
    )


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def command(*words: str | Path) -> Timed:
    environment = os.environ | {"LC_ALL": "C"}
    quiet = subprocess.DEVNULL
    run = partial(subprocess.run, words, stdout=quiet, stderr=quiet, env=environment, check=True)
    return partial(milliseconds, run)


def against_wc(name: str, problem: str, path: Path) -> None:
    ours = command(BINARY, "solve", problem, path)
    compare(f"{name} against wc -w", 41, ours, command("wc", "-w", path))
    if EARLIER:
        compare(f"{name} against EARLIER", 21, ours, command(EARLIER, "solve", problem, path))


def growth(small: Path, large: Path) -> None:
    solve = partial(command, BINARY, "solve", "wipe")
    compare("wipe on a novel, ten times the input", 41, solve(large), solve(small))


def idle_cores(book: Path) -> None:
    solve = ["solve", "fill", str(book)]
    on_two = command("taskset", "-c", "0,1", BINARY, *solve)
    compare("a book on two cores against one", 7, on_two, command("taskset", "-c", "0", BINARY, *solve))
    if EARLIER:
        compare("a book against EARLIER", 7, on_two, command("taskset", "-c", "0,1", EARLIER, *solve))


def snippet_time(binary: Path, labelled: Path) -> float:
    """The mean, on one core."""
    table = subprocess.check_output(["taskset", "-c", "0", binary, "model", "eval", labelled], text=True)
    return float(table.splitlines()[1].split()[-3])


def against_symspell(labelled: Path) -> None:
    speller = SymSpell(max_dictionary_edit_distance=2)
    speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    patterns = []
    for text in snippets([str(labelled)]):
        words = re.findall("[a-z#]+", text.lower())
        patterns.append([word for word in words if "#" in word])

    def look_up(words: list[str]) -> None:
        # The least search that finds every word that fits: no further than the blanks reach.
        for word in words:
            speller.lookup(word, Verbosity.ALL, max_edit_distance=min(2, word.count("#")))

    def theirs() -> float:
        return mean(milliseconds(partial(look_up, words)) for words in patterns)

    ours = partial(snippet_time, BINARY, labelled)
    compare("a snippet against symspellpy", 9, ours, theirs)
    if EARLIER:
        compare("a snippet against EARLIER", 9, ours, partial(snippet_time, EARLIER, labelled))


def main(book: str, sets: list[str], folder: Path) -> None:
    def saved(name: str, text: str) -> Path:
        path = folder / name
        path.write_text(text)
        return path

    large_novel = saved("large", novel(book, 10_000_000))
    against_wc("wipe on 10 MB of a novel", "wipe", large_novel)
    growth(saved("small", novel(book, 1_000_000)), large_novel)
    against_wc("wipe on a tower", "wipe", saved("tower", tower(500_000)))
    against_wc("hangul on 400 images", "hangul", saved("images", images(400)))
    idle_cores(saved("book", hidden(book)))
    against_symspell(saved("snippets", "".join(Path(name).read_text() for name in sets)))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).read_text(), sys.argv[2:], Path(temporary))
