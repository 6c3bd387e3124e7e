import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stands in for your solver. */
class MySolver {
  /** The blank's moves, or nothing if the board is unsolvable. */
  static Optional<String> solve(String start) {
    var paths = new HashMap<>(Map.of(start, ""));
    var queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty() && !paths.containsKey("123456780")) {
      String board = queue.remove();
      int blank = board.indexOf('0');
      int[] cells = {blank - 3, blank + 3, blank - 1, blank + 1};
      for (int move = 0; move < 4; move++) {
        int cell = cells[move];
        if (cell >= 0 && cell < 9 && (cell / 3 == blank / 3 || cell % 3 == blank % 3)) {
          char[] after = board.toCharArray();
          after[blank] = after[cell];
          after[cell] = '0';
          if (paths.putIfAbsent(new String(after), paths.get(board) + "UDLR".charAt(move)) == null) {
            queue.add(new String(after));
          }
        }
      }
    }
    return Optional.ofNullable(paths.get("123456780"));
  }
}
