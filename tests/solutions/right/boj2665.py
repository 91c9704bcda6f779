import heapq

n = int(input())
rooms = [input() for _ in range(n)]
seen = [[False] * n for _ in range(n)]
seen[0][0] = True
heap = [(0, 0, 0)]
while heap:
    changed, r, c = heapq.heappop(heap)
    if r == c == n - 1:
        print(changed)
        break
    for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
        if 0 <= nr < n and 0 <= nc < n and not seen[nr][nc]:
            seen[nr][nc] = True
            heapq.heappush(heap, (changed + (rooms[nr][nc] == "0"), nr, nc))
