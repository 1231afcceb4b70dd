"""binascii, hashlib, hmac and zlib."""

import binascii
import gzip
import hashlib
import hmac
import zlib


def show(action, *args, **options):
    try:
        print(action(*args, **options))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


data = bytes(range(256)) * 3
for text in ["YW\nJj*ZA==ignored", "YWJjZA", "YWJjZ"]:
    show(binascii.a2b_base64, text)
show(binascii.a2b_base64, "YQ==YQ==", strict_mode=True)
print(binascii.b2a_qp(b"caf\xe9 \n" + b"x" * 80), binascii.a2b_qp(b"a=3D=\nb_", header=True))
print(binascii.b2a_uu(b"abcd"), binascii.a2b_uu("$86)C9"), binascii.crc_hqx(data, 0), zlib.crc32(data, 7), zlib.adler32(data))

for name in ["md5", "sha256", "sha3_256", "blake2b"]:
    running = hashlib.new(name, data[:100])
    copy = running.copy()
    running.update(data[100:])
    print(name, running.hexdigest()[:16], copy.hexdigest()[:16], hmac.new(data, b"message", name).hexdigest()[:16])
for blake in hashlib.blake2b, hashlib.blake2s:
    print(blake(data, digest_size=12, key=b"key", person=b"me").hexdigest())
print(hashlib.shake_128(data).hexdigest(5), hashlib.pbkdf2_hmac("sha1", b"password", b"salt", 2).hex())
show(hashlib.sha1, "text")

for wbits in 15, -15, 31:
    stream = zlib.compress(data, 9, wbits) + b"after"
    decompressor = zlib.decompressobj(wbits)
    output = decompressor.decompress(stream[:5]) + decompressor.decompress(stream[5:], 100)
    print(len(output), decompressor.eof, end=" ")
    output += decompressor.decompress(decompressor.unconsumed_tail)
    print(output == data, decompressor.eof, decompressor.unused_data)
print(gzip.decompress(gzip.compress(b"one ") + gzip.compress(b"two")))
show(zlib.decompress, zlib.compress(data)[:-1])
show(zlib.decompress, b"not compressed")
