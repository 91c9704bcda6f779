# Mistake (last-pad-is-floor): the range of letters stops before z, so its pads are plain floor.
h, w = map(int, input().split())
a = '#' * (w + 1) + '#'.join(input() for _ in range(h)) + '#' * (w + 2)
tele = {chr(c): [] for c in range(ord('a'), ord('z'))}
for i, c in enumerate(a):
    if c in tele:
        tele[c].append(i)
d = [-1] * len(a)
q = [a.find('S')]
d[q[0]] = 0
for v in q:
    for u in [v - 1, v + 1, v - w - 1, v + w + 1] + tele.pop(a[v], []):
        if a[u] != '#' and d[u] < 0:
            d[u] = d[v] + 1
            q.append(u)
print(d[a.find('G')])
