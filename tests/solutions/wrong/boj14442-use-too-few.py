# Mistake (use-too-few): it breaks at most K - 1 walls.
from collections import deque
import sys
input = sys.stdin.readline

def solution(n, m, k, maps):
    broke = [[k] * m for _ in range(n)]
    broke[0][0] = 0
    dq = deque([(0, 0, 0, 1)])
    while dq:
        y, x, b, dist = dq.popleft()
        if (y, x) == (n - 1, m - 1):
            return dist
        for dy, dx in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            ny, nx = y + dy, x + dx
            if 0 <= ny < n and 0 <= nx < m and b + maps[ny][nx] < broke[ny][nx]:
                broke[ny][nx] = b + maps[ny][nx]
                dq.append((ny, nx, broke[ny][nx], dist + 1))
    return -1

n, m, k = map(int, input().split())
print(solution(n, m, k, [list(map(int, input().rstrip())) for _ in range(n)]))
