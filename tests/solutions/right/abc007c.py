from collections import deque

R, C = map(int, input().split())
sy, sx = map(int, input().split())
gy, gx = map(int, input().split())
maze = [input() for _ in range(R)]
dist = [[-1] * C for _ in range(R)]
dist[sy - 1][sx - 1] = 0
q = deque([(sy - 1, sx - 1)])
while q:
    y, x = q.popleft()
    for ny, nx in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
        if 0 <= ny < R and 0 <= nx < C and maze[ny][nx] == "." and dist[ny][nx] < 0:
            dist[ny][nx] = dist[y][x] + 1
            q.append((ny, nx))
print(dist[gy - 1][gx - 1])
