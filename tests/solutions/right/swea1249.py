from heapq import heappop, heappush

for tc in range(1, int(input()) + 1):
    n = int(input())
    depth = [list(map(int, input())) for _ in range(n)]
    dist = [[-1] * n for _ in range(n)]
    dist[0][0] = 0
    heap = [(0, 0, 0)]
    while heap:
        d, r, c = heappop(heap)
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < n and 0 <= nc < n and dist[nr][nc] < 0:
                dist[nr][nc] = d + depth[nr][nc]
                heappush(heap, (dist[nr][nc], nr, nc))
    print(f"#{tc} {dist[n - 1][n - 1]}")
