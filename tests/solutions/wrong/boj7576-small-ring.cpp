// Mistake: the queue is a ring of 4096, which a wide front overruns.
#include <cstdio>
#define QSIZE 4096

struct Pos { int r, c; } ring[QSIZE];
int head, tail;
int box[1000][1000];
int M, N, green;

void push(int r, int c) { ring[tail] = {r, c}; tail = (tail + 1) % QSIZE; }
Pos pop() { Pos p = ring[head]; head = (head + 1) % QSIZE; return p; }

void ripen(int r, int c, int day) {
	if (r < 0 || c < 0 || r >= N || c >= M || box[r][c] != 0) return;
	box[r][c] = day;
	green--;
	push(r, c);
}

int main() {
	scanf("%d %d", &M, &N);
	for (int r = 0; r < N; r++) {
		for (int c = 0; c < M; c++) {
			scanf("%d", &box[r][c]);
			if (box[r][c] == 1) push(r, c);
			else if (box[r][c] == 0) green++;
		}
	}
	int day = 1;
	while (head != tail) {
		Pos p = pop();
		day = box[p.r][p.c];
		ripen(p.r - 1, p.c, day + 1);
		ripen(p.r + 1, p.c, day + 1);
		ripen(p.r, p.c - 1, day + 1);
		ripen(p.r, p.c + 1, day + 1);
	}
	printf("%d\n", green ? -1 : day - 1);
	return 0;
}
