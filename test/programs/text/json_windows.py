"""Random JSON, whole and damaged, read from many offsets: the native scanner agrees with the library's own."""

import json
import random
import zlib

rng = random.Random(5)
native, plain = json.JSONDecoder(), json.JSONDecoder()
plain.parse_string = json.decoder.py_scanstring
plain.scan_once = json.scanner.py_make_scanner(plain)


def text():
    return "".join(rng.choices('ab "\\\n/é😀\ud800\udc00!', k=rng.choice([0, 1, 3, 8, 300])))


def value(depth):
    if depth == 0:
        return rng.choice([text(), rng.randint(-999, 10**17), rng.random() * 10 ** rng.randint(-9, 20), 0.5, None, True])
    items = [value(rng.randrange(depth)) for _ in range(rng.randrange(8))]
    return items if rng.random() < 0.5 else {rng.choice(["id", "idx", "i", "", text()]): item for item in items}


def outcome(decoder, document, start):
    try:
        return ascii(decoder.raw_decode(document, start))
    except ValueError as error:
        return f"{error.msg} {error.pos}"


def check(count):
    checksum = 0
    for _ in range(count):
        start = rng.choice([0, 0, 1, 7])
        document = "😀" * start + json.dumps(value(3), ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 90]))
        assert outcome(native, document, start) == outcome(plain, document, start), document
        cut = rng.randrange(start, len(document))
        for seen in document, document[:cut], document[:cut] + rng.choice('"\\\0,u') + document[cut + 1 :]:
            checksum = zlib.crc32(outcome(native, seen, start).encode(), checksum)
    print(checksum)


check(60)
long = ["x" * 40_000 + "\n" + "é" * 200_000, {"key": 1.5}] * 3
print(json.loads(json.dumps(long)) == long, json.loads(" " * 50_000 + "[-1e3]"))

for change in list.clear, list.pop, lambda items: items.append(4):
    items = [1, ..., 3]
    print(json.dumps(items, default=lambda _: change(items)))
members = {"a": ..., "b": 2}
print(json.dumps(members, default=lambda _: members.update(c=3)))
