def main():
    n, m = map(int, input().split())
    forest = [list(input()) for _ in range(n)]

    def find(ch):
        return [(r, c) for r in range(n) for c in range(m) if forest[r][c] == ch]

    def around(cells):
        for r, c in cells:
            for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if 0 <= nr < n and 0 <= nc < m:
                    yield nr, nc

    water, hedgehog = find("*"), find("S")
    time = 0
    while hedgehog:
        time += 1
        flooded, moved = [], []
        for r, c in around(water):
            if forest[r][c] in ".S":
                forest[r][c] = "*"
                flooded.append((r, c))
        for r, c in around(hedgehog):
            if forest[r][c] == "D":
                return time
            if forest[r][c] == ".":
                forest[r][c] = "S"
                moved.append((r, c))
        water, hedgehog = flooded, moved
    return "KAKTUS"


print(main())
