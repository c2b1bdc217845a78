// Counts the held-up columns of each word. Uses Scanner, HashMap and a println for each line.
import java.util.*;

public class ScannerPrintln {
    static class Word {
        String text;
        int row, start, held;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int paragraphs = Integer.parseInt(in.nextLine().trim());
        while (paragraphs-- > 0) {
            List<char[]> lines = new ArrayList<>();
            for (String line = in.nextLine(); !line.equals("#"); line = in.nextLine()) {
                lines.add(line.toCharArray());
            }
            solve(lines);
            for (char[] line : lines) System.out.println(new String(line));
            System.out.println("#");
        }
    }

    static void solve(List<char[]> lines) {
        Word[][] owner = new Word[lines.size()][];
        Map<String, List<Word>> copies = new HashMap<>();
        Queue<String> falling = new LinkedList<>();
        for (int r = 0; r < lines.size(); r++) {
            char[] line = lines.get(r);
            char[] below = r + 1 < lines.size() ? lines.get(r + 1) : new char[0];
            owner[r] = new Word[line.length];
            for (int c = 0; c < line.length; c++) {
                if (!Character.isLetter(line[c])) continue;
                Word word = new Word();
                word.row = r;
                word.start = c;
                for (; c < line.length && Character.isLetter(line[c]); c++) {
                    owner[r][c] = word;
                    if (c < below.length && below[c] != ' ') word.held++;
                }
                word.text = new String(line, word.start, c - word.start);
                copies.computeIfAbsent(word.text, text -> new ArrayList<>()).add(word);
                if (word.held == 0) falling.add(word.text);
            }
        }
        Set<String> gone = new HashSet<>();
        while (!falling.isEmpty()) {
            String text = falling.poll();
            if (!gone.add(text)) continue;
            for (Word word : copies.get(text)) {
                for (int c = word.start; c < word.start + text.length(); c++) {
                    lines.get(word.row)[c] = ' ';
                    if (word.row == 0 || c >= owner[word.row - 1].length) continue;
                    Word above = owner[word.row - 1][c];
                    if (above != null && --above.held == 0) falling.add(above.text);
                }
            }
        }
    }
}
