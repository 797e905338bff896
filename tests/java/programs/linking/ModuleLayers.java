// The boot layer, and readability and exports between the modules of a layer made at run time.
// @asm
// @options --add-opens=java.base/java.util=ALL-UNNAMED
package linking;

import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.ClassBuilder.emit;
import static support.Report.classify;
import static support.Report.explain;
import static support.Report.show;

import java.lang.module.*;
import java.util.*;
import support.BytesLoader;
import support.ClassBuilder;

public class ModuleLayers {
    static ModuleFinder finderOf(ModuleDescriptor... descriptors) {
        Map<String, ModuleReference> references = new HashMap<>();
        for (ModuleDescriptor descriptor : descriptors) {
            references.put(descriptor.name(), new ModuleReference(descriptor, null) {
                @Override public ModuleReader open() { throw new UnsupportedOperationException(); }
            });
        }
        return new ModuleFinder() {
            public Optional<ModuleReference> find(String name) { return Optional.ofNullable(references.get(name)); }

            public Set<ModuleReference> findAll() { return Set.copyOf(references.values()); }
        };
    }

    static int clients;

    static void call(String label, BytesLoader loader, String from, String to) {
        String client = from + "/Client" + clients++;
        new ClassBuilder(V11, client).entry("I", code -> {
            code.visitMethodInsn(INVOKESTATIC, to + "/Target", "run", "()I", false);
            code.visitInsn(IRETURN);
        }).into(loader);
        explain(label, () -> loader.run(client.replace('/', '.')));
    }

    public static void main(String[] args) throws Exception {
        show("boot layer", String.class.getModule(), int[].class.getModule(), java.sql.Date[].class.getModule(),
            ModuleLayers.class.getModule().isNamed(), Object.class.getModule().getLayer() == ModuleLayer.boot());
        explain("opened", () -> ArrayList.class.getDeclaredField("size").trySetAccessible());
        explain("not opened", () -> String.class.getDeclaredField("value").setAccessible(true));

        ModuleFinder finder = finderOf(
            ModuleDescriptor.newModule("library").version("1.2").exports("api").exports("friendly", Set.of("app"))
                .packages(Set.of("internal")).build(),
            ModuleDescriptor.newOpenModule("app").requires("library").packages(Set.of("app")).build(),
            ModuleDescriptor.newOpenModule("stranger").packages(Set.of("stranger")).build());
        ModuleLayer boot = ModuleLayer.boot();
        Configuration configuration = boot.configuration().resolve(finder, finderOf(), Set.of("app", "stranger"));
        BytesLoader loader = new BytesLoader();
        ModuleLayer.Controller controller = ModuleLayer.defineModules(configuration, List.of(boot), name -> loader);
        Module library = controller.layer().findModule("library").orElseThrow();
        Module stranger = controller.layer().findModule("stranger").orElseThrow();
        for (String target : List.of("api", "friendly", "internal", "loose")) {
            new ClassBuilder(V11, target + "/Target").entry("I", code -> emit(code, ICONST_1, IRETURN)).into(loader);
            show(target + " is in", loader.loadClass(target + ".Target").getModule().getName());
            for (String from : List.of("app", "stranger", "loose")) call("  from " + from, loader, from, target);
        }
        controller.addReads(stranger, library);
        call("after addReads", loader, "stranger", "api");
        call("qualified export", loader, "stranger", "friendly");
        controller.addExports(library, "internal", stranger);
        call("after addExports", loader, "stranger", "internal");
        controller.addReads(stranger, loader.getUnnamedModule());
        call("reads the unnamed module", loader, "stranger", "loose");
        classify("same modules again", () -> ModuleLayer.defineModules(configuration, List.of(boot), name -> loader));
    }
}
