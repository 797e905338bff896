// The `java` beside a libjvm.so: it becomes the JDK's own launcher, told to load the VM in this folder.
// A shell script could not follow a symbolic link to itself without forking, and would drop odd environment variables.

#include <alloca.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>

int main(int argc, char** argv) {
    constexpr int cannot_execute = 127;
    char launcher[] = VMKIT_JAVA_HOME "/bin/java";

    char option[PATH_MAX + sizeof "-XXaltjvm="] = "-XXaltjvm=";
    if (readlink("/proc/self/exe", option + std::strlen(option), PATH_MAX) < 0) {
        std::perror("Error: cannot read /proc/self/exe");
        return cannot_execute;
    }
    *std::strrchr(option, '/') = '\0';

    auto** const arguments = static_cast<char**>(alloca((argc + 2) * sizeof(char*)));
    arguments[0] = launcher;
    arguments[1] = option;
    std::copy_n(argv + 1, argc, arguments + 2);  // With the null that ends them.

    execv(launcher, arguments);
    std::perror("Error: cannot start the JDK's launcher " VMKIT_JAVA_HOME "/bin/java");
    return cannot_execute;
}
