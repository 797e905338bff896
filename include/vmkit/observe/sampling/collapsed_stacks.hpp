#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/runtime/events/call_stack.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/function_ref.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::observe {

/// Sums weights by stack, and writes them as flame-graph tools read them: a line for each stack, with its frames from
/// the oldest, joined by semicolons, and then a space and the weight. One thread uses it at a time.
class collapsed_stacks {
public:
    /// With `has_lines`, each line of a method is a frame of its own, as "Main::run:12".
    explicit collapsed_stacks(bool has_lines = false) : has_lines_{has_lines} {}

    /// `allocated`, if any, becomes the newest frame.
    void add(const events::call_stack& stack, std::optional<events::class_name> allocated, std::uint64_t weight) {
        path_.clear();
        if (stack.is_truncated) append_frame({}, [] { return "[truncated]"; });
        for (std::size_t depth = stack.frames.size(); depth-- != 0;) append_call(stack.frames[depth]);
        if (allocated) append_frame({allocated->internal}, [&] { return as_in_source(*allocated); });
        weights_[path_] += weight;
    }

    /// In no particular order.
    void for_each_line(function_ref<void(std::string_view)> visit) const {
        for (const auto& [path, weight] : weights_) {
            std::string line;
            for (const frame_number frame : path) line.append(line.empty() ? "" : ";").append(frame_texts_[frame]);
            visit(formatted("{} {}\n", line, weight));
        }
    }

private:
    /// A character type, so that a path is a string, which can be hashed.
    using frame_number = char32_t;

    /// In modified UTF-8, which has no zero byte.
    struct frame_identity {
        std::string_view type{};
        std::string_view method{};
        int line = -1;
    };

    void append_call(const events::stack_frame& call) {
        const int line = has_lines_ ? call.line() : -1;
        append_frame({call.method.holder.internal, call.method.name, line},
                     [&] { return line < 0 ? call.method.text() : formatted("{}:{}", call.method.text(), line); });
    }

    /// Spells a frame only when it is first seen.
    void append_frame(const frame_identity& identity, auto spell) {
        key_.assign(identity.type).append(1, '\0').append(identity.method).append(1, '\0');
        if (identity.line >= 0) key_ += std::to_string(identity.line);
        auto known = frame_numbers_.find(key_);
        if (known == frame_numbers_.end()) {
            frame_texts_.push_back(escaped(spell()));
            known = frame_numbers_.emplace(key_, static_cast<frame_number>(frame_texts_.size() - 1)).first;
        }
        path_ += known->second;
    }

    static std::string as_in_source(const events::class_name& type) {
        return type.internal.starts_with('[') ? classfile::external_type_name(type.text()) : type.text();
    }

    /// The format has no quoting, so whatever a reader could take for a separator is written as in a URL.
    static std::string escaped(std::string_view name) {
        std::string text;
        for (const char each : name) {
            const auto byte = static_cast<unsigned char>(each);
            const bool is_plain = byte > ' ' && byte != ';' && byte != '%';
            text += is_plain ? std::string{each} : formatted("%{:02X}", byte);
        }
        // Unicode's own line breaks: next line, line separator and paragraph separator.
        text = plain_text::replace_all(text, "\xC2\x85", "%C2%85");
        text = plain_text::replace_all(text, "\xE2\x80\xA8", "%E2%80%A8");
        return plain_text::replace_all(text, "\xE2\x80\xA9", "%E2%80%A9");
    }

    bool has_lines_;
    std::unordered_map<std::string, frame_number> frame_numbers_;
    std::vector<std::string> frame_texts_;
    std::unordered_map<std::u32string, std::uint64_t> weights_;
    /// Kept between calls for their memory.
    std::string key_;
    std::u32string path_;
};

}  // namespace vmkit::observe
