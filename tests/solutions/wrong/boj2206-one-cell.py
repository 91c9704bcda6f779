# Mistake: the goal is only looked for among the neighbours, so a map of one cell gives -1.
import sys, collections
n, m = map(int, sys.stdin.readline().split())
a = sys.stdin.read().split()
v = [[bytearray(m) for _ in range(n)] for _ in range(2)]
v[0][0][0] = 1
q = collections.deque([(0, 0, 0, 1)])
while q:
    b, i, j, d = q.popleft()
    for y, x in (i+1, j), (i, j+1), (i-1, j), (i, j-1):
        if 0 <= y < n and 0 <= x < m:
            if y == n-1 and x == m-1:
                print(d+1)
                sys.exit()
            w = b + (a[y][x] == '1')
            if w < 2 and not v[w][y][x]:
                v[w][y][x] = 1
                q.append((w, y, x, d+1))
print(-1)
