# Mistake (visited-ignores-uses): one visited table, whether or not a wall has been broken.
from collections import deque
N, M = map(int, input().split())
graph = [list(map(int, input())) for _ in range(N)]
visited = [[False]*M for _ in range(N)]
dx = [-1, 1, 0, 0]
dy = [0, 0, -1, 1]

def bfs():
    queue = deque()
    queue.append((0, 0, 1, False))
    visited[0][0] = True
    while queue:
        x, y, cnt, used = queue.popleft()
        if x == N-1 and y == M-1:
            return cnt
        for i in range(4):
            nx = x + dx[i]
            ny = y + dy[i]
            if nx < 0 or nx >= N or ny < 0 or ny >= M or visited[nx][ny]:
                continue
            if graph[nx][ny] == 0:
                visited[nx][ny] = True
                queue.append((nx, ny, cnt+1, used))
            elif not used:
                visited[nx][ny] = True
                queue.append((nx, ny, cnt+1, True))
    return -1

print(bfs())
