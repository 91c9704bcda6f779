from collections import deque

JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def solve():
    n = int(input())
    sr, sc = map(int, input().split())
    gr, gc = map(int, input().split())
    dist = [[-1] * n for _ in range(n)]
    dist[sr][sc] = 0
    q = deque([(sr, sc)])
    while q and dist[gr][gc] < 0:
        r, c = q.popleft()
        for dr, dc in JUMPS:
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and dist[nr][nc] < 0:
                dist[nr][nc] = dist[r][c] + 1
                q.append((nr, nc))
    return dist[gr][gc]


for _ in range(int(input())):
    print(solve())
