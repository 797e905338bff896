// A VM whose lock path reads a C++ variable that a collection changes, which the VM must notice.

#include <vmkit/vm.hpp>

namespace {

using namespace vmkit;

std::uint64_t collections = 0;

struct stale_locks : locking::thin {
    template <class Layout>
    struct locks : locking::thin_locks {
        static bool try_acquire(auto& m, auto self, auto target) {
            return m.check(target != collections) && thin_locks::try_acquire(m, self, target);
        }
    };
};

struct collection_counter {
    static void on_collection(const observe::collection&) { ++collections; }
};

}  // namespace

VMKIT_EXPORT_JVM(vmkit::vm<stale_locks, collection_counter, vmkit::jit::baseline, vmkit::instructions::plain>)
