"""Rank a league season by season: keyed sorts, a merge sort, medians and merging."""

import heapq
from operator import attrgetter, itemgetter


class Team:
    def __init__(self, name):
        self.name, self.points, self.goals = name, 0, 0.0


def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if right[j] < left[i]:
            merged.append(right[j])
            j += 1
        else:
            merged.append(left[i])
            i += 1
    return merged + left[i:] + right[j:]


def main(seasons):
    teams, state, checksum = [Team(f"team{n * 7919 % 1009}") for n in range(1000)], 3, 0
    for _ in range(seasons):
        for team in teams:
            state = state * 16807 % 2147483647
            team.points += state % 4
            team.goals += state % 97 / 10
        table = sorted(teams, key=lambda team: (-team.points, team.goals, team.name))
        teams.sort(key=attrgetter("goals"))
        rows = sorted(((team.name, team.points) for team in teams), key=itemgetter(0), reverse=True)
        points = merge_sort([team.points for team in teams])
        both = list(heapq.merge(points[::2], points[1::2]))
        checksum = (checksum * 31 + table[0].points + rows[7][1] + both[500] + len(min(rows)[0])) % 1000003
    print(checksum)


main(330)
