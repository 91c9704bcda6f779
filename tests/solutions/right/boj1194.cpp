#include <iostream>
#include <queue>
using namespace std;

struct State { int row, col, keys, moves; };

char maze[50][50];
bool seen[50][50][64];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

int main() {
    int n, m;
    if (!(cin >> n >> m) || n > 50 || m > 50) return 1;
    queue<State> q;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            cin >> maze[r][c];
            if (maze[r][c] == '0') {
                q.push({r, c, 0, 0});
                seen[r][c][0] = true;
            }
        }
    while (!q.empty()) {
        State s = q.front();
        q.pop();
        if (maze[s.row][s.col] == '1') {
            cout << s.moves << "\n";
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = s.row + dr[d], c = s.col + dc[d], keys = s.keys;
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            char ch = maze[r][c];
            if (ch == '#') continue;
            if (ch >= 'A' && ch <= 'F' && !(keys >> (ch - 'A') & 1)) continue;
            if (ch >= 'a' && ch <= 'f') keys |= 1 << (ch - 'a');
            if (seen[r][c][keys]) continue;
            seen[r][c][keys] = true;
            q.push({r, c, keys, s.moves + 1});
        }
    }
    cout << "-1\n";
}
