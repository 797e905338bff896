#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::classes {

/// Enough of a throwable to make its like again. The throwable itself would keep the classes in its trace alive.
struct error_summary {
    /// Its class or, if the boot loader did not define that, the nearest superclass that it did.
    low_ptr<java_class> type;
    metadata_text message;

    static error_summary of(thread& self, metadata_arena& arena, object* throwable) {
        if (throwable == nullptr) return {};
        java_class* nearest = &class_of(throwable);
        while (!nearest->defining_loader->is_boot() || nearest->is_hidden) nearest = nearest->super;
        return {nearest, arena.copy(message_of(self, throwable))};
    }

    object* recreate(thread& self, object* cause) const {
        return type != nullptr ? self.vm.jdk->new_throwable(self, *type, message.view(), cause) : nullptr;
    }
};

void announce_resolution(thread& self, const java_class& from, std::uint16_t index, bool succeeded);

/// JVMS 5.4.3: the outcome of resolving each constant of one class. The first outcome holds, be it a LinkageError.
/// A constant's word is 0, the address of its result, or that of a `failure` plus one. Readers take no lock.
class pool_cache {
public:
    pool_cache(thread& self, java_class& from) : self_{self}, from_{from} {}

    /// `resolve` returns a reference into the metaspace.
    template <class Result, class Resolve>
    Result& get(std::uint16_t index, Resolve resolve) {
        std::atomic<std::uint32_t>& word = word_for(index);
        if (word.load(std::memory_order_acquire) == 0) {
            try {
                if (settle(word, low_ptr<Result>{&resolve()}.bits())) announce_resolution(self_, from_, index, true);
            } catch (const java_exception&) {
                if (!exception_is(self_, linkage_error)) throw;
                if (remember_failure(word)) {
                    announce_resolution(self_, from_, index, false);
                    throw;
                }
                take_exception(self_);
            }
        }
        const std::uint32_t outcome = word.load(std::memory_order_acquire);
        if ((outcome & failed) != 0) fail_again(*pointer_at<failure>(outcome - failed));
        return *pointer_at<Result>(outcome);
    }

private:
    struct failure {
        error_summary error;
        error_summary cause;
    };

    static constexpr std::uint32_t failed = 1;

    static bool settle(std::atomic<std::uint32_t>& word, std::uint32_t outcome) {
        std::uint32_t unresolved = 0;
        return word.compare_exchange_strong(unresolved, outcome);
    }

    std::atomic<std::uint32_t>& word_for(std::uint16_t index) {
        const std::size_t size = from_.file->pool.size();
        if (index >= size) classfile::throw_format_error("Invalid constant pool index {}", index);
        auto& words = from_.linkage->resolved;
        if (words.acquire() == nullptr) {
            const std::lock_guard lock{linking_of(self_).cache_mutex};
            if (words == nullptr)
                words.publish(from_.owner->arena().make_array<std::atomic<std::uint32_t>>(size).data());
        }
        return words.acquire()[index];
    }

    /// Leaves the error in flight. Returns false if another thread has settled the constant meanwhile.
    bool remember_failure(std::atomic<std::uint32_t>& word) {
        metadata_arena& arena = from_.owner->arena();
        const rooted error{self_, take_exception(self_)};
        const error_summary summary = error_summary::of(self_, arena, error);
        object* const cause = ask_throwable(self_, error, "getCause", "()Ljava/lang/Throwable;");
        const failure& kept = arena.make<failure>(summary, error_summary::of(self_, arena, cause));
        self_.exception = error;
        return settle(word, low_ptr{&kept}.bits() + failed);
    }

    [[noreturn]] void fail_again(const failure& earlier) {
        object* cause = nullptr;
        try {
            cause = earlier.cause.recreate(self_, nullptr);
        } catch (const java_exception&) {
            take_exception(self_);  // Not every throwable can be made from a message, and the error matters more.
        }
        throw_object(self_, earlier.error.recreate(self_, cause));
    }

    thread& self_;
    java_class& from_;
};

}  // namespace vmkit::classes
