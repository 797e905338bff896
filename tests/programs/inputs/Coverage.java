import java.io.File;
import org.jacoco.core.tools.ExecFileLoader;

/** Prints which of JaCoCo's probes were hit. */
public class Coverage {
    public static void main(String[] args) throws Exception {
        ExecFileLoader recorded = new ExecFileLoader();
        recorded.load(new File("jacoco.exec"));
        for (var each : recorded.getExecutionDataStore().getContents()) {
            System.out.println(each.getName() + " " + java.util.Arrays.toString(each.getProbes()));
        }
    }
}
