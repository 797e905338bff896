import java.util.Arrays;

/** Unpredictable branches: a quicksort of ints, and the library's merge sort of objects. */
public final class Sorting extends Kernel {
    @Override long iteration() {
        int[] numbers = new int[500_000];
        for (int i = 1; i < numbers.length; i++) numbers[i] = scramble(numbers[i - 1]);
        Integer[] boxed = new Integer[100_000];
        for (int i = 0; i < boxed.length; i++) boxed[i] = numbers[i];
        quicksort(numbers, 0, numbers.length - 1);
        Arrays.sort(boxed);
        return Arrays.hashCode(numbers) * 31L + Arrays.hashCode(boxed);
    }

    static void quicksort(int[] numbers, int first, int last) {
        if (first >= last) return;
        int pivot = numbers[first + last >>> 1];
        int low = first;
        int high = last;
        while (low <= high) {
            while (numbers[low] < pivot) low++;
            while (numbers[high] > pivot) high--;
            if (low > high) break;
            int moved = numbers[low];
            numbers[low++] = numbers[high];
            numbers[high--] = moved;
        }
        quicksort(numbers, first, high);
        quicksort(numbers, low, last);
    }

    public static void main(String[] args) { new Sorting().drive(args); }
}
