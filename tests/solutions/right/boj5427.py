def escape():
    w, h = map(int, input().split())
    width = w + 1
    # "O" is outside the building.
    cells = list("O" * width + "".join(input() + "O" for _ in range(h)) + "O" * width)
    fire = [p for p, ch in enumerate(cells) if ch == "*"]
    man = [cells.index("@")]
    time = 0
    while man:
        time += 1
        burnt, moved = [], []
        for p in fire:
            for t in (p - 1, p + 1, p - width, p + width):
                if cells[t] == ".":
                    cells[t] = "*"
                    burnt.append(t)
        for p in man:
            for t in (p - 1, p + 1, p - width, p + width):
                if cells[t] == ".":
                    cells[t] = "@"
                    moved.append(t)
                elif cells[t] == "O":
                    return time
        fire, man = burnt, moved
    return "IMPOSSIBLE"


for _ in range(int(input())):
    print(escape())
