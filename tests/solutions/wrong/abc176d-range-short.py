# Mistake: range(-2, 2) leaves out warps of two cells down or right.
from collections import deque
H,W = map(int,input().split())
ch,cw = [int(x)-1 for x in input().split()]
dh,dw = [int(x)-1 for x in input().split()]
S = [input() for _ in range(H)]
INF = 10**9
D = [[INF]*W for _ in range(H)]
D[ch][cw] = 0
que = deque([(0,ch,cw)])
while que:
  d,h,w = que.popleft()
  if d > D[h][w]: continue
  for i in range(-2,2):
    for j in range(-2,2):
      y,x = h+i,w+j
      if not (0<=y<H and 0<=x<W) or S[y][x]=="#": continue
      c = abs(i)+abs(j) > 1
      if d+c < D[y][x]:
        D[y][x] = d+c
        if c: que.append((d+1,y,x))
        else: que.appendleft((d,y,x))
print(D[dh][dw] if D[dh][dw]<INF else -1)
