public class Adapter {
  public static void main(String[] args) {
    new java.util.Scanner(System.in).forEachRemaining(
        board -> System.out.println(MySolver.solve(board).orElse("unsolvable")));
  }
}
