# Mistake (other-reading): stepping on a pad that has a partner forces the jump.
from collections import defaultdict, deque
def solve():
    H, W = map(int, input().split())
    A = [input() for _ in range(H)]
    at = defaultdict(list)
    for i, row in enumerate(A):
        for j, a in enumerate(row):
            if a.isalpha():
                at[a].append((i, j))
    jumps = defaultdict(int)
    first = (*at['S'][0], False)
    dist = {first: 0}
    Q = deque([first])
    while Q:
        i, j, must = v = Q.popleft()
        a = A[i][j]
        if a == 'G':
            return dist[v]
        if must:
            # Two jumps of a letter reach all of its pads.
            jumps[a] += 1
            to = [(y, x, False) for y, x in at[a] if (y, x) != (i, j)] if jumps[a] <= 2 else []
        else:
            to = [(y, x, len(at[A[y][x]]) > 1) for y, x in ((i+1, j), (i-1, j), (i, j+1), (i, j-1))
                  if 0 <= y < H and 0 <= x < W and A[y][x] != '#']
        for u in to:
            if u not in dist:
                dist[u] = dist[v] + 1
                Q.append(u)
    return -1
print(solve())
