#include <cstdio>
#include <queue>
using namespace std;

struct State { int row, col, broken; };

char board[1000][1001];
int dist[1000][1000][2];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2 || n > 1000 || m > 1000) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%1000s", board[r]) != 1) return 1;
    queue<State> q;
    q.push({0, 0, 0});
    dist[0][0][0] = 1;
    while (!q.empty()) {
        State s = q.front();
        q.pop();
        int now = dist[s.row][s.col][s.broken];
        if (s.row == n - 1 && s.col == m - 1) {
            printf("%d\n", now);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = s.row + dr[d], c = s.col + dc[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            if (board[r][c] != '0' && board[r][c] != '1') continue;
            int broken = s.broken + board[r][c] - '0';
            if (broken > 1 || dist[r][c][broken]) continue;
            dist[r][c][broken] = now + 1;
            q.push({r, c, broken});
        }
    }
    puts("-1");
}
