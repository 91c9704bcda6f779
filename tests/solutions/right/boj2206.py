from collections import deque


def main():
    n, m = map(int, input().split())
    wall = [list(map(int, input())) for _ in range(n)]
    # The fewest walls broken on a way to each cell so far.
    fewest = [[2] * m for _ in range(n)]
    fewest[0][0] = 0
    q = deque([(0, 0, 0, 1)])
    while q:
        r, c, broken, d = q.popleft()
        if r == n - 1 and c == m - 1:
            return d
        for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= nr < n and 0 <= nc < m:
                b = broken + wall[nr][nc]
                if b < fewest[nr][nc]:
                    fewest[nr][nc] = b
                    q.append((nr, nc, b, d + 1))
    return -1


print(main())
