// Floods each letter into a HashSet of records, and finds its strokes with streams.
import java.io.*;
import java.util.*;

public class PixelSets {
    record Pixel(int row, int column) {}

    record Letter(int left, int top, String sound) {}

    static void flood(char[][] image, int r, int c, Set<Pixel> pixels) {
        if (image[r][c] != '#' || !pixels.add(new Pixel(r, c))) return;
        image[r][c] = '.';
        flood(image, r + 1, c, pixels);
        flood(image, r - 1, c, pixels);
        flood(image, r, c + 1, pixels);
        flood(image, r, c - 1, pixels);
    }

    static Letter read(Set<Pixel> pixels) {
        IntSummaryStatistics rows = pixels.stream().mapToInt(Pixel::row).summaryStatistics();
        IntSummaryStatistics columns = pixels.stream().mapToInt(Pixel::column).summaryStatistics();
        int top = rows.getMin(), bottom = rows.getMax(), left = columns.getMin(), right = columns.getMax();
        boolean onLeft = pixels.stream().filter(pixel -> pixel.column == left).count() > 1;
        boolean onRight = pixels.stream().filter(pixel -> pixel.column == right).count() > 1;
        String sound;
        if (left == right) sound = "i";
        else if (onLeft) sound = pixels.contains(new Pixel(bottom, right)) ? "n" : "a";
        else if (onRight) sound = pixels.contains(new Pixel(top, left)) ? "g" : "eo";
        else sound = pixels.contains(new Pixel(top, left)) ? "u" : "o";
        return new Letter(left, top, sound);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        while (true) {
            int rows = Integer.parseInt(in.readLine().trim().split("\\s+")[0]);
            if (rows == 0) break;
            char[][] image = new char[rows][];
            for (int r = 0; r < rows; r++) image[r] = in.readLine().toCharArray();
            List<Letter> letters = new ArrayList<>();
            for (int r = 0; r < rows; r++) {
                for (int c = 0; c < image[r].length; c++) {
                    if (image[r][c] != '#') continue;
                    Set<Pixel> pixels = new HashSet<>();
                    flood(image, r, c, pixels);
                    letters.add(read(pixels));
                }
            }
            letters.sort(Comparator.comparingInt(Letter::left).thenComparingInt(Letter::top));
            String word = "";
            for (Letter letter : letters) word += letter.sound;
            System.out.println(word);
        }
    }
}
