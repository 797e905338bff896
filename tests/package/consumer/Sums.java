class Sums {
    static String squares(int count, String label) {
        long sum = 0;
        for (int i = 1; i <= count; i++) sum += (long) i * i;
        return label.concat(Long.toString(sum));
    }
}
