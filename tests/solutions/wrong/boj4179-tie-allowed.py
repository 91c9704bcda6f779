# Mistake (tie-with-fire): he may enter a cell at the same time as the fire.
from collections import deque
R, C = map(int, input().split())
maze = [input() for _ in range(R)]
NEVER = 10 ** 9

def spread(ch, deadline=None):
    t = [[NEVER] * C for _ in range(R)]
    q = deque((i, j) for i in range(R) for j in range(C) if maze[i][j] == ch)
    for i, j in q:
        t[i][j] = 0
    while q:
        i, j = q.popleft()
        for a, b in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)):
            if 0 <= a < R and 0 <= b < C and maze[a][b] != '#' and t[a][b] == NEVER:
                if deadline is None or t[i][j] + 1 <= deadline[a][b]:
                    t[a][b] = t[i][j] + 1
                    q.append((a, b))
    return t

jihun = spread('J', spread('F'))
best = min(jihun[0] + jihun[-1] + [row[0] for row in jihun] + [row[-1] for row in jihun])
print('IMPOSSIBLE' if best == NEVER else best + 1)
