from collections import deque


def solve():
    n = int(input())
    maze = [list(map(int, input())) for _ in range(n)]
    q = deque((r, c, 0) for r in range(n) for c in range(n) if maze[r][c] == 2)
    while q:
        r, c, d = q.popleft()
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < n and 0 <= nc < n:
                if maze[nr][nc] == 3:
                    return d
                if maze[nr][nc] == 0:
                    maze[nr][nc] = 1
                    q.append((nr, nc, d + 1))
    return 0


for tc in range(1, int(input()) + 1):
    print(f"#{tc} {solve()}")
