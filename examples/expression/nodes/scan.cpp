// Selection and projection. They do not compile: a hand-over cannot stop in the middle of a loop.

#include <utility>

#include <expression/evaluation.hpp>
#include <expression/nodes/nodes.hpp>

namespace expr {

namespace {

class scan_node final : public node {
public:
    scan_node(const library& java, scan kind, node_list source_and_body, navigation how)
        : node{std::move(source_and_body)},
          kind_{kind},
          navigation_{how},
          iterate_{java.helper("Elements", "iterate")},
          has_next_{java.method(iterate_.result(), "hasNext")},
          next_{java.method(iterate_.result(), "next")},
          weight_{java.helper("Elements", "weight")},
          collect_{java.helper("Elements", collector_name())} {}

    value evaluate(evaluation& run) const override {
        const value source = run.evaluate(child(0));
        if (source.is_null() && navigation_ == navigation::safe) return {};

        const value outer_element = run.element;
        const std::vector<value> kept = keep(run, source);
        run.element = outer_element;
        if (!picks_one()) return collect_({source, value::array_of(run.java.object_type, kept)});
        return kept.empty() ? value{} : collect_({source, kept.back()});
    }

private:
    bool picks_one() const { return kind_ == scan::select_first || kind_ == scan::select_last; }

    std::string_view collector_name() const {
        return picks_one() ? "single" : kind_ == scan::project ? "projection" : "selection";
    }

    std::vector<value> keep(evaluation& run, const value& source) const {
        std::vector<value> kept;
        for (const value iterator = iterate_({source}); has_next_({iterator}).as<bool>();) {
            run.spend(1);
            run.element = next_({iterator});
            const value result = run.evaluate(child(1));
            if (kind_ == scan::project) {
                if (result.as_object()) run.spend(weight_({result, run.work_left()}).as<std::int64_t>());
                kept.push_back(result);
            } else if (is_selected(run.java, result)) {
                kept.push_back(run.element);
                if (kind_ == scan::select_first) break;
            }
        }
        return kept;
    }

    static bool is_selected(const library& java, const value& verdict) {
        if (verdict.kind() == basic_type::boolean) return verdict.as<bool>();
        fail_to_link("a selection needs a boolean, not " + verdict.type(java.vm()).name());
    }

    scan kind_;
    navigation navigation_;
    member_ref iterate_;
    member_ref has_next_;
    member_ref next_;
    member_ref weight_;
    member_ref collect_;
};

}  // namespace

node_ptr make_scan(const library& java, scan kind, node_ptr source, node_ptr body, navigation how) {
    return std::make_unique<scan_node>(java, kind, list_of(std::move(source), std::move(body)), how);
}

}  // namespace expr
