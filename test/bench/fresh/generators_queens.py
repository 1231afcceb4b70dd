"""Search with recursive generators, and run tasks round-robin with send."""

from collections import deque


def queens(size, placed=()):
    if len(placed) == size:
        yield placed
        return
    for column in range(size):
        if all(column != other and abs(column - other) != len(placed) - row for row, other in enumerate(placed)):
            yield from queens(size, (*placed, column))


def partitions(n, largest):
    if n == 0:
        yield []
    for first in range(min(n, largest), 0, -1):
        for rest in partitions(n - first, first):
            yield [first] + rest


def collatz(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += yield n
    return steps


def schedule(tasks):
    ready, results = deque((task, None) for task in tasks), []
    while ready:
        task, message = ready.popleft()
        try:
            task.send(message)
            ready.append((task, 1))
        except StopIteration as stop:
            results.append(stop.value)
    return results


print(sum(1 for _ in queens(9)), sum(len(set(p)) for p in partitions(40, 40)))
print(max(schedule(collatz(n) for n in range(1, 16000))))
