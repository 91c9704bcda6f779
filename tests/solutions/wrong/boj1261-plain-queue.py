# Mistake (plain-queue): a plain queue that settles each cell on the first visit, although the costs differ.
from collections import deque
M, N = map(int, input().split())
miro = []
for _ in range(N):
    miro.append(list(map(int, input())))
crash = [[-1 for _ in range(M)] for _ in range(N)]
crash[0][0] = 0
dirs = [[0, 1], [1, 0], [0, -1], [-1, 0]]
que = deque([[0, 0]])
while len(que) > 0:
    cur = que.popleft()
    for d in dirs:
        y = cur[0] + d[0]
        x = cur[1] + d[1]
        if y >= 0 and y < N and x >= 0 and x < M:
            if crash[y][x] == -1:
                crash[y][x] = crash[cur[0]][cur[1]] + miro[y][x]
                que.append([y, x])
print(crash[-1][-1])
