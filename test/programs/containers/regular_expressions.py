"""The engine on generated patterns, and the methods of patterns and matches."""
import random
import re

rng = random.Random(4)
ATOMS = ["a", "b", "a", "b", ".", "[ab]", "[^a]", r"\w", r"\W", r"\b", "^", "$", r"\1", "é", "\n"]
GROUPS = ["(%s)", "(%s)", "(?:%s)", "(?=%s)", "(?!%s)", "(?>%s)", "(?<=%s)", "(?<!%s)", "(?(1)%s)"]
REPEATS = ["*", "+", "?", "{2}", "{1,3}", "{2,}"]


def piece(depth):
    atom = rng.choice(GROUPS) % pattern(depth - 1) if depth and rng.random() < 0.5 else rng.choice(ATOMS)
    return atom + (rng.choice(REPEATS) + rng.choice(["", "", "?", "+"]) if rng.random() < 0.4 else "")


def pattern(depth):
    return "|".join("".join(piece(depth) for _ in range(rng.randint(0, 3))) for _ in range(rng.randint(1, 2)))


for _ in range(6):
    digest = 0
    for _ in range(40):
        try:
            compiled = re.compile(pattern(2), rng.choice([0, re.I, re.M, re.S]))
        except re.error:
            continue
        for _ in range(4):
            text = "".join(rng.choices("aaabbAÉé \n🐍", k=rng.randint(0, 7)))
            for match in [compiled.fullmatch(text), *compiled.finditer(text)]:
                digest = hash((digest, match.regs + (match.lastindex or 0,) if match else 0))
    print(digest)

match = re.search(r"(?P<word>\w+) (x)?(🐍+)", "> 猫cat 🐍🐍!")
print(ascii([match, match.groups("-"), match.groupdict(), match.span(3), match.expand(r"\3\2\g<word>")]))
print(re.split(r"(,)|;", "a,b;c"), re.findall(r"(a)(b)?", "aab"), re.subn("x*", "-", "axb"))
print(re.sub(rb"(\d)", rb"<\1>", bytearray(b"a1")), re.sub(r"\d", lambda m: m[0] * 2, "1a2", count=1))
print(re.compile("b$", re.I | re.M).search("abc", 1, 2), re.compile("a", re.I), re.match("(?i)ſ", "S"))
print(re.match("(?:a|b)*?c", "ab" * 50_000 + "c").end(), re.match("(a|b)*", "ab" * 50_000).span(1))
for arguments in [("a", b"a"), (b"a", "a"), ("a", 1)]:
    try:
        re.match(*arguments)
    except TypeError as error:
        print(error)
