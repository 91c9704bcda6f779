// A plain contest solution for warp, with forced pads. It is the benchmark's baseline.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

struct State { int row, col; bool mustJump; };

int n, board[1000][1000], arrival[1000][1000][2];
vector<pair<int, int>> pads[10];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (scanf("%d", &board[r][c]) != 1) return 1;
            if (board[r][c] >= 2) pads[board[r][c]].push_back({r, c});
        }
    queue<State> q;
    q.push({0, 0, false});
    arrival[0][0][0] = 1;
    while (!q.empty()) {
        State s = q.front();
        q.pop();
        int now = arrival[s.row][s.col][s.mustJump];
        if (s.row == n - 1 && s.col == n - 1) {
            printf("%d\n", now);
            return 0;
        }
        if (s.mustJump) {
            for (auto [r, c] : pads[board[s.row][s.col]]) {
                if ((r == s.row && c == s.col) || arrival[r][c][0]) continue;
                arrival[r][c][0] = now + 1;
                q.push({r, c, false});
            }
            continue;
        }
        for (int d = 0; d < 4; d++) {
            int r = s.row + dr[d], c = s.col + dc[d];
            if (r < 0 || r >= n || c < 0 || c >= n || board[r][c] == 1) continue;
            bool mustJump = pads[board[r][c]].size() > 1;
            if (arrival[r][c][mustJump]) continue;
            arrival[r][c][mustJump] = now + 1;
            q.push({r, c, mustJump});
        }
    }
    printf("-1\n");
}
