"""A plain contest solution for warp, with optional pads."""

from __future__ import annotations

import sys
from collections import deque


def shortest_time(n: int, board: list[int]) -> int:
    pads: dict[int, list[int]] = {}
    for cell, kind in enumerate(board):
        if kind >= 2:
            pads.setdefault(kind, []).append(cell)
    arrival = [0] * (n * n)
    arrival[0] = 1
    queue = deque([0])
    while queue:
        cell = queue.popleft()
        row, col = divmod(cell, n)
        steps = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        inside = [r * n + c for r, c in steps if 0 <= r < n and 0 <= c < n]
        for there in inside + pads.pop(board[cell], []):
            if board[there] != 1 and not arrival[there]:
                arrival[there] = arrival[cell] + 1
                queue.append(there)
    return arrival[-1] or -1


side, *cells = map(int, sys.stdin.read().split())
print(shortest_time(side, cells))
