# Mistake (misses-up-2-left-1): the knight's table has (-2, 1) twice and lacks (-2, -1).
from collections import deque

K = int(input())
W, H = map(int, input().split())
arr = [input().split() for _ in range(H)]
hr = [-2, -2, -1, -1, 1, 1, 2, 2]
hc = [1, 1, -2, 2, -2, 2, -1, 1]
mr = [0, 0, 1, -1]
mc = [1, -1, 0, 0]
left = [[-1] * W for _ in range(H)]
Q = deque()

def go(r, c, k, t):
    if 0 <= r < H and 0 <= c < W and arr[r][c] == '0' and left[r][c] < k:
        left[r][c] = k
        Q.append((r, c, k, t))

go(0, 0, K, 0)
ans = -1
while Q:
    r, c, k, t = Q.popleft()
    if r == H - 1 and c == W - 1:
        ans = t
        break
    for d in range(4):
        go(r + mr[d], c + mc[d], k, t + 1)
    if k:
        for d in range(8):
            go(r + hr[d], c + hc[d], k - 1, t + 1)
print(ans)
