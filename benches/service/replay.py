"""The checker that people write for themselves. Prints the seconds that it took."""

import json
import sys
import time
from pathlib import Path


def solves(disks: int, text: bytes) -> bool:
    pegs: list[list[int]] = [list(range(disks, 0, -1)), [], []]
    for disk, source, target in json.loads(text):
        if not pegs[source] or pegs[source][-1] != disk:
            return False
        if pegs[target] and pegs[target][-1] < disk:
            return False
        pegs[target].append(pegs[source].pop())
    return len(pegs[2]) == disks


body = Path(sys.argv[2]).read_bytes()
start = time.perf_counter()
if solves(int(sys.argv[1]), body):
    print(time.perf_counter() - start)
