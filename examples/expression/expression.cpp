#include <atomic>
#include <cstdlib>
#include <mutex>
#include <utility>

#include <expression/code_space.hpp>
#include <expression/evaluation.hpp>
#include <expression/expression.hpp>

namespace expr {

namespace {

/// Where compiled code stopped: what `compiler::hand_over` passes.
struct stopping_point {
    stopping_point(const std::string& exit, const std::vector<value>& values) {
        char* rest = nullptr;
        generation = std::strtoul(exit.c_str(), &rest, 10);
        if (const long index = std::strtol(rest, &rest, 10); index >= 0) suspect = values.at(index);
        for (const value& each : values) known.emplace(std::strtoul(rest, &rest, 10), each);
    }

    /// Null is no type, so it fails a guard without being a change.
    bool has_changed_type() const { return !suspect.is_null(); }

    unsigned generation = 0;
    value suspect;
    evaluation::known_values known;
};

}  // namespace

/// Decides when to compile. No lock is held while Java runs.
class expression::state : public std::enable_shared_from_this<state> {
public:
    state(std::shared_ptr<const program> parsed, std::shared_ptr<code_space> space)
        : program_{std::move(parsed)}, space_{std::move(space)} {}

    const library& java() const { return *program_->java; }

    value evaluate(const value& root, const value& variables) {
        if (const value compiled = code().instance; !compiled.is_null())
            return java().apply({compiled, root, variables});
        ++runs_;
        value result = evaluation{*program_, root, variables}.evaluate(*program_->tree);
        compile_if_due();
        return result;
    }

    bool compile() {
        try {
            install(generate());
        } catch (const declined& refusal) {
            note_failure(refusal.what());
        } catch (const std::length_error& past_a_class_files_limit) {
            note_failure(past_a_class_files_limit.what());
        } catch (const embed::java_error& thrown) {
            note_failure(thrown.what());
        }
        runs_ = 0;
        return status().is_compiled;
    }

    void revert() {
        const std::lock_guard lock{mutex_};
        code_ = {};
        runs_ = 0;
        status_ = {.compilations = status_.compilations, .last_failure = {}};
    }

    compile_status status() const {
        const std::lock_guard lock{mutex_};
        compile_status now = status_;
        now.is_compiled = !code_.instance.is_null();
        return now;
    }

    struct compiled_code {
        /// Null while the expression is interpreted.
        value instance;
        unsigned generation = 0;
        unsigned discoveries = 0;
    };

    compiled_code code() const {
        const std::lock_guard lock{mutex_};
        return code_;
    }

private:
    /// A run that throws counts too, but only one that gives a value leads to this.
    void compile_if_due() {
        const mode when = java().settings().compile;
        const unsigned due = when == mode::immediate ? 1 : runs_before_compiling;
        if (when == mode::off || runs_ < due || runs_.exchange(0) < due) return;
        if (const compile_status now = status(); !now.is_compiled && now.failed_attempts < max_failed_attempts)
            compile();
    }

    compiled_code generate() {
        const unsigned discoveries = program_->discoveries;
        const unsigned generation = ++generations_;
        const code_space::place reserved = space_->reserve();
        const generated_class generated = compiler::generate(*program_, reserved.class_name, interpreter(), generation);
        return {space_->instantiate(reserved, generated), generation, discoveries};
    }

    void install(compiled_code fresh) {
        const std::lock_guard lock{mutex_};
        code_ = std::move(fresh);
        ++status_.compilations;
    }

    /// Returns false if that code has gone already, so that of several threads only one acts on what it met.
    bool discard(unsigned generation) {
        const std::lock_guard lock{mutex_};
        if (code_.generation != generation) return false;
        code_ = {};
        runs_ = 0;
        return true;
    }

    void note_failure(std::string reason) {
        const std::lock_guard lock{mutex_};
        ++status_.failed_attempts;
        status_.last_failure = std::move(reason);
    }

    /// The object to which compiled code hands over. That code holds it, so it must not hold this state in turn.
    value interpreter() {
        std::call_once(interpreter_made_, [this] {
            const auto resume = [parsed = program_, owner = weak_from_this()](const value& root, const value& variables,
                                                                              const std::string& exit,
                                                                              const std::vector<value>& values) {
                try {
                    return finish(*parsed, owner.lock().get(), root, variables, {exit, values});
                } catch (const evaluation_error& error) {
                    parsed->java->throw_through_java(error);
                }
            };
            interpreter_ = java().runtime_type("Linkage$Interpreter").as_class().implement(resume);
        });
        return interpreter_;
    }

    /// `owner` is null if only Java still holds the code.
    static value finish(const program& parsed, state* owner, const value& root, const value& variables,
                        stopping_point stop) {
        if (stop.has_changed_type()) {
            const std::string change =
                "a value has changed its type to " + stop.suspect.type(parsed.java->vm()).name() + " since compiling";
            if (parsed.java->settings().compile == mode::immediate)
                throw evaluation_error{failure::type_changed, change};
            if (owner != nullptr && owner->discard(stop.generation)) owner->note_failure(change);
        }
        value result = evaluation{parsed, root, variables, std::move(stop.known)}.evaluate(*parsed.tree);
        if (owner != nullptr) owner->fill_gaps();
        return result;
    }

    /// A branch that had never run, or a value that had only been null, is no failure: the code just grows.
    void fill_gaps() {
        const compiled_code current = code();
        if (!current.instance.is_null() && current.discoveries != program_->discoveries &&
            discard(current.generation)) {
            compile();
        }
    }

    const std::shared_ptr<const program> program_;
    const std::shared_ptr<code_space> space_;
    std::atomic<std::uint64_t> runs_{0};
    std::atomic<unsigned> generations_{0};
    std::once_flag interpreter_made_;
    value interpreter_;

    mutable std::mutex mutex_;
    compiled_code code_;
    compile_status status_;
};

expression::expression(std::shared_ptr<const program> parsed, std::shared_ptr<code_space> space)
    : state_{std::make_shared<state>(std::move(parsed), std::move(space))} {}

value expression::evaluate(const value& root, const variable_map& variables) const {
    try {
        return state_->evaluate(root, variables);
    } catch (const embed::java_error& thrown) {
        library::rethrow_from_java(thrown);
    }
}

bool expression::compile() const { return status().is_compiled || state_->compile(); }

void expression::revert() const { state_->revert(); }

compile_status expression::status() const { return state_->status(); }

embed::ref<"java.util.function.Function"> expression::as_function() const {
    if (const value compiled = state_->code().instance; !compiled.is_null()) return compiled.as_object();
    return state_->java().vm().implement<"java.util.function.Function">([held = state_](const value& root) {
        try {
            return held->evaluate(root, {});
        } catch (const evaluation_error& error) {
            held->java().throw_through_java(error);
        }
    });
}

}  // namespace expr
