"""Life on a set of cells, shortest paths and union-find: tuple and int keys."""

import heapq
from collections import Counter, defaultdict


def step(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}


def distances(edges, source):
    best, frontier = {source: 0}, [(0, source)]
    while frontier:
        cost, node = heapq.heappop(frontier)
        if cost > best[node]:
            continue
        for other, weight in edges[node].items():
            if cost + weight < best.get(other, 1 << 30):
                best[other] = cost + weight
                heapq.heappush(frontier, (cost + weight, other))
    return best


def spanning_weight(edges):
    parent = {node: node for node in edges}

    def root(node):
        while parent[node] != node:
            parent[node] = node = parent[parent[node]]
        return node

    total = 0
    for weight, a, b in sorted((w, a, b) for a, row in edges.items() for b, w in row.items()):
        if root(a) != root(b):
            parent[root(a)] = root(b)
            total += weight
    return total


def main():
    cells = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
    for _ in range(1100):
        cells = step(cells)
    edges = defaultdict(dict)
    for node in range(6000):
        for k in (1, 7, 113):
            other = (node * k + k) % 6000
            edges[node][other] = edges[other][node] = 1 + (node ^ other) % 17
    print(len(cells), sum(sum(distances(edges, s).values()) for s in range(50)), spanning_weight(edges))


main()
