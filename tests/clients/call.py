"""Calls the server at the given URL through the generated client, and prints expected.txt."""

import sys

from hanoi_client import Client
from hanoi_client.api.default import count, moves, position, verify
from hanoi_client.models import (
    Count,
    Fault,
    Move,
    Moves,
    Problem,
    ProposedMove,
    Report,
    Snapshot,
)

STEP = 123456789012345678901234567890
client = Client(sys.argv[1])


def show(label: str, move: Move) -> None:
    print(label, move.step, move.disk, move.from_, move.to)


for n in (3, 32, 64, 128):
    total = count.sync(n, client=client)
    assert isinstance(total, Count)
    print("count", n, total.total_moves)

whole = moves.sync(3, client=client)
assert isinstance(whole, Moves)
for move in whole.moves:
    show("move", move)

window = moves.sync(100, client=client, offset=str(STEP), limit="2")
assert isinstance(window, Moves)
for move in window.moves:
    show("window", move)

snapshot = position.sync(100, str(STEP), client=client)
assert isinstance(snapshot, Snapshot) and snapshot.next_move
print("position", snapshot.step, snapshot.remaining_moves)
for stack in snapshot.position:
    print("stack", *stack)
show("next", snapshot.next_move)

end = position.sync(3, "7", client=client)
assert isinstance(end, Snapshot)
print("next at the end", "present" if end.next_move else "absent")

for second in "CB":
    body = [
        ProposedMove("A", "B"),
        ProposedMove("A", second, disk=2),
        ProposedMove("B", "C"),
    ]
    report = verify.sync(2, client=client, body=body)
    assert isinstance(report, Report)
    print("verdict", report.verdict, report.legal_moves, report.fewest_moves)
    if isinstance(report.fault, Fault):
        print("fault", report.fault.step, report.fault.reason)

refusal = verify.sync(1, client=client, body=[ProposedMove("X", "Z")])
assert isinstance(refusal, Problem) and isinstance(refusal.lines, list)
print("refusal", refusal.status, refusal.reason, *refusal.lines)

body = [ProposedMove("A", "C", disk=0)]
report = verify.sync(1, client=client, body=body, list_="last")
assert isinstance(report, Report)
print("from 0", report.verdict, report.reading.first_disk)

problem = moves.sync(64, client=client)
assert isinstance(problem, Problem)
print("problem", problem.status, problem.title, problem.max_moves)
