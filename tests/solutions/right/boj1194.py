from collections import deque


def main():
    n, m = map(int, input().split())
    maze = [input() for _ in range(n)]
    sr, sc = next((r, c) for r in range(n) for c in range(m) if maze[r][c] == "0")
    seen = [[[False] * 64 for _ in range(m)] for _ in range(n)]
    seen[sr][sc][0] = True
    q = deque([(sr, sc, 0, 0)])
    while q:
        r, c, keys, d = q.popleft()
        if maze[r][c] == "1":
            return d
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if not (0 <= nr < n and 0 <= nc < m):
                continue
            ch = maze[nr][nc]
            if ch == "#" or ("A" <= ch <= "F" and not keys >> (ord(ch) - 65) & 1):
                continue
            held = keys | 1 << (ord(ch) - 97) if "a" <= ch <= "f" else keys
            if not seen[nr][nc][held]:
                seen[nr][nc][held] = True
                q.append((nr, nc, held, d + 1))
    return -1


print(main())
