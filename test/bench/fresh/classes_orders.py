"""Match orders in a balanced tree: __slots__, enums, class methods and comparison methods."""

from enum import Enum


class Side(Enum):
    BUY = 1
    SELL = -1


class Money:
    __slots__ = ("cents",)

    def __init__(self, cents):
        self.cents = cents

    @classmethod
    def zero(cls):
        return cls(0)

    def __add__(self, other):
        return Money(self.cents + other.cents)

    def __mul__(self, count):
        return Money(self.cents * count)

    def __lt__(self, other):
        return self.cents < other.cents


class Node:
    def __init__(self, price, volume):
        self.price, self.volume = price, volume
        self.left = self.right = None
        self.height = 1

    @staticmethod
    def height_of(node):
        return node.height if node else 0

    @property
    def lean(self):
        return self.height_of(self.left) - self.height_of(self.right)

    def measure(self):
        self.height = 1 + max(self.height_of(self.left), self.height_of(self.right))
        return self

    def rotate_right(self):
        top, self.left = self.left, self.left.right
        top.right = self.measure()
        return top.measure()

    def rotate_left(self):
        top, self.right = self.right, self.right.left
        top.left = self.measure()
        return top.measure()

    def insert(self, price, volume):
        if price < self.price:
            self.left = self.left.insert(price, volume) if self.left else Node(price, volume)
        elif self.price < price:
            self.right = self.right.insert(price, volume) if self.right else Node(price, volume)
        else:
            self.volume += volume
        if self.measure().lean > 1:
            if self.left.lean < 0:
                self.left = self.left.rotate_left()
            return self.rotate_right()
        if self.lean < -1:
            if self.right.lean > 0:
                self.right = self.right.rotate_right()
            return self.rotate_left()
        return self

    def worth(self):
        total = self.price * self.volume
        for child in (self.left, self.right):
            total = total + (child.worth() if child else Money.zero())
        return total


def main(days):
    state, total = 5, Money.zero()
    for _ in range(days):
        books = {side: Node(Money(500), 0) for side in Side}
        for _ in range(2000):
            state = state * 48271 % 2147483647
            side = Side.BUY if state % 3 else Side.SELL
            books[side] = books[side].insert(Money(state // 7 % 1000), side.value * (state % 9))
        total = total + books[Side.BUY].worth() + books[Side.SELL].worth()
    print(total.cents)


main(65)
