"""Finds the pairs of words in wipe's `collisions.txt`, each of which shares some well-known hash.

Generator 4 is pinned to that file, so a longer list is for a new generator.

Usage: pip install fpylll cysignals; python3 tests/wrong/collide.py
"""

import random
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import prod
from string import ascii_letters, ascii_lowercase

from fpylll import LLL, IntegerMatrix

Pair = tuple[str, str]

MODULI = [10**9 + 7, 10**9 + 9, 998_244_353, 972_663_749, 2**31 - 1, 2**61 - 1]
BASES = [
    *(base for base in range(29, 314) if all(base % divisor for divisor in range(2, base))),
    *(26, 27, 28, 32, 33, 52, 54, 60, 64, 100, 128, 256, 331, 911, 997, 1009, 1313, 1331, 2333, 9973, 10_007),
    *(13_131, 13_331, 23_333, 31_337, 65_537, 100_003, 1_000_003, 19_260_817, 911_382_323),
]
RARER_MODULI = [10**9 + 21, 10**9 + 33, 10**9 + 87, 999_999_937, 2**32 - 5, 10**18 + 9]
COMMONEST_BASES = [31, 37, 53, 131, 137, 233, 256, 257, 911, 13_331]
FNV_BASIS_64, FNV_PRIME_64 = 0xCBF29CE484222325, 0x100000001B3
MASK_32, MASK_64 = 2**32 - 1, 2**64 - 1


def roots(base: int, modulus: int, length: int) -> Iterator[list[int]]:
    """Polynomials with small coefficients, the highest first, that are 0 at `base`. By lattice reduction."""
    rows = [[int(at == row) for at in range(length)] for row in range(length)]
    for row in range(length - 1):
        rows[row][-1] = -pow(base, length - 1 - row, modulus)
    rows[-1][-1] = modulus
    return (list(row) for row in LLL.reduction(IntegerMatrix.from_matrix(rows)))


def polynomial_collision(base: int, moduli: list[int]) -> Pair:
    """Only differences count, so it holds whether `a` is 0, 1 or 97."""
    for length in range(40, 60):
        for differences in roots(base, prod(moduli), length):
            if max(map(abs, differences)) < 26:
                first, second = ([max(sign * step, 0) for step in differences] for sign in (1, -1))
                return spell(first), spell(second)
    raise ValueError(f"no collision for base {base}")


def spell(letters: list[int]) -> str:
    return "".join(ascii_lowercase[letter] for letter in letters)


def xor_collision(state: int, multiplier: int) -> Pair:
    """To xor a letter in is to add a number that depends on the low 7 bits of the 64-bit state."""

    @cache
    def extend(differences: tuple[int, ...], one: int, other: int) -> Pair | None:
        if not differences:
            return "", ""
        for a, b in product(ascii_letters, repeat=2):
            x, y = one ^ ord(a), other ^ ord(b)
            if (x - one) - (y - other) == differences[0] and (
                rest := extend(differences[1:], x * multiplier % 128, y * multiplier % 128)
            ):
                return a + rest[0], b + rest[1]
        return None

    tries = (extend(tuple(root), state % 128, state % 128) for root in roots(multiplier, 2**64, 20))
    return next(filter(None, tries))


def libstdcxx_collision() -> Pair:
    """GCC's `std::hash<std::string>` is MurmurHash64A, whose second block can undo a change to the first."""
    multiplier = 0xC6A4A7935BD1E995
    inverse = pow(multiplier, -1, 2**64)

    def mix(bits: int, factor: int) -> int:
        bits = bits * factor & MASK_64
        return (bits ^ bits >> 47) * factor & MASK_64

    def after(block: str) -> int:
        start = 0xC70F6907 ^ 16 * multiplier
        return (start ^ mix(int.from_bytes(block.encode(), "little"), multiplier)) * multiplier & MASK_64

    while True:
        head, other_head, tail = (random_word(8) for _ in range(3))
        wanted = after(head) ^ after(other_head) ^ mix(int.from_bytes(tail.encode(), "little"), multiplier)
        if (other_tail := mix(wanted, inverse).to_bytes(8, "little")).isalpha():
            return head + tail, other_head + other_tail.decode()


def random_word(length: int) -> str:
    return "".join(random.choices(ascii_lowercase, k=length))


def birthday_collision(hash_of: Callable[[bytes], int]) -> Pair:
    seen: dict[int, str] = {}
    while True:
        word = random_word(10)
        if (other := seen.setdefault(hash_of(word.encode()) & MASK_32, word)) != word:
            return other, word


def fold(start: int, step: Callable[[int, int], int]) -> Callable[[bytes], int]:
    def hash_of(word: bytes) -> int:
        state = start
        for letter in word:
            state = step(state, letter) & MASK_32
        return state

    return hash_of


def one_at_a_time(state: int, letter: int) -> int:
    state = (state + letter) * 1025 & MASK_32
    return state ^ state >> 6


def elf(state: int, letter: int) -> int:
    state = (state << 4) + letter
    return (state ^ (state & 0xF0000000) >> 24) & 0x0FFFFFFF


HASHES_32 = {
    "fnv1-32": fold(0x811C9DC5, lambda state, letter: state * 0x01000193 ^ letter),
    "fnv1a-32": fold(0x811C9DC5, lambda state, letter: (state ^ letter) * 0x01000193),
    "crc32": zlib.crc32,
    "adler32": zlib.adler32,
    "jenkins": fold(0, one_at_a_time),
    "elf": fold(0, elf),
}

if __name__ == "__main__":
    random.seed(0)
    for base in sorted(BASES):
        print(f"base-{base}", *polynomial_collision(base, MODULI))
    for base in COMMONEST_BASES:
        print(f"base-{base}-rarer", *polynomial_collision(base, RARER_MODULI))
    print("fnv1-64", *xor_collision(FNV_BASIS_64 * FNV_PRIME_64, FNV_PRIME_64))
    print("fnv1a-64", *xor_collision(FNV_BASIS_64, FNV_PRIME_64))
    print("djb2-xor", *xor_collision(5381 * 33, 33))
    print("std-hash", *libstdcxx_collision())
    for name, hash_of in HASHES_32.items():
        print(name, *birthday_collision(hash_of))
