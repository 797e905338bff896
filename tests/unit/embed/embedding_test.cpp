#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <cstdlib>

#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

#include "test_vm.hpp"
#include "unit/scratch_folder.hpp"

using Catch::Contains;
using Catch::EndsWith;
using Catch::StartsWith;
using vmkit::formatted;

namespace {

const vmkit::options with_guest{.class_path = {VMKIT_GUEST_CLASSES}};

void say(const auto& what) { ::dprintf(STDOUT_FILENO, "%s\n", formatted("{}", what).c_str()); }

std::string own_socket() { return formatted("/tmp/.java_pid{}", ::getpid()); }

/// What `host` prints in a process of its own, since a process boots only one VM, and then how that ended.
std::string transcript(const auto& host) {
    int ends[2];
    REQUIRE(::pipe(ends) == 0);
    std::fflush(nullptr);
    const pid_t child = ::fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        ::dup2(ends[1], STDOUT_FILENO);
        ::dup2(ends[1], STDERR_FILENO);
        ::alarm(120);
        [&]() noexcept { host(); }();
        std::fflush(nullptr);
        ::unlink(own_socket().c_str());  // As an exit handler would.
        ::_exit(0);
    }
    ::close(ends[1]);
    std::string text;
    for (char next = 0; ::read(ends[0], &next, 1) == 1;) text += next;
    ::close(ends[0]);
    int status = 0;
    ::waitpid(child, &status, 0);
    return WIFEXITED(status) ? formatted("{}exit {}", text, WEXITSTATUS(status))
                             : formatted("{}signal {}", text, WTERMSIG(status));
}

std::string running(std::string_view class_name, const std::vector<std::string>& arguments = {}) {
    return transcript([&] { say(test_vm{with_guest}.run_main(class_name, arguments)); });
}

void try_to_boot(const vmkit::options& settings) {
    try {
        const test_vm vm{settings};
        say("booted");
    } catch (const vmkit::startup_error& refusal) {
        say(refusal.what());
    }
}

}  // namespace

TEST_CASE("run_main passes its arguments whole, and returns 0") {
    CHECK(running("Guest", {"echo", "", "two words", "café 🍰"}) == "true\n0\nexit 0");
}

TEST_CASE("run_main says why it returns 1") {
    CHECK_THAT(
        running("Guest", {"throw"}),
        StartsWith("Exception in thread \"main\" java.lang.IllegalStateException: on purpose\n\tat Guest.main") &&
            EndsWith("\n1\nexit 0"));
    CHECK(running("no.Such") ==
          "Error: Could not find or load main class no.Such\n"
          "Caused by: java.lang.ClassNotFoundException: no.Such\n1\nexit 0");
    CHECK_THAT(running("Guest$NoMain"),
               StartsWith("Error: Main method not found in class Guest$NoMain") && EndsWith("\n1\nexit 0"));
}

TEST_CASE("run_main returns the status of System.exit") { CHECK(running("Guest", {"exit"}) == "7\nexit 0"); }

TEST_CASE("run_main waits for other threads, and the destructor runs the shutdown hooks") {
    CHECK(running("Guest", {"linger"}) == "worker\n0\nhook\nexit 0");
}

TEST_CASE("a VM runs one main after another, also after a failure") {
    const std::string printed = transcript([] {
        test_vm vm{{.class_path = with_guest.class_path, .properties = {{"colour", "green"}}}};
        say(vm.run_main("Guest", {"throw"}));
        say(vm.run_main("Guest", {"colour"}));
    });
    CHECK_THAT(printed, EndsWith("\n1\ngreen\n0\nexit 0"));
}

TEST_CASE("a tool attaches to a host without a signal, and is refused without one once the VM has closed") {
    const std::string printed = transcript([] {
        const std::string jstack = formatted("'{}/bin/jstack' {}", VMKIT_JAVA_HOME, ::getpid());
        std::signal(SIGQUIT, SIG_DFL);
        {
            const test_vm vm{with_guest};
            say(std::system(jstack.c_str()));
        }
        say(std::system(jstack.c_str()) != 0);
    });
    CHECK_THAT(printed, Contains("\"Reference Handler\"") && Contains("\n0\n") &&
                            Contains("The Java VM of this process has closed") && EndsWith("\ntrue\nexit 0"));
}

TEST_CASE("a host is warned if tools cannot attach") {
    const std::string printed = transcript([] {
        ::unlink(own_socket().c_str());
        ::mkdir(own_socket().c_str(), S_IRWXU);
        try_to_boot({});
        ::rmdir(own_socket().c_str());
    });
    CHECK_THAT(printed, StartsWith("vmkit warning: could not listen for jcmd and jstack at /tmp/.java_pid") &&
                            Contains(": Is a directory. They will send SIGQUIT") && EndsWith("\nbooted\nexit 0"));
}

TEST_CASE("a second VM is refused, during the life of the first and after it") {
    const std::string refusal =
        "This process has already started a Java VM. It can start only one, because the JDK's native libraries keep "
        "their state until the process ends.\n";
    const std::string printed = transcript([] {
        {
            test_vm first{with_guest};
            try_to_boot(with_guest);
            first.run_main("Guest", {"java.specification.version"});
        }
        try_to_boot(with_guest);
    });
    CHECK(printed == refusal + "17\n" + refusal + "exit 0");
}

TEST_CASE("a missing JDK and another release are refused by name, and the host can try again") {
    const scratch_folder jdk;
    jdk.write("release", "JAVA_VERSION=\"21.0.2\"\n");
    const std::string printed = transcript([&] {
        try_to_boot({.java_home = jdk.path() + "/missing"});
        try_to_boot({.java_home = jdk.path()});
        try_to_boot({});
    });
    const std::string needs = "vmkit needs a JDK 17, but " + jdk.path();
    CHECK(printed == formatted("{}/missing (from the java_home option) cannot be opened: No such file or directory\n{} "
                               "(from the java_home option) is JDK 21.0.2\nbooted\nexit 0",
                               needs, needs));
}
