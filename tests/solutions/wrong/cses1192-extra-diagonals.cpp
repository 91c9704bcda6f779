// Mistake (steps-diagonally): floor that touches at a corner is joined too.
#include <iostream>
#include <string>
#include <vector>
using namespace std;
#define rep(i, a, b) for (int i = (a); i < (b); ++i)

int main() {
    int n, m, ans = 0;
    cin >> n >> m;
    vector<string> g(n);
    for (auto& s : g) cin >> s;
    rep(i, 0, n) rep(j, 0, m) if (g[i][j] == '.') {
        ++ans;
        g[i][j] = '#';
        vector<int> st = {i * m + j};
        while (!st.empty()) {
            int y = st.back() / m, x = st.back() % m;
            st.pop_back();
            rep(a, y - 1, y + 2) rep(b, x - 1, x + 2)
                if (a >= 0 && b >= 0 && a < n && b < m && g[a][b] == '.') {
                    g[a][b] = '#';
                    st.push_back(a * m + b);
                }
        }
    }
    cout << ans << '\n';
}
