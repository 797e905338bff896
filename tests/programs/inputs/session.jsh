record Point(int x, int y) {}
int twice(int n) { return 2 * n; }
System.out.println(IntStream.range(0, 4).mapToObj(i -> new Point(i, twice(i))).toList());
int twice(int n) { return n + n + 1; }
System.out.println(twice(20));
try { Object o = null; o.hashCode(); } catch (NullPointerException e) { System.out.println(e.getClass()); }
/exit
