"""Random operations on strs and bytes of every length and origin at which their code takes another way."""

import io
import random
import zlib

rng = random.Random(11)
SIZES = [0, 1, 2, 7, 12, 13, 24, 25, 64, 65, 129, 300, 1100]
ALPHABETS = ["ab", "ab \n", "aB,1 \t\r\n", "àÉÿßµ× x", "aΣσ ǅ\x85", "a\U0001f40d\ud800\udc00 "]
sums = {}


def note(name, action, *args):
    try:
        result = action(*args)
    except (ValueError, IndexError, TypeError) as error:
        result = error
    sums[name] = zlib.crc32(ascii(result).encode(), sums.get(name, 0))


def text(alphabet, size):
    unit = "".join(rng.choices(alphabet, k=min(size, 41)))
    return (unit * (size // 41 + 1))[:size]


def in_some_form(data):
    """The same bytes, made from ints, from text, or from both."""
    made = bytes(list(data)) if rng.random() < 0.5 else data.decode("latin-1").encode("latin-1")
    if rng.random() < 0.3:
        memoryview(made), made.find(b"ab")
    return made


COMMON = {
    "slice": lambda s, a, b, i, j: (s[i:j], s[i:], s[:j], s[::-1], s[i:j:3], s[j:i:-1], s[::11]),
    "index": lambda s, a, b, i, j: (s[i], s[len(s) - 1]),
    "add": lambda s, a, b, i, j: (s + a, a + s, a * (i % 5), (s + b)[-2:]),
    "compare": lambda s, a, b, i, j: (s == s[:i] + s[i:], s < a, a >= b, a in s),
    "find": lambda s, a, b, i, j: (
        s.find(a),
        s.find(a, i),
        s.find(a, i, j),
        s.rfind(a),
        s.rfind(a + b + a, i),
    ),
    "count": lambda s, a, b, i, j: (s.count(a), s.count(a, i, j)),
    "affix": lambda s, a, b, i, j: (s.startswith(a), s.endswith(a), s.endswith(s[i:]), s.startswith(s[:j])),
    "replace": lambda s, a, b, i, j: (s.replace(a, b), s.replace(a, b, 6)),
    "words": lambda s, a, b, i, j: (s.split(), s.split(None, i % 4), s.splitlines(), s.splitlines(True)),
    "split": lambda s, a, b, i, j: (s.split(a), s.rsplit(a, 2), s.partition(a), b.join(s.split(a))),
    "strip": lambda s, a, b, i, j: (s.strip(), s.lstrip(a), s.rstrip(a)),
    "case": lambda s, a, b, i, j: (s.upper(), s.lower(), s.title(), s.swapcase(), s.capitalize()),
    "tests": lambda s, a, b, i, j: (
        s.isascii(),
        a.isalpha(),
        a.isdigit(),
        a.isupper(),
        a.islower(),
        a.isspace(),
    ),
    "list": lambda s, a, b, i, j: (list(s), [c for c in a], repr(s)),
}
ON_STR = {
    "encode": lambda s, a, b, i, j: [
        s.encode(name, errors).decode(back, errors)
        for name, back in [("utf-8", "utf-8"), ("utf-8", "ascii"), ("latin-1", "utf-8"), ("utf-16", "utf-16")]
        for errors in ["ignore", "replace"]
    ],
    "translate": lambda s, a, b, i, j: s.translate({97: b, 32: None, 98: 97}),
    "format": lambda s, a, b, i, j: (
        [(t, len(t)) for t in ("%s|%5s|%-4.1s|%04d" % (s, a, b, i), "{}|{:^5}|{!r:>9}".format(s, a, b))],
        f"{a:*>4}{b!r:6}{i:+05}{j:,}{i:#x}{i / 8:.2f}{j / 7:09.3f}{i * 1e6:,.0f}{j / 3}{a in 'ab,é'}",
    ),
}


def edit(buffer, a, b, i, j):
    copy = bytes(buffer)
    buffer += a
    buffer[i:j] = b
    del buffer[: i % 9]
    buffer.append(i & 255)
    buffer.extend(buffer[:j])
    buffer[-1] = buffer.pop(0)
    return copy, buffer, bytearray(buffer), memoryview(buffer)[i:j].tobytes()


ON_BYTES = {
    "edit": lambda s, *rest: edit(bytearray(s), *rest),
    "hex": lambda s, a, b, i, j: (bytes.fromhex(s.hex()), {bytes(s): 1}.get(bytes(list(s)))),
    "lines": lambda s, a, b, i, j: list(io.BytesIO(s)),
    "parse": lambda s, a, b, i, j: int(a),
}

for turn in range(180):
    alphabet = ALPHABETS[turn // 30]
    size = 66_000 if turn == 10 else rng.choice(SIZES)
    texts = [text(alphabet, count) for count in (size, rng.randrange(3), rng.randrange(4))]
    bounds = [rng.randint(-size - 1, size + 1) for _ in range(2)]
    for name, action in (COMMON | ON_STR).items():
        note("str " + name, action, *texts, *bounds)
    for name, action in (COMMON | ON_BYTES).items():
        subject, *others = [in_some_form(each.encode("utf-8", "replace")) for each in texts]
        note("bytes " + name, action, bytearray(subject) if turn % 3 == 0 else subject, *others, *bounds)


def grow(whole, other, pieces):
    """Looks at the ends of two texts of nearly one length while they grow."""
    seen = []
    for _ in range(1500):
        whole += rng.choice(pieces)
        other = other + rng.choice(pieces)
        seen.append((whole[-1], other[len(other) - 1], whole[-70:-60], other[-3:], whole.endswith(pieces[1])))
    return seen


for pieces in (["a", "b"], ["x", "yz", "", "w" * 70], ["a", "\U0001f40d"], [b"a", b"bc"]):
    note("grow", grow, pieces[0] * 900, pieces[0] * 900, pieces)

for separator in ("", " ", ", ", "\U0001f40d"):
    for odd_one in ("b" * 70, "\U0001f40d", 5):
        note("join", separator.join, ["abc", "", "d"] * 4000 + [odd_one, "e", odd_one])

for name, total in sums.items():
    print(name, total)

stream = io.StringIO(newline="")
for _ in range(150):
    stream.seek(rng.randint(0, 9000))
    stream.write(text(rng.choice(ALPHABETS), rng.choice([1, 30, 4096, 5000])))
    stream.seek(rng.choice([4090, 4095, 4096, rng.randint(0, 9000)]))
    note("stream", lambda: (stream.readline(), stream.read(9), stream.readline(40), stream.tell()))
    stream.truncate(rng.choice([4096, 8192, 20_000, rng.randint(0, 9000)]))
print(sums["stream"], zlib.crc32(ascii(stream.getvalue()).encode()))
