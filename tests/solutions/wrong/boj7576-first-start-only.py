# Mistake (first-start-only): the search starts from the first ripe tomato only.
from collections import deque
m, n = map(int, input().split())
tomato = [list(map(int, input().split())) for i in range(n)]
queue = deque()
for i in range(n):
    if 1 in tomato[i]:
        queue.append([i, tomato[i].index(1), 0])
        break
day = 0
while queue:
    a, b, day = queue.popleft()
    for x, y in [a-1, b], [a+1, b], [a, b-1], [a, b+1]:
        if 0 <= x < n and 0 <= y < m and tomato[x][y] == 0:
            tomato[x][y] = 1
            queue.append([x, y, day+1])
for line in tomato:
    if 0 in line:
        day = -1
print(day)
