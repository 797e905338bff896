#include <algorithm>

#include <expression/compiler.hpp>
#include <expression/node.hpp>

namespace expr {

node::node(node_list children) : children_{std::move(children)} {
    for (const node_ptr& each : children_) height_ = std::max(height_, each->height() + 1);
}

operand node::emit(compiler& out) const { out.decline("a node has no code"); }

shape node::result_type() const {
    const std::lock_guard lock{mutex_};
    return result_type_;
}

bool node::has_recorded(const value& result) const {
    return has_run() && (result.is_null() || result.type_key() == result_key_.load(std::memory_order_relaxed));
}

bool node::record(const value& result, const shape& type) const {
    const std::lock_guard lock{mutex_};
    const bool is_discovery = !has_run() || (result_type_.is_null() && !result.is_null());
    if (!result.is_null()) {
        result_key_.store(result.type_key(), std::memory_order_relaxed);
        result_type_ = type;
    }
    has_run_.store(true, std::memory_order_release);
    return is_discovery;
}

program::program(std::shared_ptr<const library> runtime, node_ptr root)
    : java{std::move(runtime)}, tree{std::move(root)} {
    number(*tree);
}

void program::number(node& next) {
    next.number_ = node_count++;
    for (const node_ptr& each : next.children_) number(*each);
}

}  // namespace expr
