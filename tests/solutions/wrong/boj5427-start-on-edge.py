# Mistake: the edge is only tested after a step, so a start on the edge is missed.
from collections import deque
dxy = ((0, 1), (0, -1), (1, 0), (-1, 0))

def run(w, h, b):
    q = deque()
    for mark in '*@':
        q += [(i, j, 1) for i in range(h) for j in range(w) if b[i][j] == mark]
    while q:
        i, j, sec = q.popleft()
        for di, dj in dxy:
            ni, nj = i + di, j + dj
            if -1 < ni < h and -1 < nj < w and b[ni][nj] == '.':
                b[ni][nj] = b[i][j]
                if b[i][j] == '@' and (ni == 0 or nj == 0 or ni == h - 1 or nj == w - 1):
                    return sec + 1
                q.append((ni, nj, sec + 1))
    return "IMPOSSIBLE"

for tc in range(int(input())):
    w, h = map(int, input().split())
    print(run(w, h, [list(input()) for _ in range(h)]))
