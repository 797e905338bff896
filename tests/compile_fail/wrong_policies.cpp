// Each VM here has one mistake. They share a file because parsing vm.hpp takes most of the time.
// mistakes: 15

#include <vmkit/vm.hpp>

using namespace vmkit;

// expect: this type is not a policy
// expect: not_a_policy<teapot>
struct teapot {};
int run_teapot() { return vm<gc::semispace, teapot, int>{}.run_main("Main"); }

// expect: name one `on_` and the exact name of an event
// expect: not_a_policy<misspelt>
struct misspelt {
    void on_colection(const observe::collection&) {}
};
using deaf = vm<misspelt>;

// expect: this observer's function for these events has the wrong signature
// expect: wrong_event_function<half_right, vmkit::type_list<vmkit::events::collection>
struct half_right {
    void on_thread_start(const observe::thread_start&) {}
    void on_collection(observe::collection&) {}
    void on_collection(int) {}
};
int run_half_right() { return vm<half_right>{}.run_main("Main"); }

// expect: needs a default constructor
struct needs_a_file {
    explicit needs_a_file(const char*) {}
    void on_collection(const observe::collection&) {}
};
using unmade = vm<needs_a_file>;

// expect: only an observer hears events
struct adaptive : tiering::mixed<> {
    void on_deoptimization(const observe::deoptimization&) {}
};
using unheard = vm<adaptive>;

// expect: does not meet its axis's concept
// expect: unfinished_policy<undecided>
// expect: decide(site)
struct undecided {
    using axis = inlining::axis;
    static std::string name();
};
using unfinished = vm<>::with<undecided>;

// expect: unfinished_policy<private_choice>
class private_choice : public inlining::off {
    static std::vector<bool> choose(std::span<const inlining::trial_call>);
};
using unasked = vm<private_choice>;

// expect: unfinished_policy<private_promotion>
class private_promotion : public tiering::off {
    static bool promotes(const tiering::hot_method&);
};
using never_asked = vm<private_promotion>;

// expect: two policies are given for this policy's axis
// expect: axis_given_twice<vmkit::gc::semispace>
using twice = vm<gc::semispace, layout::wide, gc::none>;

// expect: axis_given_twice<vmkit::layout::wide>
using twice_by_bundle = vm<bundle<layout::wide>, layout::compact>;

// expect: the quicker first: jit::tiers<jit::baseline, jit::optimizing<>>
using two_compilers = vm<jit::baseline, jit::optimizing<>>;

// expect: a write barrier is a part of a collector
using only_a_barrier = vm<gc::remembered_set>;

// expect: this collector needs more of the object header than this layout has
// expect: incompatible_pair<vmkit::layout::compact, needs_a_word>
struct needs_a_word : gc::semispace {
    static constexpr heap::header_needs needs{.spare_word = true};
};
using cramped = vm<needs_a_word, layout::wide>::with<layout::compact>;

// expect: a gc policy needs a public member `template <class Layout> class collector`
struct only_needs {
    using axis = gc::axis;
    static std::string name();
    static constexpr heap::header_needs needs{};
};
int run_only_needs() { return vm<only_needs>{}.run_main("Main"); }

// expect: does not meet the concept gc::collector
// expect: allocate(self, size)
struct never_allocates : only_needs {
    template <class Layout>
    struct collector : heap::basic_collector {
        explicit collector(heap::context&);
    };
};
int run_never_allocates() { return vm<never_allocates>{}.run_main("Main"); }
