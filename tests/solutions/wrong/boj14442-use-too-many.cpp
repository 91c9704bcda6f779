// Mistake (use-too-many): `<= K` lets it break K + 1 walls.
#include <iostream>
#include <queue>
#include <string>
using namespace std;

int N, M, K;
string MAP[1000];
bool Visit[1000][1000][12];
int dx[] = { 0, 0, 1, -1 };
int dy[] = { 1, -1, 0, 0 };

int BFS()
{
    queue<pair<pair<int, int>, pair<int, int>>> Q;
    Q.push({ { 0, 0 }, { 0, 1 } });
    Visit[0][0][0] = true;
    while (Q.empty() == false)
    {
        int x = Q.front().first.first, y = Q.front().first.second;
        int B = Q.front().second.first, Cnt = Q.front().second.second;
        Q.pop();
        if (x == N - 1 && y == M - 1) return Cnt;
        for (int i = 0; i < 4; i++)
        {
            int nx = x + dx[i], ny = y + dy[i], nB = B;
            if (nx < 0 || ny < 0 || nx >= N || ny >= M) continue;
            if (MAP[nx][ny] == '1')
            {
                if (B <= K) nB++;
                else continue;
            }
            if (Visit[nx][ny][nB]) continue;
            Visit[nx][ny][nB] = true;
            Q.push({ { nx, ny }, { nB, Cnt + 1 } });
        }
    }
    return -1;
}

int main()
{
    cin >> N >> M >> K;
    for (int i = 0; i < N; i++) cin >> MAP[i];
    cout << BFS() << endl;
}
