// Each word counts the letters and asterisks under it, so a fall costs no more than its own letters.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Wipe {
    private static class Occurrence {
        String word;
        int row;
        int start;
        int supports;
    }

    private final List<char[]> lines = new ArrayList<>();
    // For each cell, the occurrence that it is a letter of.
    private final List<Occurrence[]> owners = new ArrayList<>();
    private final Map<String, List<Occurrence>> standing = new HashMap<>();
    private final Deque<String> loose = new ArrayDeque<>();

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder output = new StringBuilder();
        for (int left = Integer.parseInt(input.readLine().trim()); left > 0; left--) {
            Wipe paragraph = new Wipe();
            for (String line = input.readLine(); !line.equals("#"); line = input.readLine()) {
                paragraph.lines.add(line.toCharArray());
            }
            paragraph.collapse();
            for (char[] line : paragraph.lines) {
                output.append(line).append('\n');
            }
            output.append("#\n");
        }
        System.out.print(output);
    }

    private void collapse() {
        for (int row = 0; row < lines.size(); row++) {
            findWords(row);
        }
        while (!loose.isEmpty()) {
            List<Occurrence> copies = standing.remove(loose.pop());
            if (copies == null) continue;
            for (Occurrence copy : copies) {
                wipe(copy);
            }
        }
    }

    private void findWords(int row) {
        char[] line = lines.get(row);
        char[] below = row + 1 < lines.size() ? lines.get(row + 1) : new char[0];
        owners.add(new Occurrence[line.length]);
        for (int column = 0; column < line.length; column++) {
            if (!Character.isLetter(line[column])) continue;
            Occurrence found = new Occurrence();
            found.row = row;
            found.start = column;
            for (; column < line.length && Character.isLetter(line[column]); column++) {
                owners.get(row)[column] = found;
                if (column < below.length && below[column] != ' ') found.supports++;
            }
            found.word = new String(line, found.start, column - found.start);
            if (!standing.containsKey(found.word)) standing.put(found.word, new ArrayList<>());
            standing.get(found.word).add(found);
            if (found.supports == 0) loose.push(found.word);
        }
    }

    private void wipe(Occurrence gone) {
        Occurrence[] above = gone.row > 0 ? owners.get(gone.row - 1) : new Occurrence[0];
        for (int column = gone.start; column < gone.start + gone.word.length(); column++) {
            lines.get(gone.row)[column] = ' ';
            if (column >= above.length || above[column] == null) continue;
            above[column].supports--;
            if (above[column].supports == 0) loose.push(above[column].word);
        }
    }
}
