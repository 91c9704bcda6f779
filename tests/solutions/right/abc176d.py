def main():
    h, w = map(int, input().split())
    sr, sc = map(int, input().split())
    gr, gc = map(int, input().split())
    width = w + 4
    text = "#" * (2 * width) + "".join("##" + input() + "##" for _ in range(h)) + "#" * (2 * width)
    free = [ch == "." for ch in text]
    start = (sr + 1) * width + sc + 1
    goal = (gr + 1) * width + gc + 1
    jumps = [a * width + b for a in range(-2, 3) for b in range(-2, 3) if abs(a) + abs(b) > 1]
    free[start] = False
    layer = [start]
    warps = 0
    while layer:
        # The list grows while it is read, until it holds all that walking reaches.
        for p in layer:
            if p == goal:
                return warps
            for t in (p - 1, p + 1, p - width, p + width):
                if free[t]:
                    free[t] = False
                    layer.append(t)
        landed = []
        for p in layer:
            for d in jumps:
                if free[p + d]:
                    free[p + d] = False
                    landed.append(p + d)
        layer = landed
        warps += 1
    return -1


print(main())
