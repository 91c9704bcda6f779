# Mistake (other-word-for-no-way): it prints CACTUS for KAKTUS.
from collections import deque

class Forest:
    def __init__(self):
        self.h, self.w = map(int, input().split())
        self.grid = [list(input()) for _ in range(self.h)]

    def all(self, kind):
        return [(y, x, 0) for y in range(self.h) for x in range(self.w) if self.grid[y][x] == kind]

    def escape(self):
        queue = deque(self.all("*") + self.all("S"))
        while queue:
            y, x, t = queue.popleft()
            for ny, nx in [(y, x + 1), (y, x - 1), (y + 1, x), (y - 1, x)]:
                if not (0 <= ny < self.h and 0 <= nx < self.w):
                    continue
                if self.grid[ny][nx] == "D" and self.grid[y][x] == "S":
                    return t + 1
                if self.grid[ny][nx] == ".":
                    self.grid[ny][nx] = self.grid[y][x]
                    queue.append((ny, nx, t + 1))
        return None

if __name__ == "__main__":
    print(Forest().escape() or "CACTUS")
