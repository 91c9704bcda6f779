# Mistake (limit-too-tight): `<` for `<=`, so arriving at exactly T fails.
from collections import deque

N, M, T = map(int, input().split())
castle = [input().split() for _ in range(N)]
time = {(0, 0, False): 0}
queue = deque(time)
result = float('inf')
while queue:
    state = queue.popleft()
    r, c, gram = state
    if r == N - 1 and c == M - 1:
        result = time[state]
        break
    for dr, dc in zip((1, -1, 0, 0), (0, 0, 1, -1)):
        nr, nc = r + dr, c + dc
        if nr in range(N) and nc in range(M) and (gram or castle[nr][nc] != '1'):
            nxt = (nr, nc, gram or castle[nr][nc] == '2')
            if nxt not in time:
                time[nxt] = time[state] + 1
                queue.append(nxt)

if result < T:
    print(result)
else:
    print('Fail')
