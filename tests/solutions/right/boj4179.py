from collections import deque


def main():
    n, m = map(int, input().split())
    maze = [list(input()) for _ in range(n)]
    # The fires come first in the queue, so they win every tie.
    q = deque((r, c, 0) for r in range(n) for c in range(m) if maze[r][c] == "F")
    q.extend((r, c, 0) for r in range(n) for c in range(m) if maze[r][c] == "J")
    while q:
        r, c, t = q.popleft()
        who = maze[r][c]
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < n and 0 <= nc < m:
                if maze[nr][nc] == ".":
                    maze[nr][nc] = who
                    q.append((nr, nc, t + 1))
            elif who == "J":
                return t + 1
    return "IMPOSSIBLE"


print(main())
