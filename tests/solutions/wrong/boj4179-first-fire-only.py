# Mistake (first-fire-only): only the first fire spreads.
import sys
from collections import deque

r, c, *rows = sys.stdin.read().split()
r, c = int(r), int(c)
flat = ''.join(rows)
cell = list(flat)
q = deque()
if 'F' in flat:
    q.append((flat.index('F'), 0))
q.append((flat.index('J'), 1))
answer = 'IMPOSSIBLE'
while q:
    pos, minute = q.popleft()
    y, x = divmod(pos, c)
    if cell[pos] == 'J' and (y in (0, r - 1) or x in (0, c - 1)):
        answer = minute
        break
    for ok, to in ((y > 0, pos - c), (y < r - 1, pos + c), (x > 0, pos - 1), (x < c - 1, pos + 1)):
        if ok and cell[to] == '.':
            cell[to] = cell[pos]
            q.append((to, minute + 1))
print(answer)
