while True:
    w, h = map(int, input().split())
    if w == 0 and h == 0:
        break
    land = [list(map(int, input().split())) for _ in range(h)]
    islands = 0
    for i in range(h):
        for j in range(w):
            if land[i][j] != 1:
                continue
            islands += 1
            land[i][j] = 0
            stack = [(i, j)]
            while stack:
                r, c = stack.pop()
                for nr in range(max(r - 1, 0), min(r + 2, h)):
                    for nc in range(max(c - 1, 0), min(c + 2, w)):
                        if land[nr][nc] == 1:
                            land[nr][nc] = 0
                            stack.append((nr, nc))
    print(islands)
