"""Trace rays through spheres: small vector objects and float arithmetic."""

from math import inf, sqrt


class Vector:
    def __init__(self, x, y, z):
        self.x, self.y, self.z = x, y, z

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other):
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, scale):
        return Vector(self.x * scale, self.y * scale, self.z * scale)

    def dot(self, other):
        return self.x * other.x + self.y * other.y + self.z * other.z

    def unit(self):
        return self * (1 / sqrt(self.dot(self)))


SPHERES = [(Vector(k % 3 * 2.0 - 2, k // 3 * 2.0 - 1, 6.0 + k % 2), 0.9) for k in range(6)]
LIGHT = Vector(-1.0, 2.0, -1.5).unit()


def nearest(origin, direction):
    best, found = inf, None
    for centre, radius in SPHERES:
        offset = centre - origin
        along = offset.dot(direction)
        gap = radius * radius - offset.dot(offset) + along * along
        if gap > 0 and 1e-6 < (distance := along - sqrt(gap)) < best:
            best, found = distance, centre
    return best, found


def shade(origin, direction, bounces=2):
    distance, centre = nearest(origin, direction)
    if centre is None:
        return 0.1
    point = origin + direction * distance
    normal = (point - centre).unit()
    light = max(0.0, normal.dot(LIGHT))
    if bounces:
        light += 0.4 * shade(point, direction - normal * (2 * direction.dot(normal)), bounces - 1)
    return light


def main(size):
    eye, total = Vector(0.0, 0.0, 0.0), 0.0
    for row in range(size):
        for column in range(size):
            total += shade(eye, Vector(column / size - 0.5, row / size - 0.5, 1.0).unit())
    print(f"{total:.4f}")


main(380)
