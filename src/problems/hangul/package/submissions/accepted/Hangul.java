// Scanning by columns meets the letters in reading order, and the corners of its box tell each apart.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Hangul {
    private static final char INK = '#';
    private static final char TRACED = 'x';

    private final char[][] image;
    // The box of the letter. No pixel of it is to the left of the one that the scan has met.
    private final int left;
    private int right;
    private int top;
    private int bottom;

    private Hangul(char[][] image, int row, int column) {
        this.image = image;
        left = column;
        right = column;
        top = row;
        bottom = row;
        trace(row, column);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder output = new StringBuilder();
        for (String size = input.readLine(); !size.equals("0 0"); size = input.readLine()) {
            char[][] image = new char[Integer.parseInt(size.split(" ")[0])][];
            for (int row = 0; row < image.length; row++) {
                image[row] = input.readLine().toCharArray();
            }
            for (int column = 0; column < image[0].length; column++) {
                for (int row = 0; row < image.length; row++) {
                    if (image[row][column] == INK) output.append(new Hangul(image, row, column).sound());
                }
            }
            output.append('\n');
        }
        System.out.print(output);
    }

    // The blank border keeps this inside the image.
    private void trace(int row, int column) {
        if (image[row][column] != INK) return;
        image[row][column] = TRACED;
        right = Math.max(right, column);
        top = Math.min(top, row);
        bottom = Math.max(bottom, row);
        trace(row - 1, column);
        trace(row + 1, column);
        trace(row, column - 1);
        trace(row, column + 1);
    }

    private String sound() {
        if (left == right) return "i";
        boolean hasTopLeft = image[top][left] == TRACED;
        boolean hasTopRight = image[top][right] == TRACED;
        boolean hasBottomRight = image[bottom][right] == TRACED;
        if (hasTopLeft && hasTopRight) return hasBottomRight ? "g" : "u";
        if (hasTopLeft) return hasBottomRight ? "n" : "a";
        return hasTopRight ? "eo" : "o";
    }
}
