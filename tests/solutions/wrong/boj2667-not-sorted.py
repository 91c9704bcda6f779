# Mistake (sizes-not-sorted): the sizes are printed in the order found.
N = int(input())
apt = [list(input()) for _ in range(N)]

def count(i, j):
    if not (0 <= i < N and 0 <= j < N) or apt[i][j] == '0':
        return 0
    apt[i][j] = '0'
    return 1 + count(i+1, j) + count(i-1, j) + count(i, j+1) + count(i, j-1)

danji = [count(i, j) for i in range(N) for j in range(N) if apt[i][j] == '1']
print(len(danji), *danji, sep='\n')
