// FindClass asks the security manager whether the native method's class may use a package.
// @jni
// @options -Djava.security.manager=allow
package jni;

import static support.Report.attempt;

import java.security.Permission;

@SuppressWarnings("removal")
public class FindRestricted {
    static native Class<?> find(String name);

    public static void main(String[] args) {
        System.loadLibrary("jni_tests");
        System.setSecurityManager(new SecurityManager() {
            @Override public void checkPermission(Permission wanted) {}

            @Override public void checkPackageAccess(String name) {
                if (name.equals("java.util.zip")) throw new SecurityException(name);
            }
        });
        for (String name : new String[] {"java/util/BitSet", "java/util/zip/Adler32", "[Ljava/util/zip/Adler32;"}) {
            attempt(name, () -> find(name));
        }
    }
}
