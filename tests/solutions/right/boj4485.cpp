#include <cstdio>
#include <functional>
#include <queue>
#include <tuple>
#include <vector>
using namespace std;

typedef tuple<int, int, int> Entry;

int cave[125][125], dist[125][125];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

int main() {
    int n;
    for (int k = 1; scanf("%d", &n) == 1 && n > 0 && n <= 125; k++) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                if (scanf("%d", &cave[r][c]) != 1) return 1;
                dist[r][c] = 1000000000;
            }
        priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
        dist[0][0] = cave[0][0];
        heap.emplace(dist[0][0], 0, 0);
        while (!heap.empty()) {
            int cost, row, col;
            tie(cost, row, col) = heap.top();
            heap.pop();
            if (cost > dist[row][col]) continue;
            for (int d = 0; d < 4; d++) {
                int r = row + dr[d], c = col + dc[d];
                if (r < 0 || r >= n || c < 0 || c >= n || cost + cave[r][c] >= dist[r][c]) continue;
                dist[r][c] = cost + cave[r][c];
                heap.emplace(dist[r][c], r, c);
            }
        }
        printf("Problem %d: %d\n", k, dist[n - 1][n - 1]);
    }
}
