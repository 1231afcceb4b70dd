"""Random patterns on ASCII text, which V8's engine may run, and on bytes, which only ours does."""

import random
import re
import zlib

rng = random.Random(7)
ATOMS = ["a", "b", "c", " ", r"\n", ".", r"\w", r"\W", r"\d", "[ab]", "[^a]"]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z", "(?<=a)", "(?<!b)"]
QUANTIFIERS = ["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?"]


def term(depth):
    roll = rng.random()
    if roll < 0.1:
        return rng.choice(ANCHORS)
    if roll < 0.65 or depth == 0:
        return rng.choice(ATOMS) + rng.choice(QUANTIFIERS)
    opening = rng.choice(["(", "(", "(", "(?:", "(?=", "(?!"])
    inside = "|".join(sequence(depth - 1) for _ in range(rng.choice([1, 1, 2, 3])))
    return f"{opening}{inside})" + (rng.choice(QUANTIFIERS) if opening in ("(", "(?:") else "")


def sequence(depth):
    return "".join(term(depth) for _ in range(rng.randint(0, 3)))


def observe(source, flags, text, as_kind):
    pattern, text = re.compile(as_kind(source), flags), as_kind(text)
    matches = [pattern.match(text), pattern.fullmatch(text), pattern.search(text, 1), *pattern.finditer(text)]
    seen = [pattern.findall(text), pattern.split(text)]
    seen += [pattern.sub(as_kind(replacement), text) for replacement in ("-", "$&", r"<\g<0>>")]
    seen += [match and (match.span(), match.groups(), match.lastindex) for match in matches]
    seen += [match and match.regs for match in matches]
    re.purge()
    return re.sub(r"(?<=[ (\[])b(?=')", "", repr(seen)) if as_kind is not str else repr(seen)


def check(count):
    checksum = 0
    for _ in range(count):
        source, flags = sequence(2), rng.choice([0, 0, re.M, re.S, re.I])
        text = "".join(rng.choices("aabcA1_\n", k=rng.randint(0, 8)))
        seen = observe(source, flags, text, str)
        if seen != observe(source, flags, text, str.encode):
            print("differs:", repr(source), flags, repr(text))
        checksum = zlib.crc32(seen.encode(), checksum)
    print(checksum)


check(100)
print(re.findall(r"\w+", "naïve café"), re.sub(r"\s+", " ", "a\xa0\x1cb"), re.match(r"(?i)ſ", "S"))
print(len(re.findall(r"\w+@", "a" * 3000 + " b@")), re.fullmatch(r"(?:a|b)*", "ab" * 600_000).end())
