// A plain contest solution for tunnel. It is the benchmark's baseline.
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

// Up, down, left, right.
const bool opens[8][4] = {{0, 0, 0, 0}, {1, 1, 1, 1}, {1, 1, 0, 0}, {0, 0, 1, 1},
                          {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 1, 1, 0}, {1, 0, 1, 0}};
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
int board[52][52], arrival[52][52];

int main() {
    int cases;
    cin >> cases;
    for (int k = 1; k <= cases; k++) {
        int n, m, startRow, startCol, hours;
        cin >> n >> m >> startRow >> startCol >> hours;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++) cin >> board[r][c];
        memset(arrival, 0, sizeof arrival);
        queue<pair<int, int>> q;
        q.push({startRow, startCol});
        arrival[startRow][startCol] = 1;
        int count = 0;
        while (!q.empty()) {
            auto [row, col] = q.front();
            q.pop();
            count++;
            if (arrival[row][col] == hours) continue;
            for (int d = 0; d < 4; d++) {
                int r = row + dr[d], c = col + dc[d];
                if (r < 0 || c < 0) continue;
                if (r >= n || c >= m) continue;
                if (arrival[r][c] || !opens[board[row][col]][d] || !opens[board[r][c]][d ^ 1]) continue;
                arrival[r][c] = arrival[row][col] + 1;
                q.push({r, c});
            }
        }
        cout << "#" << k << " " << count << "\n";
    }
}
