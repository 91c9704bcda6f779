// Mistake: distances are kept in 16 bits to save memory.
#include <stdio.h>
#include <queue>
struct P { short y, x, w; };
char s[1002][1002];
unsigned short D[2][1002][1002];
bool V[2][1002][1002];
int main()
{
	int n, m;
	scanf("%d%d", &n, &m);
	for (int i = 1; i <= n; ++i) scanf("%s", s[i] + 1);
	std::queue<P> Q;
	Q.push({1, 1, 0});
	D[0][1][1] = V[0][1][1] = 1;
	for (; !Q.empty(); Q.pop())
	{
		P p = Q.front();
		if (p.y == n && p.x == m) return printf("%d\n", D[p.w][n][m]), 0;
		for (int k = 0; k < 4; ++k)
		{
			short y = p.y + "0121"[k] - '1', x = p.x + "1210"[k] - '1';
			if (!s[y][x]) continue;
			short w = p.w + s[y][x] - '0';
			if (w > 1 || V[w][y][x]) continue;
			V[w][y][x] = true;
			D[w][y][x] = D[p.w][p.y][p.x] + 1;
			Q.push({y, x, w});
		}
	}
	puts("-1");
}
