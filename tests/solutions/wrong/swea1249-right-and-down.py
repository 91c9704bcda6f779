# Mistake (right-and-down-only): a table that only moves right and down.
T = int(input())
for test_case in range(1, T + 1):
    N = int(input())
    dp = [list(map(int, input())) for _ in range(N)]
    for i in range(1, N):
        dp[0][i] += dp[0][i - 1]
        dp[i][0] += dp[i - 1][0]
    for i in range(1, N):
        for j in range(1, N):
            dp[i][j] += min(dp[i - 1][j], dp[i][j - 1])
    print('#{} {}'.format(test_case, dp[N - 1][N - 1]))
