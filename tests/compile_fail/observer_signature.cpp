// expect: this observer's function for these events has the wrong signature
// expect: wrong_event_function<half_right, vmkit::type_list<vmkit::events::collection>

#include <vmkit/vm.hpp>

struct half_right {
    void on_thread_start(const vmkit::observe::thread_start&) {}
    void on_collection(vmkit::observe::collection&) {}
    void on_collection(int) {}
};

int main() { return vmkit::vm<half_right>{}.run_main("Main"); }
