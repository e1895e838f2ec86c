"""A plain breadth-first search for the puzzle of search.rs. It prints the moves and the seconds."""

import time
from collections import deque

PEGS = 4
Position = tuple[int, ...]  # each disk's peg, smallest first


def fewest_moves(start: Position, goal: Position) -> int:
    distances = {start: 0}
    queue = deque([start])

    while goal not in distances:
        position = queue.popleft()
        covered: set[int] = set()  # the pegs of the disks looked at so far

        for disk, peg in enumerate(position):
            if peg in covered:
                continue
            covered.add(peg)

            for other in range(PEGS):
                if other in covered:
                    continue
                after = position[:disk] + (other,) + position[disk + 1 :]
                if after not in distances:
                    distances[after] = distances[position] + 1
                    queue.append(after)

    return distances[goal]


tower = (3,) * 10
scattered = (1,) + (0,) * 9

began = time.perf_counter()
moves = fewest_moves(tower, scattered)
print(moves, time.perf_counter() - began)
