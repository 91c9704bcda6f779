// A plain contest solution for tunnel. Like many, it opens a fixed file.
import java.io.*;
import java.util.*;

public class Solution {
    static final String[] OPENS = {"", "UDLR", "UD", "LR", "UR", "DR", "DL", "UL"};
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1};
    static StreamTokenizer in;

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        in = new StreamTokenizer(new BufferedReader(new FileReader("res/input.txt")));
        int cases = next();
        for (int k = 1; k <= cases; k++) {
            int n = next(), m = next(), startRow = next(), startCol = next(), hours = next();
            int[][] board = new int[n][m], arrival = new int[n][m];
            for (int[] row : board) for (int c = 0; c < m; c++) row[c] = next();
            Deque<int[]> queue = new ArrayDeque<>();
            queue.add(new int[] {startRow, startCol});
            arrival[startRow][startCol] = 1;
            int count = 0;
            for (; !queue.isEmpty(); count++) {
                int[] at = queue.pollFirst();
                if (arrival[at[0]][at[1]] == hours) continue;
                for (int d = 0; d < 4; d++) {
                    int r = at[0] + DR[d], c = at[1] + DC[d];
                    if (r < 0 || r >= n || c < 0 || c >= m || arrival[r][c] > 0) continue;
                    if (OPENS[board[at[0]][at[1]]].indexOf("UDLR".charAt(d)) < 0) continue;
                    if (OPENS[board[r][c]].indexOf("DURL".charAt(d)) < 0) continue;
                    arrival[r][c] = arrival[at[0]][at[1]] + 1;
                    queue.add(new int[] {r, c});
                }
            }
            System.out.println("#" + k + " " + count);
        }
    }
}
