n = int(input())
town = [list(map(int, input())) for _ in range(n)]
sizes = []
for i in range(n):
    for j in range(n):
        if town[i][j] != 1:
            continue
        town[i][j] = 0
        stack = [(i, j)]
        size = 0
        while stack:
            r, c = stack.pop()
            size += 1
            for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if 0 <= nr < n and 0 <= nc < n and town[nr][nc] == 1:
                    town[nr][nc] = 0
                    stack.append((nr, nc))
        sizes.append(size)
print(len(sizes))
for size in sorted(sizes):
    print(size)
