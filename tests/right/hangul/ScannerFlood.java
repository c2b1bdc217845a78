// Floods each letter with a queue. Uses Scanner, and a print for each letter.
import java.util.*;

public class ScannerFlood {
    static final int[][] STEPS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (true) {
            int rows = in.nextInt(), columns = in.nextInt();
            if (rows == 0) break;
            String[] image = new String[rows];
            for (int r = 0; r < rows; r++) image[r] = in.next();
            boolean[][] seen = new boolean[rows][columns];
            for (int c = 0; c < columns; c++) {
                for (int r = 0; r < rows; r++) {
                    if (image[r].charAt(c) == '#' && !seen[r][c]) System.out.print(read(image, seen, r, c));
                }
            }
            System.out.println();
        }
    }

    static String read(String[] image, boolean[][] seen, int row, int left) {
        int top = row, bottom = row, right = left;
        Queue<int[]> queue = new LinkedList<>();
        queue.add(new int[] {row, left});
        seen[row][left] = true;
        while (!queue.isEmpty()) {
            int[] pixel = queue.poll();
            top = Math.min(top, pixel[0]);
            bottom = Math.max(bottom, pixel[0]);
            right = Math.max(right, pixel[1]);
            for (int[] step : STEPS) {
                int r = pixel[0] + step[0], c = pixel[1] + step[1];
                if (image[r].charAt(c) == '#' && !seen[r][c]) {
                    seen[r][c] = true;
                    queue.add(new int[] {r, c});
                }
            }
        }
        if (left == right) return "i";
        boolean topLeft = image[top].charAt(left) == '#', bottomRight = image[bottom].charAt(right) == '#';
        if (topLeft && image[top].charAt(right) == '#') return bottomRight ? "g" : "u";
        if (bottomRight && image[bottom].charAt(left) == '#') return topLeft ? "n" : "o";
        return topLeft ? "a" : "eo";
    }
}
