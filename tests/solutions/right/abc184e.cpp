#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int h, w;
    if (!(cin >> h >> w) || h < 1 || h > 2000) return 1;
    vector<string> town(h);
    for (string &row : town)
        if (!(cin >> row) || (int)row.size() != w) return 1;
    vector<vector<int>> dist(h, vector<int>(w, -1));
    vector<pair<int, int>> pads[26];
    queue<pair<int, int>> q;
    auto visit = [&](int r, int c, int time) {
        if (r < 0 || r >= h || c < 0 || c >= w || town[r][c] == '#' || dist[r][c] >= 0) return;
        dist[r][c] = time;
        q.push({r, c});
    };
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) {
            char ch = town[r][c];
            if (ch == 'S') visit(r, c, 0);
            if (ch >= 'a' && ch <= 'z') pads[ch - 'a'].push_back({r, c});
        }
    while (!q.empty()) {
        int r = q.front().first, c = q.front().second, now = dist[r][c];
        q.pop();
        char ch = town[r][c];
        if (ch == 'G') {
            cout << now << "\n";
            return 0;
        }
        visit(r - 1, c, now + 1);
        visit(r + 1, c, now + 1);
        visit(r, c - 1, now + 1);
        visit(r, c + 1, now + 1);
        if (ch >= 'a' && ch <= 'z') {
            for (auto p : pads[ch - 'a']) visit(p.first, p.second, now + 1);
            pads[ch - 'a'].clear();
        }
    }
    cout << "-1\n";
}
