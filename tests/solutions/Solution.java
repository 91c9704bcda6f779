// Tunnel. Wrong: it does not ask whether the next pipe opens towards this one.
import java.util.*;

public class Solution {
    static final int[] OPENS = {0, 15, 5, 10, 3, 6, 12, 9}, DOWN = {-1, 0, 1, 0}, RIGHT = {0, 1, 0, -1};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(), k = 1; k <= cases; k++) {
            int n = in.nextInt(), m = in.nextInt();
            List<int[]> seen = new ArrayList<>();
            seen.add(new int[] {in.nextInt() + 1, in.nextInt() + 1, in.nextInt()});
            int[][] pipes = new int[n + 2][m + 2];
            for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) pipes[r][c] = in.nextInt();
            boolean[][] visited = new boolean[n + 2][m + 2];
            visited[seen.get(0)[0]][seen.get(0)[1]] = true;
            for (int next = 0; next < seen.size(); next++) {
                int[] at = seen.get(next);
                for (int d = 0; d < 4 && at[2] > 1; d++) {
                    int r = at[0] + DOWN[d], c = at[1] + RIGHT[d];
                    if (visited[r][c] || pipes[r][c] == 0 || (OPENS[pipes[at[0]][at[1]]] >> d & 1) == 0) continue;
                    visited[r][c] = true;
                    seen.add(new int[] {r, c, at[2] - 1});
                }
            }
            System.out.println("#" + k + " " + seen.size());
        }
    }
}
