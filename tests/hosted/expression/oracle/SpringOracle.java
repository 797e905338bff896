import org.springframework.expression.Expression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;

/** SEED COUNT RUNS: prints what Spring's interpreter makes of each random expression on each Subject, a line each. */
public class SpringOracle {
    public static void main(String[] arguments) {
        Subject[] subjects = new Subject[Integer.parseInt(arguments[2])];
        java.util.Arrays.setAll(subjects, Subject::new);
        StandardEvaluationContext context = new StandardEvaluationContext();
        long seed = Long.parseLong(arguments[0]);
        for (String source : RandomExpressions.generate(seed, Integer.parseInt(arguments[1]), false)) {
            Expression expression = new SpelExpressionParser().parseExpression(source);
            StringBuilder lines = new StringBuilder();
            for (Subject subject : subjects) {
                context.setVariables(subject.variables());
                lines.append(outcome(expression, context, subject));
                lines.append(" after ").append(subject.takeEffects()).append('\n');
            }
            System.out.print(lines);
        }
    }

    private static String outcome(Expression expression, StandardEvaluationContext context, Subject subject) {
        try {
            return Subject.show(expression.getValue(context, subject));
        } catch (ArithmeticException | Subject.Trouble thrown) {
            return "fails with " + thrown.getClass().getName();
        } catch (RuntimeException other) {
            return "fails";
        }
    }
}
