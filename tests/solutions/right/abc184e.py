def main():
    h, w = map(int, input().split())
    width = w + 1
    town = "#" * width + "".join(input() + "#" for _ in range(h)) + "#" * width
    start, goal = town.index("S"), town.index("G")
    free = bytearray(ch != "#" for ch in town)
    unused = set("abcdefghijklmnopqrstuvwxyz")
    free[start] = 0
    layer = [start]
    time = 0
    while layer:
        time += 1
        following = []
        for p in layer:
            for t in (p - 1, p + 1, p - width, p + width):
                if free[t]:
                    free[t] = 0
                    following.append(t)
            ch = town[p]
            if ch in unused:
                unused.remove(ch)
                t = town.find(ch)
                while t >= 0:
                    if free[t]:
                        free[t] = 0
                        following.append(t)
                    t = town.find(ch, t + 1)
        if not free[goal]:
            return time
        layer = following
    return -1


print(main())
