# Mistake (start-not-paid): the start cell's cost is not paid.
import heapq, itertools, sys
read = sys.stdin.readline
INF = int(1e9)

def dijkstra(g):
    size = len(g)
    distance = [[INF] * size for _ in g]
    distance[0][0] = 0
    pq = [(0, 0, 0)]
    while pq:
        cost, x, y = heapq.heappop(pq)
        if x == y == size - 1:
            return cost
        for nx, ny in (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y):
            if 0 <= nx < size and 0 <= ny < size and cost + g[nx][ny] < distance[nx][ny]:
                distance[nx][ny] = cost + g[nx][ny]
                heapq.heappush(pq, (distance[nx][ny], nx, ny))

for number in itertools.count(1):
    n = int(read())
    if not n:
        break
    print("Problem %d: %d" % (number, dijkstra([[*map(int, read().split())] for _ in range(n)])))
