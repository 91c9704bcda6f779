// Mistake (no-fire-no-way): a cell that the fire never reaches keeps -1, and so counts as burnt.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
using namespace std;
#define X first
#define Y second
string board[1002];
int fire[1002][1002], man[1002][1002];
int dx[4] = {1, 0, -1, 0}, dy[4] = {0, 1, 0, -1};
int main(void) {
  int n, m;
  cin >> n >> m;
  queue<pair<int, int>> F, J;
  for (int i = 0; i < n; i++) {
    cin >> board[i];
    for (int j = 0; j < m; j++) {
      fire[i][j] = man[i][j] = -1;
      if (board[i][j] == 'F') { F.push({i, j}); fire[i][j] = 0; }
      if (board[i][j] == 'J') { J.push({i, j}); man[i][j] = 0; }
    }
  }
  while (!F.empty()) {
    auto p = F.front(); F.pop();
    for (int k = 0; k < 4; k++) {
      int x = p.X + dx[k], y = p.Y + dy[k];
      if (x < 0 || x >= n || y < 0 || y >= m || fire[x][y] >= 0 || board[x][y] == '#') continue;
      fire[x][y] = fire[p.X][p.Y] + 1;
      F.push({x, y});
    }
  }
  while (!J.empty()) {
    auto p = J.front(); J.pop();
    int t = man[p.X][p.Y] + 1;
    for (int k = 0; k < 4; k++) {
      int x = p.X + dx[k], y = p.Y + dy[k];
      if (x < 0 || x >= n || y < 0 || y >= m) { cout << t; return 0; }
      if (man[x][y] >= 0 || board[x][y] == '#' || fire[x][y] <= t) continue;
      man[x][y] = t;
      J.push({x, y});
    }
  }
  cout << "IMPOSSIBLE";
}
