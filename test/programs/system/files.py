import io
import os
import random


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


with open("naïve file.txt", "w", encoding="utf-8", newline="") as f:
    print(f, f.write("a\r\nb\rc\n😀 end"))
for newline in (None, "", "\n", "\r", "\r\n"):
    with open("naïve file.txt", encoding="utf-8", newline=newline) as f:
        print(list(f), f.newlines)

for arguments in (("missing",), (".",), ("x", "rw"), ("x", "wb", -1, "utf-8"), ("x", "w", 0), ("a\0b",), (1.5,)):
    attempt(lambda: open(*arguments))
attempt(lambda: open("naïve file.txt", "x"))
attempt(lambda: open("naïve file.txt", encoding="ascii").read())
attempt(lambda: open("naïve file.txt").write("x"))
attempt(f.read)

# tell() and seek() agree in every encoding, across chunk boundaries.
rng = random.Random(1)
text = "".join(rng.choices(["a", "é", "€", "😀", "\n", "\r\n"], k=300))
for encoding in ("utf-8", "utf-16", "utf-8-sig", "utf-7"):
    with open("seek.txt", "w+", encoding=encoding, newline="") as f:
        f._CHUNK_SIZE = 17
        f.write(text)
        f.seek(0)
        marks = []
        while True:
            place, piece = f.tell(), f.read(rng.randint(1, 9))
            if not piece:
                break
            marks.append((place, piece))
        print(encoding, "".join(piece for _, piece in marks) == text, end=" ")
        rng.shuffle(marks)
        print(all(f.seek(place) == place and f.read(len(piece)) == piece for place, piece in marks))

# A buffered file, a BytesIO and a StringIO follow the same random operations.
with open("random.bin", "w+b", buffering=16) as disk:
    streams = [disk, io.BytesIO(), io.StringIO(newline="\n")]
    for step in range(600):
        name = rng.choice(["write", "write", "read", "readline", "seek", "tell"])
        data = "".join(rng.choices("ab\n", k=rng.randint(0, 40)))
        size = rng.randint(0, 60)
        results = []
        for stream in streams:
            payload = data if isinstance(stream, io.StringIO) else data.encode()
            result = getattr(stream, name)(*{"write": [payload], "tell": []}.get(name, [size]))
            results.append(result.decode() if isinstance(result, bytes) else result)
        assert results[0] == results[1] == results[2], (step, name, results)
print(os.path.getsize("random.bin"), len(streams[1].getvalue()))

astral = io.StringIO("😀b😀d")
astral.seek(1)
astral.write("😀x")
print(astral.tell(), astral.read(), astral.getvalue(), astral.truncate(2), astral.getvalue())

with open("log", "a") as log:
    log.write("one\n")
with open("log", "a+") as log:
    print(log.tell(), log.write("two\n"), log.seek(0), log.read())


class Trickle(io.RawIOBase):
    left = b"first\nsecond"

    def readable(self):
        return True

    def readinto(self, target):
        piece, self.left = self.left[:2], self.left[2:]
        target[: len(piece)] = piece
        return len(piece)


print(io.TextIOWrapper(io.BufferedReader(Trickle()), "ascii").readlines())
