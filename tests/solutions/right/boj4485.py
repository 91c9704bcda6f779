import heapq


def solve(n, cave):
    dist = [[-1] * n for _ in range(n)]
    dist[0][0] = cave[0][0]
    heap = [(cave[0][0], 0, 0)]
    while heap:
        d, r, c = heapq.heappop(heap)
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < n and 0 <= nc < n and dist[nr][nc] < 0:
                dist[nr][nc] = d + cave[nr][nc]
                heapq.heappush(heap, (dist[nr][nc], nr, nc))
    return dist[n - 1][n - 1]


case = 0
while True:
    n = int(input())
    if n == 0:
        break
    case += 1
    cave = [list(map(int, input().split())) for _ in range(n)]
    print(f"Problem {case}: {solve(n, cave)}")
