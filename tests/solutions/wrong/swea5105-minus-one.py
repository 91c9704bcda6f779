# Mistake (other-word-for-no-way): it prints -1 for 0 when there is no way.
def bfs(si, sj):
    Q = [(si, sj)]
    v = [[0] * N for _ in range(N)]
    v[si][sj] = 1
    while Q:
        ci, cj = Q.pop(0)
        if arr[ci][cj] == '3':
            return v[ci][cj] - 2
        for di, dj in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            ni, nj = ci + di, cj + dj
            if 0 <= ni < N and 0 <= nj < N and arr[ni][nj] != '1' and v[ni][nj] == 0:
                v[ni][nj] = v[ci][cj] + 1
                Q.append((ni, nj))
    return -1

for tc in range(1, int(input()) + 1):
    N = int(input())
    arr = [input() for _ in range(N)]
    for i in range(N):
        if '2' in arr[i]:
            print(f'#{tc}', bfs(i, arr[i].find('2')))
