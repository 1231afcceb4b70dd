import bz2
import random

FROM_LIBBZ2 = bytes.fromhex(
    "425a683931415926535901d9fc2300000a5100c0000020360100082000310c081b547a3257f0a8d1a8e3459c2ee48a70"
    "a12003b3f846"
)
print(bz2.decompress(FROM_LIBBZ2 * 2).replace(bytes(300), b"<zeros>"))

reader = bz2.BZ2Decompressor()
print(b"".join(reader.decompress(bytes([byte]), 5) for byte in FROM_LIBBZ2[:-1])[:8], reader.eof)
print(reader.decompress(FROM_LIBBZ2[-1:] + b"more")[-3:], reader.eof, reader.unused_data)

rng = random.Random(3)
for size in (0, 1, 2, 4, 5, 259, 1000, 170_000):
    samples = [bytes(size), b"ab" * size, rng.randbytes(size), b"".join(bytes([n % 3]) * n for n in rng.randbytes(size // 99))]
    print(size, all(bz2.decompress(bz2.compress(data, 1)) == data for data in samples))

for damaged in (b"not bzip2", FROM_LIBBZ2[:10] + b"\0\0" + FROM_LIBBZ2[12:], FROM_LIBBZ2[:-3]):
    try:
        bz2.decompress(damaged)
    except (OSError, ValueError) as error:
        print(repr(error))
