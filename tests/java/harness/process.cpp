#include "process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <system_error>

namespace java_tests {
namespace {

template <class Result>
Result checked(Result result, const std::string& action) {
    if (result < 0) throw std::system_error{errno, std::generic_category(), action};
    return result;
}

struct descriptor {
    explicit descriptor(long opened) : number{static_cast<int>(checked(opened, "open a descriptor"))} {}
    descriptor(const descriptor&) = delete;
    ~descriptor() { close(number); }

    const int number;
};

std::size_t size_of(const descriptor& file) {
    return static_cast<std::size_t>(checked(lseek(file.number, 0, SEEK_END), "measure the output"));
}

std::string contents(const descriptor& file) {
    std::string text(size_of(file), '\0');
    checked(pread(file.number, text.data(), text.size(), 0), "read the output");
    return text;
}

[[noreturn]] void become(command what, const descriptor& out, const descriptor& err) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // A hung VM must not outlive a harness that was itself ended.
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    signal(SIGINT, SIG_DFL);  // A background job inherits it ignored, and the JDK would keep it so.
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(out.number, STDOUT_FILENO);
    dup2(err.number, STDERR_FILENO);
    for (const char* name : {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "CLASSPATH"}) unsetenv(name);
    setenv("LC_ALL", "C.UTF-8", 1);
    for (std::string& entry : what.environment) putenv(entry.data());
    std::vector<char*> arguments;
    for (std::string& argument : what.arguments) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    execv(arguments[0], arguments.data());
    _exit(127);
}

/// Whether the child ended within its limit.
bool await(pid_t child, const command& what, const descriptor& out) {
    const descriptor process{syscall(SYS_pidfd_open, child, 0)};
    const auto deadline = std::chrono::steady_clock::now() + what.limit;
    bool owes_interrupt = what.interrupt;
    while (std::chrono::steady_clock::now() < deadline) {
        pollfd ended{.fd = process.number, .events = POLLIN, .revents = 0};
        if (poll(&ended, 1, owes_interrupt ? 10 : 500) > 0) return true;
        if (owes_interrupt && contents(out).ends_with('\n')) {
            kill(child, SIGINT);
            owes_interrupt = false;
        }
    }
    return false;
}

std::string quoted(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\n\"'$&*;<>?\\`|()#") == std::string::npos) return word;
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
    return text + "'";
}

}  // namespace

outcome run(const command& what) {
    checked(access(what.arguments.at(0).c_str(), X_OK), "run " + what.arguments[0]);
    const descriptor out{memfd_create("stdout", MFD_CLOEXEC)};
    const descriptor err{memfd_create("stderr", MFD_CLOEXEC)};
    // Unlike a file opened by name, these do not serialise the writes of several threads unless they append.
    for (const int file : {out.number, err.number}) checked(fcntl(file, F_SETFL, O_APPEND), "append to the output");
    const pid_t child = checked(fork(), "fork");
    if (child == 0) become(what, out, err);

    const bool ended = await(child, what, out);
    if (!ended) kill(child, SIGKILL);
    int status = 0;
    checked(waitpid(child, &status, 0), "wait for " + what.arguments[0]);
    const std::string ending = WIFEXITED(status) ? "exit " + std::to_string(WEXITSTATUS(status))
                                                 : "signal " + std::to_string(WTERMSIG(status));
    return {.out = contents(out), .err = contents(err), .ending = ended ? ending : "timed out"};
}

std::string shell_text(const command& what) {
    std::string text = what.environment.empty() ? "" : "env ";
    for (const words* part : {&what.environment, &what.arguments}) {
        for (const std::string& word : *part) text += quoted(word) + ' ';
    }
    text.pop_back();
    return text;
}

}  // namespace java_tests
