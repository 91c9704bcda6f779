// Mistake (stale-map): visited is cleared between cases, but the field is not.
#include <cstring>
#include <iostream>
using namespace std;

int m, n, k;
bool cabbage[50][50], visited[50][50];

void dfs(int y, int x) {
	if (y < 0 || x < 0 || y >= n || x >= m) return;
	if (!cabbage[y][x] || visited[y][x]) return;
	visited[y][x] = true;
	dfs(y + 1, x); dfs(y - 1, x); dfs(y, x + 1); dfs(y, x - 1);
}

int main() {
	int t;
	cin >> t;
	while (t--) {
		memset(visited, false, sizeof(visited));
		cin >> m >> n >> k;
		for (int x, y; k--;) {
			cin >> x >> y;
			cabbage[y][x] = true;
		}
		int ret = 0;
		for (int y = 0; y < n; y++)
			for (int x = 0; x < m; x++)
				if (cabbage[y][x] && !visited[y][x]) { dfs(y, x); ret++; }
		cout << ret << "\n";
	}
}
