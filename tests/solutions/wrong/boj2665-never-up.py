# Mistake (never-up): the loop over the directions stops at three, so it never moves up.
from heapq import *
n = int(input())
room = [input() for i in range(n)]
dy, dx = [0, 1, 0, -1], [1, 0, -1, 0]
black = {}
h = [(0, 0, 0)]
while h:
    k, y, x = heappop(h)
    if (y, x) in black:
        continue
    black[y, x] = k
    for i in range(3):
        Y, X = y + dy[i], x + dx[i]
        if 0 <= Y < n and 0 <= X < n:
            heappush(h, (k + 1 - int(room[Y][X]), Y, X))
print(black[n - 1, n - 1])
