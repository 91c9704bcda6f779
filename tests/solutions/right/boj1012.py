import sys

input = sys.stdin.readline
for _ in range(int(input())):
    m, n, k = map(int, input().split())
    left = set()
    for _ in range(k):
        x, y = map(int, input().split())
        left.add((x, y))
    worms = 0
    while left:
        worms += 1
        stack = [left.pop()]
        while stack:
            x, y = stack.pop()
            for p in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if p in left:
                    left.remove(p)
                    stack.append(p)
    print(worms)
