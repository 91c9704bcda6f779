from collections import deque

MOVES = [(0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0),
         (1, 2, 1), (2, 1, 1), (-1, 2, 1), (-2, 1, 1), (1, -2, 1), (2, -1, 1), (-1, -2, 1), (-2, -1, 1)]


def main():
    k = int(input())
    w, h = map(int, input().split())
    board = [list(map(int, input().split())) for _ in range(h)]
    # The most jumps left with which each cell has been reached.
    best = [[-1] * w for _ in range(h)]
    best[0][0] = k
    q = deque([(0, 0, k, 0)])
    while q:
        r, c, left, d = q.popleft()
        if r == h - 1 and c == w - 1:
            return d
        for dr, dc, used in MOVES:
            nr, nc = r + dr, c + dc
            if 0 <= nr < h and 0 <= nc < w and left - used > best[nr][nc] and not board[nr][nc]:
                best[nr][nc] = left - used
                q.append((nr, nc, left - used, d + 1))
    return -1


print(main())
