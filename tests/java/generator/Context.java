package generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The place in a method that is being written: what is in scope there, and how much work may still be added. */
final class Context {
    record Variable(String name, Type type, boolean assignable) {}

    /** {@code cost} bounds the number of operations of one call. Virtual methods are called on a node. */
    record Method(String name, Type result, List<Type> parameters, int cost, boolean isVirtual) {}

    private final Random random;
    final List<Method> callable;
    final List<Variable> variables = new ArrayList<>();
    final int budget;
    int cost;
    int repeats = 1; // How often the enclosing loops run this place.
    boolean inTry;
    private int names;

    Context(Random random, List<Method> callable, int budget) {
        this.random = random;
        this.callable = callable;
        this.budget = budget;
    }

    int below(int bound) { return random.nextInt(bound); }

    boolean oneIn(int odds) { return below(odds) == 0; }

    <T> T pick(List<T> choices) { return choices.get(below(choices.size())); }

    String pick(String... choices) { return pick(List.of(choices)); }

    /** Whether to write something that may throw. Outside a try that is rare, so most calls reach their end. */
    boolean risks() { return oneIn(inTry ? 4 : 150); }

    boolean affords(int operations) { return cost + operations * repeats <= budget; }

    void spend(int operations) { cost += operations * repeats; }

    String freshName(String prefix) { return prefix + names++; }

    String declare(Type type, boolean assignable) {
        variables.add(new Variable(freshName("v"), type, assignable));
        return variables.get(variables.size() - 1).name();
    }
}
