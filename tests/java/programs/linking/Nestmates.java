// Private access within a nest, and its loss when host and member no longer agree.
// @asm
// @stress
package linking;

import static support.Edit.edited;
import static support.Report.explain;
import static support.Report.show;

import java.util.Arrays;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import support.BytesLoader;

public class Nestmates {
    private static int secret = 7;

    private Nestmates() {}

    private String name() { return "host"; }

    interface Hiding { private String name() { return "interface"; } }

    static class Member extends Nestmates implements Hiding {
        public String name() { return "member"; }

        public static Object run() {
            Member member = new Member();
            return secret + " " + ((Nestmates) member).name() + " " + ((Hiding) member).name() + " " + member.name();
        }
    }

    static void with(String label, Consumer<ClassNode> inHost, Consumer<ClassNode> inMember) {
        BytesLoader loader = new BytesLoader().withCopiesOf(Hiding.class)
            .with(Nestmates.class.getName(), edited(Nestmates.class, inHost))
            .with(Member.class.getName(), edited(Member.class, inMember));
        explain(label, () -> loader.run(Member.class.getName()));
        explain("  host", () -> loader.loadClass(Member.class.getName()).getNestHost());
    }

    public static void main(String[] args) {
        show("members", Arrays.stream(Member.class.getNestMembers()).map(Class::getName).sorted().toList());
        show("hosts", Member.class.getNestHost(), int.class.getNestHost(), Member[].class.getNestHost(),
            Member.class.isNestmateOf(Hiding.class), Member.class.isNestmateOf(Object.class));
        with("intact", host -> {}, member -> {});
        with("not listed", host -> host.nestMembers.clear(), member -> {});
        with("host missing", host -> {}, member -> member.nestHostClass = "linking/Missing");
        with("host in another package", host -> {}, member -> member.nestHostClass = "java/util/Map");
        with("host too old for nests", host -> host.version = 54, member -> {});
        explain("host in another loader",
            () -> new BytesLoader().withCopiesOf(Hiding.class).loadClass(Hiding.class.getName()).getNestHost());
    }
}
