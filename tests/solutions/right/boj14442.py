def main():
    n, m, k = map(int, input().split())
    width = m + 1
    # 2 is outside the map.
    wall = list(map(int, "2" * width + "".join(input() + "2" for _ in range(n)) + "2" * width))
    # The most breaks left with which each cell has been reached.
    best = [99 if cell == 2 else -1 for cell in wall]
    goal = n * width + m - 1
    best[width] = k
    layer = {width: k}
    length = 1
    while layer:
        if goal in layer:
            return length
        following = {}
        for p, left in layer.items():
            for t in (p + 1, p + width, p - 1, p - width):
                rest = left - wall[t]
                if rest > best[t]:
                    best[t] = following[t] = rest
        layer = following
        length += 1
    return -1


print(main())
