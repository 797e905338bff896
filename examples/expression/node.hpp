#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include <expression/library.hpp>

namespace expr {

class compiler;
class evaluation;
class node;
struct operand;

using node_ptr = std::unique_ptr<node>;
using node_list = std::vector<node_ptr>;

/// All that the meaning of an operation can depend on in a value.
struct shape {
    /// A primitive counts as its wrapper. Empty for null.
    type_ref type;
    /// Of a Class object: the type whose static members it offers.
    type_ref represented{};

    static shape of(const library& java, const value& given) {
        return {given.type(java.vm()), given.represented_type()};
    }

    bool is_null() const { return !type; }
    bool is(const type_ref& supertype) const { return type && type.is_subtype_of(supertype); }
    /// `reference` unless it is a wrapper.
    basic_type kind() const { return type ? type.unboxed_kind() : basic_type::reference; }
};

/// A part of an expression. Derive from it to add to the language: README.md has an example.
/// Several threads may be evaluating and compiling one node at once.
class node {
public:
    explicit node(node_list children = {});
    node(const node&) = delete;
    node& operator=(const node&) = delete;
    virtual ~node() = default;

    /// Gets its children's values from `run.evaluate`.
    virtual value evaluate(evaluation& run) const = 0;

    /// Asked only once it has run. If a node that has run says no, the whole expression stays interpreted.
    virtual bool can_compile() const { return false; }
    /// Gets its children's values from `out.compile`: the same children as `evaluate`, in the same order, each at most
    /// once. It has no side effect before its last `compile` or `expect`. It may still call `out.decline`.
    virtual operand emit(compiler& out) const;

    /// Its value, if that is known without running it.
    virtual const value* constant() const { return nullptr; }
    /// Whether it may give a Class when the host allows types but not reflection.
    virtual bool names_a_type() const { return false; }

    const node& child(std::size_t index) const { return *children_.at(index); }
    const node_list& children() const { return children_; }
    unsigned height() const { return height_; }

    /// Whether it has ever given a value.
    bool has_run() const { return has_run_.load(std::memory_order_acquire); }
    /// Of the last value that it gave, null aside.
    shape result_type() const;

private:
    friend class compiler;
    friend class evaluation;
    friend struct program;

    bool has_recorded(const value& result) const;
    /// Returns whether it is the node's first value, or its first that is not null.
    bool record(const value& result, const shape& type) const;

    node_list children_;
    unsigned height_ = 1;
    /// Its place in the program.
    std::size_t number_ = 0;

    mutable std::mutex mutex_;
    mutable shape result_type_;
    mutable std::atomic<std::uintptr_t> result_key_{0};
    mutable std::atomic<bool> has_run_{false};
};

template <class... Nodes>
node_list list_of(Nodes... nodes) {
    node_list list;
    (list.push_back(std::move(nodes)), ...);
    return list;
}

/// A whole tree. Compiled code that was handed to Java keeps it alive.
struct program {
    program(std::shared_ptr<const library> runtime, node_ptr root);

    std::shared_ptr<const library> java;
    node_ptr tree;
    std::size_t node_count = 0;
    /// Rises whenever a node shows something for the first time, so code compiled at a lower count has gaps.
    mutable std::atomic<unsigned> discoveries{0};

private:
    void number(node& next);
};

}  // namespace expr
