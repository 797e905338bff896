/** Appending, converting numbers, searching and slicing: many small array copies. */
public final class StringBuilding extends Kernel {
    @Override long iteration() {
        long checksum = 0;
        for (int page = 0; page < 8000; page++) {
            StringBuilder builder = new StringBuilder();
            for (int row = 0; row < 100; row++) {
                builder.append("row ").append(row).append('=').append(page * row).append(';');
            }
            String text = builder.toString();
            for (int start = 0, end; (end = text.indexOf(';', start)) >= 0; start = end + 1) {
                checksum += text.substring(start, end).concat("!").hashCode();
            }
        }
        return checksum;
    }

    public static void main(String[] args) { new StringBuilding().drive(args); }
}
