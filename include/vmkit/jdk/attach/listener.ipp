#pragma once

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <string>

#include <vmkit/jdk/attach/listener.hpp>
#include <vmkit/jdk/attach/operations.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/process/signals.hpp>
#include <vmkit/jdk/threads/os_thread.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::jdk::attach {

class owned_socket {
public:
    explicit owned_socket(int opened) : descriptor{opened} {}
    owned_socket(const owned_socket&) = delete;
    owned_socket& operator=(const owned_socket&) = delete;
    ~owned_socket() {
        if (descriptor >= 0) ::close(descriptor);
    }

    const int descriptor;
};

struct listener {
    runtime& vm;
    owned_socket socket{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

inline std::string socket_path() { return formatted("/tmp/.java_pid{}", ::getpid()); }

inline bool is_trusted(uid_t user) { return user == 0 || user == ::geteuid(); }

inline bool has_trigger_in(std::string_view folder) {
    struct stat status{};
    return ::lstat(formatted("{}/.attach_pid{}", folder, ::getpid()).c_str(), &status) == 0 &&
           is_trusted(status.st_uid);
}

/// A tool connects as soon as it sees the socket's name, so the socket gets that name last. Returns an `errno`, or 0.
inline int publish(const owned_socket& socket) {
    if (socket.descriptor < 0) return errno;
    const std::string draft = socket_path() + ".tmp";
    sockaddr_un place{.sun_family = AF_UNIX, .sun_path = {}};
    draft.copy(place.sun_path, sizeof place.sun_path - 1);
    ::unlink(draft.c_str());
    constexpr int backlog = 5;
    const bool is_published = ::fchmod(socket.descriptor, S_IRUSR | S_IWUSR) == 0 &&
                              ::bind(socket.descriptor, reinterpret_cast<sockaddr*>(&place), sizeof place) == 0 &&
                              ::listen(socket.descriptor, backlog) == 0 &&
                              std::rename(draft.c_str(), socket_path().c_str()) == 0;
    if (is_published) return 0;
    const int fault = errno;
    ::unlink(draft.c_str());
    return fault;
}

inline bool has_trusted_peer(const owned_socket& tool) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return ::getsockopt(tool.descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && is_trusted(peer.uid);
}

/// Five texts, each ended by a zero: the protocol's version, the operation, and three arguments.
/// Empty if they are not of version 1, or too long or slow in coming.
inline std::optional<request> read_request(const owned_socket& tool) {
    constexpr std::size_t longest = 64 * kibibyte;
    constexpr timeval patience{.tv_sec = 10, .tv_usec = 0};
    ::setsockopt(tool.descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    std::string bytes;
    while (std::count(bytes.begin(), bytes.end(), '\0') < 5) {
        std::array<char, 4 * kibibyte> part{};
        const ssize_t size = ::recv(tool.descriptor, part.data(), part.size(), 0);
        if (size < 0 && errno == EINTR) continue;
        if (size <= 0 || bytes.size() > longest) return std::nullopt;
        bytes.append(part.data(), static_cast<std::size_t>(size));
    }
    const std::vector<std::string> texts = plain_text::split(bytes, '\0');
    if (texts[0] != "1") return std::nullopt;
    return request{texts[1], {texts[2], texts[3], texts[4]}};
}

inline void send_reply(const owned_socket& tool, const reply& answer) {
    const std::string whole = formatted("{}{}", answer.succeeded ? "0\n" : "1\n", answer.text);
    for (std::string_view left = whole; !left.empty();) {
        const ssize_t sent = ::send(tool.descriptor, left.data(), left.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return;
        if (sent > 0) left.remove_prefix(static_cast<std::size_t>(sent));
    }
}

inline reply reply_to(runtime& vm, const owned_socket& tool) {
    const std::optional<request> asked = read_request(tool);
    if (!asked) return {false, "Expected a request of version 1, within 64 KiB and 10 seconds\n"};
    if (vm.settings.disable_attach_mechanism) return {false, "The VM runs with -XX:+DisableAttachMechanism\n"};
    if (lifecycle_of(vm).stage.load() == life_stage::ended) return {false, "The Java VM of this process has closed\n"};
    thread* self = thread::current();
    if (self == nullptr) self = attach_thread(vm, {"Attach Listener", lifecycle_of(vm).system_group, true});
    if (self == nullptr) return {false, "The VM has no memory for a thread to answer on\n"};
    const running_scope running{*self};
    return perform(*self, *asked);
}

inline void* run_listener(void* argument) {
    const std::unique_ptr<listener> own{static_cast<listener*>(argument)};
    name_os_thread("Attach Listener");
    for (;;) {
        const owned_socket tool{::accept4(own->socket.descriptor, nullptr, nullptr, SOCK_CLOEXEC)};
        if (tool.descriptor < 0) {
            ::sleep(1);  // The process may be out of descriptors.
        } else if (has_trusted_peer(tool)) {
            send_reply(tool, reply_to(own->vm, tool));
        }
    }
}

inline void warn_not_listening(const runtime& vm, std::string_view reason) {
    const char* const danger = handles_quit_signal(vm) ? "" : " They will send SIGQUIT, which may end this process.";
    print_to(
        stderr, vm.settings.hooks,
        formatted("vmkit warning: could not listen for jcmd and jstack at {}: {}.{}\n", socket_path(), reason, danger));
}

VMKIT_DECL bool start_listening(runtime& vm) {
    std::unique_ptr<listener> made{new listener{vm}};
    if (const int fault = publish(made->socket); fault != 0) {
        warn_not_listening(vm, std::strerror(fault));
        return false;
    }
    std::atexit(remove_socket);
    listener* const handed_over = made.release();
    if (spawn_os_thread(vm.settings.stack_size, run_listener, handed_over)) return true;
    made.reset(handed_over);
    remove_socket();
    warn_not_listening(vm, "the system has refused a thread");
    return false;
}

VMKIT_DECL bool listen_if_asked(runtime& vm) {
    // No tool signals a VM that listens already, so a trigger is then one that a killed tool has left.
    if (vm.settings.disable_attach_mechanism || ::access(socket_path().c_str(), F_OK) == 0) return false;
    return (has_trigger_in(".") || has_trigger_in("/tmp")) && start_listening(vm);
}

VMKIT_DECL void remove_socket() noexcept {
    try {
        ::unlink(socket_path().c_str());
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the next VM with this id replaces the socket.
    }
}

}  // namespace vmkit::jdk::attach
