#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <vmkit/embed/java_error.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {

struct java_error::facts {
    ref<"java.lang.Throwable"> throwable;
    std::string class_name;
    std::string message;
    /// Its heading, its frames and what it suppressed.
    std::string own_trace{};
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

inline object* cause_of(thread& self, object* thrown) {
    return ask_throwable(self, thrown, "getCause", "()Ljava/lang/Throwable;", "cause");
}

/// Of causes, and again of suppressed ones.
inline constexpr std::size_t most_throwables = 256;

/// The throwable and its causes, each once.
inline std::vector<root> cause_chain(thread& self, object* thrown) {
    std::vector<root> chain;
    const auto is_thrown = [&](const root& seen) { return seen.get() == thrown; };
    while (thrown != nullptr && chain.size() < most_throwables && std::ranges::none_of(chain, is_thrown)) {
        chain.emplace_back(self, thrown);
        thrown = cause_of(self, thrown);
    }
    return chain;
}

inline std::string heading_of(const std::string& class_name, const std::string& message) {
    return formatted("{}{}{}", class_name, message.empty() ? "" : ": ", message);
}

/// Writes what stands in a trace between a throwable's heading and its cause. It takes no recursion, since the stack
/// may be nearly full.
class trace_writer {
public:
    /// The throwables of `chain` have their own places in the trace.
    trace_writer(thread& self, std::vector<root> chain) : self_{self}, shown_{std::move(chain)} {}

    std::string lines_of(const root& thrown) {
        add_body(thrown, "");
        while (!waiting_.empty()) {
            const item next = std::move(waiting_.back());
            waiting_.pop_back();
            add(next);
        }
        return std::exchange(text_, {});
    }

private:
    struct item {
        root thrown;
        std::string indent;
        std::string_view caption;
    };

    void add(const item& next) {
        if (room_ == 0) {
            text_ += "\t... and more that were suppressed\n";
            return waiting_.clear();
        }
        --room_;
        const std::string message = message_of(self_, next.thrown.get());
        text_ +=
            formatted("{}{}{}", next.indent, next.caption, heading_of(name_of(class_of(next.thrown.get())), message));
        if (std::ranges::any_of(shown_, [&](const root& seen) { return seen.get() == next.thrown.get(); })) {
            text_ += " (shown elsewhere in this trace)\n";
            return;
        }
        text_ += '\n';
        shown_.push_back(next.thrown);
        if (object* const cause = cause_of(self_, next.thrown.get())) {
            waiting_.push_back({{self_, cause}, next.indent, "Caused by: "});
        }
        add_body(next.thrown, next.indent);
    }

    void add_body(const root& thrown, const std::string& indent) {
        bool starts_line = true;
        for (const char letter : modified_utf8::to_utf8(jdk::describe_frames(self_, thrown.get()))) {
            if (std::exchange(starts_line, letter == '\n')) text_ += indent;
            text_ += letter;
        }
        const object* const suppressed =
            ask_throwable(self_, thrown.get(), "getSuppressed", "()[Ljava/lang/Throwable;", "suppressedExceptions");
        if (suppressed == nullptr || !class_of(suppressed).is_array()) return;
        for (auto left = std::min<std::size_t>(length_of(self_, suppressed), room_ + 1); left != 0; --left) {
            waiting_.push_back({{self_, load_element(self_, suppressed, left - 1)}, indent + '\t', "Suppressed: "});
        }
    }

    thread& self_;
    std::vector<root> shown_;
    /// The last is the next.
    std::vector<item> waiting_;
    std::size_t room_ = most_throwables;
    std::string text_;
};

}  // namespace detail

VMKIT_DECL std::shared_ptr<const java_error::facts> java_error::examine(thread& self, object* thrown) {
    const std::vector<root> chain = detail::cause_chain(self, thrown);
    detail::trace_writer writer{self, chain};
    std::vector<facts> links;
    links.reserve(chain.size());
    for (const root& link : chain) {
        facts& known = links.emplace_back(facts{.throwable = {self, link.get()},
                                                .class_name = name_of(class_of(link.get())),
                                                .message = detail::message_of(self, link.get())});
        known.own_trace =
            formatted("{}\n{}", detail::heading_of(known.class_name, known.message), writer.lines_of(link));
    }
    std::shared_ptr<const facts> cause;
    for (; !links.empty(); links.pop_back()) {
        if (cause) links.back().cause = java_error{cause};
        cause = std::make_shared<const facts>(std::move(links.back()));
    }
    return cause;
}

VMKIT_DECL java_error::java_error(thread& self, object* thrown) : java_error{examine(self, thrown)} {}

VMKIT_DECL java_error::java_error(std::shared_ptr<const facts> known)
    : error{detail::heading_of(known->class_name, known->message)}, facts_{std::move(known)} {}

VMKIT_DECL const std::string& java_error::class_name() const { return facts_->class_name; }

VMKIT_DECL const std::string& java_error::message() const { return facts_->message; }

VMKIT_DECL const java_error* java_error::cause() const { return facts_->cause ? &*facts_->cause : nullptr; }

VMKIT_DECL const ref<"java.lang.Throwable">& java_error::throwable() const { return facts_->throwable; }

VMKIT_DECL std::string java_error::trace() const {
    std::string text;
    for (const java_error* link = this; link != nullptr; link = link->cause()) {
        text += formatted("{}{}", link == this ? "" : "Caused by: ", link->facts_->own_trace);
    }
    return text;
}

VMKIT_DECL void java_error::throw_in_java(thread& self) const {
    if (throwable().held().is_revoked())
        throw_new(self, "java/lang/RuntimeException", modified_utf8::from_utf8(what()));
    throw_object(self, throwable().get(self));
}

}  // namespace vmkit::embed
