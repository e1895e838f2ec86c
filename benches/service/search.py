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
        covered: set[int] = set()
        for disk, peg in enumerate(position):
            if peg not in covered:
                covered.add(peg)
                for other in range(PEGS):
                    if other not in covered:
                        after = position[:disk] + (other,) + position[disk + 1 :]
                        if after not in distances:
                            distances[after] = distances[position] + 1
                            queue.append(after)
    return distances[goal]


began = time.perf_counter()
print(fewest_moves((3,) * 10, (1,) + (0,) * 9), time.perf_counter() - began)
