# Mistake (nothing-to-reach): the last day is only noted when a tomato ripens, so a box that is already ripe gives -1.
import sys

def main():
    cols, rows = map(int, sys.stdin.readline().split())
    box = [[-1] + list(map(int, sys.stdin.readline().split())) + [-1] for _ in range(rows)]
    box = [[-1] * (cols + 2)] + box + [[-1] * (cols + 2)]
    ripe = [(r, c) for r, row in enumerate(box) for c, v in enumerate(row) if v == 1]
    last = 0
    for r, c in ripe:
        for y, x in ((r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)):
            if box[y][x] == 0:
                last = box[y][x] = box[r][c] + 1
                ripe.append((y, x))
    print(last - 1 if all(map(all, box)) else -1)

main()
