# Mistake: cells are joined in one loop over 2 by 2 blocks, which a single row or column does not have.
n, m = map(int, input().split())
s = "".join(input() for _ in range(n))
parent = list(range(n * m))
rooms = s.count(".")

def find(a):
    while parent[a] != a:
        parent[a] = parent[parent[a]]
        a = parent[a]
    return a

def union(a, b):
    global rooms
    if s[a] == s[b] == ".":
        a, b = find(a), find(b)
        if a != b:
            parent[b] = a
            rooms -= 1

for i in range(n - 1):
    for j in range(m - 1):
        p = i * m + j
        union(p, p + 1)
        union(p, p + m)
        if j == m - 2:
            union(p + 1, p + m + 1)
        if i == n - 2:
            union(p + m, p + m + 1)
print(rooms)
