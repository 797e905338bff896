import java.util.*;
import java.util.regex.*;

/** Makes expressions over a Subject from a typed grammar. A letter in {@code <>} stands for a part of that type. */
public class RandomExpressions {
    private record Rules(List<String> leaves, List<String> compounds) {}

    private static final Map<Character, Rules> GRAMMAR = new HashMap<>();
    private static final Pattern PART = Pattern.compile("<([A-Z])>");

    private static void define(char type, String leaves, String compounds) {
        GRAMMAR.put(type, new Rules(split(leaves), split(compounds)));
    }

    private static List<String> split(String rules) {
        return List.of(rules.strip().split("\\s*;\\s*"));
    }

    static {
        define('I', """
            1; 2; 7; 0x7f; 2147483647; count; boxed; #i; xPosition; tick(); ints.length; ints[3]; numbers[2];
            scores[count]; scores['a']; self.count; #root['count']; T(Subject).ANSWER; secretive.asInt;
            anyList.size(); #this.tiny * 1""", """
            <I> + <I>; <I> - <I> * <I>; <I> * <I>; <I> / <I>; <I> % <I>; <I> div 3 mod 5; -<I>; +<I>; small + <I>;
            -tiny * <I>; atomic + <I>; (<I> % 100) ^ 2; <B> ? <I> : <I>; <I> ?: <I>; friend?.count ?: <I>;
            scores[<S>] ?: <I>; <S>.length(); <S>.indexOf(<S>); <S>.compareTo(<S>); T(Math).max(<I>, <I>);
            T(Integer).signum(<I>); risky(<I>); note(<I>); ints[<I> % 2 + 1]; <C>[1]; <C>.size(); asInt(<D>);
            asInt('' + <I>); asInt(letter); <D>.intValue(); <C>.hashCode(); new Integer(<I>); <M>.signum();
            <P>.tick()""");
        define('L', "3L; 9223372036854775807L; 0xFFL; big; date.time; T(Long).MIN_VALUE; sum()", """
            <L> + <I>; <I> * <L>; <L> - <L>; <L> / <I>; <L> % <L>; -<L>; <L> ^ 2; atomic * <L>; <B> ? <L> : <L>;
            asLong(<I>); asLong(<F>); sum(<I>, <L>); sum(<L>, <I>, small); T(Math).abs(<L>); T(Math).round(<D>);
            <G>.longValue()""");
        define('F', "1.5f; 0f; 1e30F; weight", """
            <F> + <I>; <L> * <F>; <F> - <F>; <F> / <F>; <F> % <I>; -<F>; <G> * <F>; <B> ? <F> : <F>;
            T(Math).abs(<F>)""");
        define('D', "2.5; 0.0; 1e-3; 3d; ratio; #d; doubles[1]; doubles[2]; T(Math).PI; atomic / atomic", """
            <D> + <I>; <L> * <D>; <D> - <F>; <D> / <D>; <I> / <D>; <D> % <D>; -<D>; <D> ^ 2; <F> ^ 1;
            <B> ? <D> : <D>; T(Math).sqrt(<I>); T(Math).min(<D>, <D>); asDouble(<I>); asDouble(<F>);
            doubles[#i % 5]; <G> + <D>""");
        define('G', "huge; T(java.math.BigInteger).TEN", """
            <G> + <I>; <L> * <G>; <G> - <G>; <G> / <I>; <G> % <L>; -<G>; <G> ^ 2;
            new java.math.BigInteger('' + <L>)""");
        define('M', "price; new java.math.BigDecimal('1.50')", """
            <M> + <I>; <F> * <M>; <M> - <G>; <M> / <M>; <M> / <L>; <M> % <I>; -<M>; <M> ^ 2; <M> + <D>;
            <M>.add(<I>)""");
        define('B', """
            true; false; even; #b; flags[0]; numbers.empty; nickname == null; colour == T(Subject.Colour).RED""", """
            <X> < <X>; <X> <= <X>; <X> > <X>; <X> ge <X>; <X> == <X>; <X> ne <X>; <D> lt <D>; <F> >= <D>;
            <I> gt <I>; <I> eq <L>; <S> == <S>; <N> != <S>; <N> < <N>; <S> le <S>; builder == <S>; <B> == <B>;
            <B> < <B>; <O> == <O>; <O> != null; <C> == <C>; date < new java.util.Date(2L);
            colour > asColour('GREEN'); letter >= asChar('m'); <B> and <B>; <B> or <B> && <B>; <B> || <B>; !<B>;
            not <B>; 'yes' and <B>; <B> ? <B> : <B>; <S>.startsWith(<S>); <S>.empty; <C>.contains(<I>);
            <S>.equals(<O>); <O> instanceof T(Number); <S> matches '[a-n]+\\d'; <I> between {<I>, <L>}""");
        define('S', """
            'a'; ''; 'it''s'; "q"; name; #s; words[2]; tags[1]; name[0]; secretive.name; colour.name(); 'd' - 2""", """
            <S> + <O>; <O> + <S>; <S> + <N> + <X>; <I> + <I> + <S>; <S> + loud + <I>; <S> * (#i - 2); <N> ?: <S>;
            <B> ? <S> : <S>; <S>.toUpperCase(); <S>.concat(<I>); (<S> + 'xy').substring(1); <S>.replace('a', <S>);
            <X>.toString(); kind(<K>); width(<I>); width(<L>); width(<D>); asText(<X>); asText(colour); list(<S>);
            list(<S>, <X>, <O>); words[#i % 3]; T(String).format('%s-%s', <X>, <S>); T(Integer).toHexString(<I>);
            new String(<S>); <K>.class.simpleName; new StringBuilder(<S>).reverse().toString(); '' + ints + <C>""");
        define('N', """
            nickname; friend?.name; nothing; #unset; nothingBack()""", """
            <N>?.trim(); <B> ? <N> : <S>; friend?.asText(<I>); <S>""");
        define('C', "numbers; {1, 2, 3}", """
            {<I>, <I>}; {<I>, 5, <I>}; <C>.?[#this > #i]; <C>.![#this * #root.count]; <C>.![#root.risky(#this)];
            {<I>, 0}; {0, <I>}; {<I>, <I>, <I>}""");
        define('P', "self; #root; #this", "<P>.self; <B> ? <P> : <P>; friend ?: <P>");
        define('X', "<I>; <L>; <F>; <D>; small; tiny", "<I>; <I>; <L>; <F>; <D>; <D>; <M>; <G>");
        define('K', "<X>; <S>; <B>; <C>; letter; colour", "<X>; <S>; <B>; <C>; <P>");
        define('O', "<K>; <N>; null", "<K>; <K>; <N>");
        // The whole: its own type may vary, and some of these fail.
        // Powers are kept exact, since Math.pow may differ between VMs in its last bit.
        define('W', "<O>", """
            <I>; <L>; <F>; <D>; <B>; <B>; <S>; <S>; <X>; <K>; <S> + <O>; <X> * <X>; <X> - <X>; <X> % <X>; -<X>;
            <P>.name; <I>; <I>; <L>; <F>; <D>; <M>; <G>; <B>; <B>; <B>; <S>; <S>; <S>; <N>; <C>; <O>; <X> + <X>;
            <X> / <X>; (<I> % 400) ^ #i; <B> ? <O> : <O>; <O> ?: <O>; {<O>, {<O>}}; <O> + <O>; <O> < <O>;
            <N>.length(); <C>[<I>]; <S>[#i]; ints[<X>]; ints.?[#this > #i]; ints.![#this + #d];
            words.![length() > 1 ? #this : 0]; <C>.^[#this > 2]; <C>.$[#this < #i]; tags.?[#this != 'y'];
            friend?.numbers?.![#this + #s]""");
        // Parts whose type changes from one Subject to the next.
        define('V', "shifty; note(shifty); anyList; tick(); <O>", """
            <V> + <V>; <V> + <V>; <V> * <X>; <V> + <S> + <V>; <S> + loud + <V>; <V> == <V>; <V> < <V>;
            <B> ? <V> : <V>; <V> ?: <V>; kind(<V>); <V>?.toString(); note(<V>); cast(<V>); {<V>, <V>}; <V>[0];
            list('', <V>, tick()); asInt(<V>); -<V>; tick() > 0 and <V> != null; <V> ^ 2""");
    }

    private final Random random;

    private RandomExpressions(long seed) {
        random = new Random(seed);
    }

    public static String[] generate(long seed, int count, boolean typesChange) {
        RandomExpressions generator = new RandomExpressions(seed);
        String[] all = new String[count];
        Arrays.setAll(all, i -> generator.part(typesChange ? 'V' : 'W', 2 + i % 3));
        return all;
    }

    private String part(char type, int depth) {
        Rules rules = GRAMMAR.get(type);
        List<String> choices = depth <= 0 || (type != 'W' && random.nextInt(5) == 0) ? rules.leaves : rules.compounds;
        String rule = choices.get(random.nextInt(choices.size()));
        int next = PART.matcher(rule).matches() ? depth : depth - 1;
        return PART.matcher(rule)
                .replaceAll(found -> Matcher.quoteReplacement("(" + part(found.group(1).charAt(0), next) + ")"));
    }
}
