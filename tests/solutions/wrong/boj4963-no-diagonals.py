# Mistake (no-diagonals): land that touches only at a corner is not joined.
import sys
sys.setrecursionlimit(10000)

def dfs(x, y):
    if x <= -1 or x >= h or y <= -1 or y >= w:
        return False
    if graph[x][y] == 1:
        graph[x][y] = 0
        dfs(x - 1, y)
        dfs(x + 1, y)
        dfs(x, y - 1)
        dfs(x, y + 1)
        return True
    return False

while 1:
    w, h = map(int, input().split())
    if w == 0:
        break
    graph = [list(map(int, input().split())) for _ in range(h)]
    print(sum(dfs(i, j) for i in range(h) for j in range(w)))
