// Mistake (visited-not-cleared): visited is not cleared between cases.
#include <stdio.h>

char map[16][17];
int visit[16][16];
int dr[4] = { -1, 0, 1, 0 };
int dc[4] = { 0, 1, 0, -1 };
int Answer;

void DFS(int r, int c)
{
	visit[r][c] = 1;
	for (int i = 0; i < 4; i++)
	{
		int nr = r + dr[i];
		int nc = c + dc[i];
		if (map[nr][nc] == '3') Answer = 1;
		else if (map[nr][nc] == '0' && visit[nr][nc] == 0) DFS(nr, nc);
	}
}

int main(void)
{
	for (int test_case = 1; test_case <= 10; ++test_case)
	{
		int no;
		scanf("%d", &no);
		for (int i = 0; i < 16; i++) scanf("%s", map[i]);
		Answer = 0;
		DFS(1, 1);
		printf("#%d %d\n", no, Answer);
	}
	return 0;
}
