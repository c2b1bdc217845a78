"""The accidents that befall a file."""

BOM = b"\xef\xbb\xbf"
SCRAPS = [
    *(bytes([byte]) for byte in b' \t\n\n\r\v\f\0\x1c\x85\xa0\xff#*.aZ07"\\<&'),
    *(b"\r\n", b"\n#\n", b"\n\n\n", b"0 0\n", BOM, b" " * 2000, b"x" * 2000),
    *(text.encode() for text in ["é", "\u00a0", "\u2028", "\u212a", "😀"]),
    # Overlong, a surrogate, past the last character, and cut short.
    *(b"\xc0\xaf", b"\xe0\x80\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2\x82"),
]


def mangled(data, random):
    for _ in range(random.choice([1, 1, 1, 2, 5])):
        data = mangled_once(data, random)
    return data


def mangled_once(data, random):
    scrap = random.choice(SCRAPS)
    at = random.randrange(len(data) + 1)
    lines = data.split(b"\n")
    row = random.randrange(len(lines))
    line = lines[row]

    def with_lines(*in_its_place):
        return b"\n".join([*lines[:row], *in_its_place, *lines[row + 1 :]])

    return random.choice(
        [
            data[:at] + scrap + data[at:],
            data[:at] + scrap + data[at + 1 :],
            data[:at] + data[at + 1 :],
            data[:at],
            scrap + data,
            data + scrap,
            data.replace(b"\n", scrap[:3] + b"\n"),
            with_lines(),
            with_lines(line, line),
            with_lines(line + scrap),
            with_lines(line.swapcase()),
        ]
    )
