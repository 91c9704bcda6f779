# Mistake (visited-ignores-keys): visited ignores the keys held, so it never walks back from a key.
from collections import deque
n,m=map(int,input().split())
board=[input() for _ in range(n)]
q=deque()
visit=set()
for i in range(n):
    for j in range(m):
        if board[i][j]=='0':
            q.append((i,j,'',0))
            visit.add((i,j))
res=-1
while q:
    x,y,keys,cnt=q.popleft()
    if board[x][y]=='1':
        res=cnt
        break
    for a,b in [(x+1,y),(x-1,y),(x,y+1),(x,y-1)]:
        if a<0 or b<0 or a>=n or b>=m or (a,b) in visit: continue
        t=board[a][b]
        if t=='#' or (t.isupper() and t.lower() not in keys): continue
        visit.add((a,b))
        q.append((a,b,keys+t if t.islower() else keys,cnt+1))
print(res)
