def main():
    n, m = map(int, input().split())
    paper = [list(map(int, input().split())) for _ in range(n)]
    sizes = []
    for i in range(n):
        for j in range(m):
            if paper[i][j] != 1:
                continue
            paper[i][j] = 0
            cells = [(i, j)]
            for r, c in cells:
                for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                    if 0 <= nr < n and 0 <= nc < m and paper[nr][nc] == 1:
                        paper[nr][nc] = 0
                        cells.append((nr, nc))
            sizes.append(len(cells))
    print(len(sizes))
    print(max(sizes, default=0))


main()
