# Mistake (negative-index): it relies on IndexError for the bounds, so index -1 wraps to the far edge.
from collections import deque

n, m = map(int, input().split())
maze = [[int(ch) for ch in input()] for _ in range(n)]
steps = [[0] * m for _ in range(n)]
steps[0][0] = 1
todo = deque([(0, 0)])
while todo:
    row, col = todo.popleft()
    for r, c in ((row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)):
        try:
            if maze[r][c] and not steps[r][c]:
                steps[r][c] = steps[row][col] + 1
                todo.append((r, c))
        except IndexError:
            pass
print(steps[n - 1][m - 1])
