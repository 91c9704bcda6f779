// Mistake (rows-and-cols-swapped): it reads the height first, but the width comes first.
#include <cstdio>
#include <deque>
using namespace std;

int wall[101][101], cost[101][101];
bool done[101][101];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%1d", &wall[i][j]);
    deque<pair<int, int>> dq{{0, 0}};
    done[0][0] = true;
    const int step[5] = {0, 1, 0, -1, 0};
    while (!dq.empty()) {
        pair<int, int> cur = dq.front();
        dq.pop_front();
        for (int k = 0; k < 4; k++) {
            int i = cur.first + step[k], j = cur.second + step[k + 1];
            if (i < 0 || j < 0 || i >= n || j >= m || done[i][j]) continue;
            done[i][j] = true;
            cost[i][j] = cost[cur.first][cur.second] + wall[i][j];
            if (wall[i][j]) dq.push_back({i, j});
            else dq.push_front({i, j});
        }
    }
    printf("%d\n", cost[n - 1][m - 1]);
}
