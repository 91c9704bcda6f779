# Mistake (depth-first): pop() for popleft(), so the search is depth first.
from collections import deque
r, c = map(int, input().split())
s = tuple(int(t) - 1 for t in input().split())
g = tuple(int(t) - 1 for t in input().split())
field = [input() for _ in range(r)]
cost = {s: 0}
d = deque([s])
while d:
    y, x = d.pop()
    for p in (y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1):
        if field[p[0]][p[1]] == '.' and p not in cost:
            cost[p] = cost[y, x] + 1
            d.append(p)
print(cost[g])
