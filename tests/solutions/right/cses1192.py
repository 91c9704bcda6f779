def main():
    n, m = map(int, input().split())
    width = m + 1
    plan = "#" * width + "".join(input() + "#" for _ in range(n)) + "#" * width
    floor = [ch == "." for ch in plan]
    rooms = 0
    for first in range(len(floor)):
        if not floor[first]:
            continue
        rooms += 1
        floor[first] = False
        stack = [first]
        while stack:
            p = stack.pop()
            for t in (p - 1, p + 1, p - width, p + width):
                if floor[t]:
                    floor[t] = False
                    stack.append(t)
    print(rooms)


main()
