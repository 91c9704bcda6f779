# Mistake: a wall on the first cell of a knight's jump blocks it, as in janggi.
from collections import deque


def neighbours(y, x):
    for dy, dx in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        if is_open(y + dy, x + dx):
            yield y + dy, x + dx, 0
            yield y + 2 * dy + dx, x + 2 * dx + dy, 1
            yield y + 2 * dy - dx, x + 2 * dx - dy, 1


def is_open(y, x):
    return 0 <= y < height and 0 <= x < width and field[y][x] == 0


def search():
    fewest = {(0, 0): 0}
    todo = deque([(0, 0, 0, 0)])
    while todo:
        y, x, jumps, moves = todo.popleft()
        if (y, x) == (height - 1, width - 1):
            return moves
        for ny, nx, extra in neighbours(y, x):
            if is_open(ny, nx) and jumps + extra < fewest.get((ny, nx), allowed + 1):
                fewest[ny, nx] = jumps + extra
                todo.append((ny, nx, jumps + extra, moves + 1))
    return -1


allowed = int(input())
width, height = map(int, input().split())
field = [[int(v) for v in input().split()] for _ in range(height)]
print(search())
