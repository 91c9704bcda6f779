# Mistake (fireproof-burns): the water also enters the den.
R, C = map(int, input().split())
world = {(i, j): ch for i in range(R) for j, ch in enumerate(input())}

def grow(cells):
    return {p for i, j in cells for p in ((i-1, j), (i+1, j), (i, j-1), (i, j+1)) if world.get(p, 'X') != 'X'}

def where(ch):
    return {p for p in world if world[p] == ch}

wave, now, den = where('*'), where('S'), where('D')
wet, been = set(wave), set(now)
minutes = 0
while now and not now & den:
    wave = grow(wave) - wet
    wet |= wave
    now = grow(now) - wet - been
    been |= now
    minutes += 1
print(minutes if now else 'KAKTUS')
