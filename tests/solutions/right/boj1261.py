from collections import deque

m, n = map(int, input().split())
room = [list(map(int, input())) for _ in range(n)]
dist = [[-1] * m for _ in range(n)]
dist[0][0] = 0
q = deque([(0, 0)])
while q:
    r, c = q.popleft()
    for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
        if 0 <= nr < n and 0 <= nc < m and dist[nr][nc] < 0:
            dist[nr][nc] = dist[r][c] + room[nr][nc]
            if room[nr][nc]:
                q.append((nr, nc))
            else:
                q.appendleft((nr, nc))
print(dist[n - 1][m - 1])
