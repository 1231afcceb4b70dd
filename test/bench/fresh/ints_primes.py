"""Primality, factoring, checksums and a generator: modular arithmetic and bit twiddling."""

from math import gcd


def is_prime(n):
    d, twos = n - 1, 0
    while d % 2 == 0:
        d, twos = d // 2, twos + 1
    for base in (2, 3, 5, 7, 11):
        x = pow(base, d, n)
        if x != 1 and all(pow(x, 1 << r, n) != n - 1 for r in range(twos)):
            return False
    return True


def rho(n):
    x = y = 2
    while True:
        x = (x * x + 1) % n
        y = (y * y + 1) % n
        y = (y * y + 1) % n
        if (factor := gcd(x - y, n)) > 1:
            return factor


def crc32(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ 0xEDB88320 if crc & 1 else crc >> 1
    return crc ^ 0xFFFFFFFF


def noise(state, count):
    out = bytearray()
    for _ in range(count):
        state ^= (state << 13) & 0xFFFFFFFFFFFFFFFF
        state ^= state >> 7
        state ^= (state << 17) & 0xFFFFFFFFFFFFFFFF
        out.append(state & 255)
    return out


def fibonacci(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


primes = [n for n in range(10**6 + 1, 10**6 + 60001, 2) if is_prime(n)]
print(len(primes), sum(rho(p * q) for p, q in zip(primes[:700], primes[-700:])))
print(crc32(noise(88172645463325252, 300000)), fibonacci(100000) % 10**9)
