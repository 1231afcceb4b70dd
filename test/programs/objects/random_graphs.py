"""Whatever the graph, a collection finalises exactly the nodes that cannot be reached."""

import gc
import random
import weakref


class Node:
    def __init__(self, number, log):
        self.number, self.log, self.edges = number, log, []

    def __del__(self):
        self.log.append(self.number)


def build(rng, log):
    nodes = [Node(number, log) for number in range(30)]
    wrappers = [lambda n: n, lambda n: (n,), lambda n: {"key": n}, lambda n: {n}, lambda n: lambda: n]
    for _ in range(rng.randrange(10, 40)):
        rng.choice(nodes).edges.append(rng.choice(wrappers)(rng.choice(nodes)))
    return rng.sample(nodes, 3), [weakref.ref(node) for node in nodes]


for seed in range(4):
    log = []
    roots, refs = build(random.Random(seed), log)
    gc.collect()
    print(sorted(log), [ref().number for ref in refs if ref()])
    del roots
    gc.collect()
    print(sorted(log) == list(range(30)), any(ref() for ref in refs))
