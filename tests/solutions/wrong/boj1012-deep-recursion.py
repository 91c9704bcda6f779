# Mistake: a recursive fill under Python's default recursion limit.
def eat(x, y):
    farm[y][x] = 0
    if x + 1 < M and farm[y][x + 1]: eat(x + 1, y)
    if x > 0 and farm[y][x - 1]: eat(x - 1, y)
    if y + 1 < N and farm[y + 1][x]: eat(x, y + 1)
    if y > 0 and farm[y - 1][x]: eat(x, y - 1)

T = int(input())
while T:
    T -= 1
    M, N, K = map(int, input().split())
    farm = [[0] * M for _ in range(N)]
    for _ in range(K):
        X, Y = map(int, input().split())
        farm[Y][X] = 1
    worm = 0
    for y in range(N):
        for x in range(M):
            if farm[y][x]:
                eat(x, y)
                worm += 1
    print(worm)
