#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <vmkit/embed/java_error.hpp>
#include <vmkit/jdk/mirrors.hpp>
#include <vmkit/jdk/stack_traces.hpp>
#include <vmkit/jdk/strings.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {

struct java_error::facts {
    ref<"java.lang.Throwable"> throwable;
    std::string class_name;
    std::string message;
    std::string frames;
    std::optional<java_error> cause{};
};

namespace detail {

/// What a getter of Throwable returns. Where that cannot run, as on a full heap or stack, what its field holds.
inline object* ask_throwable(thread& self, object* thrown, std::string_view getter, std::string_view descriptor,
                             std::string_view field_name) {
    const rooted asked{self, thrown};
    try {
        return call_virtual(self, "java/lang/Throwable", getter, descriptor, {asked}).reference();
    } catch (const java_exception&) {
        take_exception(self);
        return jdk::get_field(self, asked, field_name).reference();
    }
}

inline std::string message_of(thread& self, object* thrown) {
    const object* const text = ask_throwable(self, thrown, "getMessage", "()Ljava/lang/String;", "detailMessage");
    return text == nullptr ? "" : modified_utf8::to_utf8(jdk::text_of(self, text));
}

/// The throwable and its causes, each once.
inline std::vector<root> cause_chain(thread& self, object* thrown) {
    constexpr std::size_t longest = 256;
    std::vector<root> chain;
    const auto is_thrown = [&](const root& seen) { return seen.get() == thrown; };
    while (thrown != nullptr && chain.size() < longest && std::ranges::none_of(chain, is_thrown)) {
        chain.emplace_back(self, thrown);
        thrown = ask_throwable(self, thrown, "getCause", "()Ljava/lang/Throwable;", "cause");
    }
    return chain;
}

}  // namespace detail

VMKIT_DECL std::shared_ptr<const java_error::facts> java_error::examine(thread& self, object* thrown) {
    std::shared_ptr<const facts> cause;
    for (std::vector<root> chain = detail::cause_chain(self, thrown); !chain.empty(); chain.pop_back()) {
        const root& link = chain.back();
        facts known{.throwable = {self, link.get()},
                    .class_name = name_of(class_of(link.get())),
                    .message = detail::message_of(self, link.get()),
                    .frames = modified_utf8::to_utf8(jdk::describe_frames(self, link.get()))};
        if (cause) known.cause = java_error{cause};
        cause = std::make_shared<const facts>(std::move(known));
    }
    return cause;
}

VMKIT_DECL java_error::java_error(thread& self, object* thrown) : java_error{examine(self, thrown)} {}

VMKIT_DECL java_error::java_error(std::shared_ptr<const facts> known)
    : error{concat(known->class_name, known->message.empty() ? "" : ": ", known->message)}, facts_{std::move(known)} {}

VMKIT_DECL const std::string& java_error::class_name() const { return facts_->class_name; }

VMKIT_DECL const std::string& java_error::message() const { return facts_->message; }

VMKIT_DECL const java_error* java_error::cause() const { return facts_->cause ? &*facts_->cause : nullptr; }

VMKIT_DECL const ref<"java.lang.Throwable">& java_error::throwable() const { return facts_->throwable; }

VMKIT_DECL std::string java_error::trace() const {
    std::string text;
    for (const java_error* link = this; link != nullptr; link = link->cause()) {
        text += concat(link == this ? "" : "Caused by: ", link->what(), '\n', link->facts_->frames);
    }
    return text;
}

VMKIT_DECL void java_error::throw_in_java(thread& self) const {
    if (throwable().held().is_revoked()) throw_new(self, "java/lang/RuntimeException", what());
    throw_object(self, throwable().get(self));
}

}  // namespace vmkit::embed
