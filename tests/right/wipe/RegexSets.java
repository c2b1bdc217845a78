// Finds words with a regular expression, and keeps each word's supports in a HashSet.
import java.io.*;
import java.util.*;
import java.util.regex.*;

public class RegexSets {
    static final Pattern TOKEN = Pattern.compile("[a-zA-Z]+|\\*");

    static class Token {
        String text;
        int row, start, end;
        Set<Token> below = new HashSet<>();
        List<Token> above = new ArrayList<>();
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int paragraphs = Integer.parseInt(in.readLine().trim());
        while (paragraphs-- > 0) {
            List<StringBuilder> lines = new ArrayList<>();
            for (String line = in.readLine(); !line.equals("#"); line = in.readLine()) {
                lines.add(new StringBuilder(line));
            }
            solve(lines);
            for (StringBuilder line : lines) System.out.println(line);
            System.out.println("#");
        }
    }

    static void solve(List<StringBuilder> lines) {
        Map<String, List<Token>> copies = new TreeMap<>();
        Deque<String> falling = new ArrayDeque<>();
        TreeMap<Integer, Token> under = new TreeMap<>();
        for (int r = lines.size() - 1; r >= 0; r--) {
            TreeMap<Integer, Token> row = new TreeMap<>();
            for (Matcher match = TOKEN.matcher(lines.get(r)); match.find(); ) {
                Token token = new Token();
                token.text = match.group();
                token.row = r;
                token.start = match.start();
                token.end = match.end();
                row.put(token.end, token);
                if (token.text.equals("*")) continue;
                for (Token support : under.tailMap(token.start, false).values()) {
                    if (support.start >= token.end) break;
                    token.below.add(support);
                    support.above.add(token);
                }
                copies.computeIfAbsent(token.text, text -> new ArrayList<>()).add(token);
                if (token.below.isEmpty()) falling.push(token.text);
            }
            under = row;
        }
        while (!falling.isEmpty()) {
            List<Token> wiped = copies.remove(falling.pop());
            if (wiped == null) continue;
            for (Token token : wiped) {
                for (int c = token.start; c < token.end; c++) lines.get(token.row).setCharAt(c, ' ');
                for (Token above : token.above) {
                    above.below.remove(token);
                    if (above.below.isEmpty()) falling.push(above.text);
                }
            }
        }
    }
}
