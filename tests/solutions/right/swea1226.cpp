#include <iostream>
using namespace std;

char maze[16][16];

bool search(int r, int c) {
    if (r < 0 || r >= 16 || c < 0 || c >= 16 || maze[r][c] == '1') return false;
    if (maze[r][c] == '3') return true;
    maze[r][c] = '1';
    return search(r - 1, c) || search(r + 1, c) || search(r, c - 1) || search(r, c + 1);
}

int main() {
    for (int k = 0; k < 10; k++) {
        int number = 0;
        cin >> number;
        for (int r = 0; r < 16; r++)
            for (int c = 0; c < 16; c++) cin >> maze[r][c];
        if (!cin) return 1;
        cout << "#" << number << " " << search(1, 1) << "\n";
    }
}
