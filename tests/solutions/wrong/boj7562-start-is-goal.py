# Mistake: the goal is only tested after a jump, so a start on the goal gives 2.
from collections import deque
move = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]

def knight(l, start, end):
    check = {start}
    q = deque([(start, 0)])
    while q:
        (x, y), c = q.popleft()
        for a, b in move:
            p = (x + a, y + b)
            if p == end:
                return c + 1
            if 0 <= p[0] < l and 0 <= p[1] < l and p not in check:
                check.add(p)
                q.append((p, c + 1))

for _ in range(int(input())):
    print(knight(int(input()), tuple(map(int, input().split())), tuple(map(int, input().split()))))
