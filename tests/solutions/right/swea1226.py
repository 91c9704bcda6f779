for _ in range(10):
    tc = int(input())
    maze = [list(input()) for _ in range(16)]
    found = 0
    stack = [(1, 1)]
    while stack:
        r, c = stack.pop()
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if maze[nr][nc] == "3":
                found = 1
            elif maze[nr][nc] == "0":
                maze[nr][nc] = "1"
                stack.append((nr, nc))
    print(f"#{tc} {found}")
