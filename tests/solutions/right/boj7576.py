from collections import deque


def main():
    m, n = map(int, input().split())
    box = [list(map(int, input().split())) for _ in range(n)]
    q = deque((r, c) for r in range(n) for c in range(m) if box[r][c] == 1)
    while q:
        r, c = q.popleft()
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < n and 0 <= nc < m and box[nr][nc] == 0:
                box[nr][nc] = box[r][c] + 1
                q.append((nr, nc))
    if any(0 in row for row in box):
        return -1
    return max(map(max, box)) - 1


print(main())
