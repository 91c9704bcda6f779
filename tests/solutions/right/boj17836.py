from collections import deque

n, m, limit = map(int, input().split())
castle = [list(map(int, input().split())) for _ in range(n)]
dist = [[-1] * m for _ in range(n)]
dist[0][0] = 0
best = limit + 1
q = deque([(0, 0)])
while q:
    r, c = q.popleft()
    if castle[r][c] == 2 or (r, c) == (n - 1, m - 1):
        best = min(best, dist[r][c] + n - 1 - r + m - 1 - c)
    for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
        if 0 <= nr < n and 0 <= nc < m and castle[nr][nc] != 1 and dist[nr][nc] < 0:
            dist[nr][nc] = dist[r][c] + 1
            q.append((nr, nc))
print(best if best <= limit else "Fail")
