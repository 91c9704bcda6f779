# Mistake: max() of an empty list when there is no picture.
from collections import deque

def bfs(sy, sx):
    q = deque([(sy, sx)])
    paper[sy][sx] = '0'
    area = 0
    while q:
        y, x = q.popleft()
        area += 1
        for k in range(4):
            ny, nx = y + (1, -1, 0, 0)[k], x + (0, 0, 1, -1)[k]
            if 0 <= ny < n and 0 <= nx < m and paper[ny][nx] == '1':
                paper[ny][nx] = '0'
                q.append((ny, nx))
    return area

n, m = map(int, input().split())
paper = [input().split() for _ in range(n)]
areas = []
for y in range(n):
    for x in range(m):
        if paper[y][x] == '1':
            areas.append(bfs(y, x))
print(len(areas))
print(max(areas))
