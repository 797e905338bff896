// The microbenchmarks that need a whole VM. `run` says which VMs and flags suit each.

#include <catch2/catch.hpp>

#include "../crossing/jni_calls.hpp"
#include "java_batches.hpp"

using micro::java_batches;

TEST_CASE("dispatch") {
    const java_batches instructions{"Dispatch", 100'000};
    instructions.measure("add ints", "addInts");
    instructions.measure("add doubles", "addDoubles");
    instructions.measure("read a field", "readFields");
    instructions.measure("read an element", "readElements");
    instructions.measure("branch and add", "branch");
    instructions.measure("a turn of a loop with a random switch", "switchAtRandom");
}

TEST_CASE("calls") {
    const java_batches calls{"Calls", 100'000};
    calls.measure("static", "callStatic");
    calls.measure("virtual, one receiver class", "callOneClass");
    calls.measure("virtual, four receiver classes", "callFourClasses");
    calls.measure("interface, four receiver classes", "callInterface");
    java_batches{"Calls", 10'000}.measure("static, ending in an exception", "callThrowing");
}

TEST_CASE("allocation") {
    const java_batches small{"Allocation", 1'000'000};
    small.measure("an object with one int", "objects");
    small.measure("an array of 8 references", "referenceArrays");
    java_batches{"Allocation", 10'000}.measure("an array of 4,096 bytes", "byteArrays");
}

TEST_CASE("barriers") {
    const java_batches stores{"Barriers", 100'000};
    stores.measure("store an int", "storeInts");
    stores.measure("store into a young object", "storeIntoYoung");
    stores.measure("store an old object into an old one", "storeOldIntoOld");
    stores.measure("store a young object into an old one", "storeYoungIntoOld");
}

TEST_CASE("tracing") { java_batches{"Tracing", 500'000}.measure("a live node, in System.gc()", "collect", "growTree"); }

TEST_CASE("locks") {
    const java_batches locks{"Locks", 100'000};
    locks.measure("a free monitor", "lockFree");
    locks.measure("a monitor that the thread holds", "lockHeld");
    locks.measure("an object with an identity hash", "lockHashed");
    locks.measure("a monitor that was waited on", "lockWaitedOn", "waitOnEach");
    locks.measure("a monitor that two threads want", "lockContended");
}

TEST_CASE("loading") {
    java_batches{"Loading", 50}.measure("load and initialise a class", "loadLone", "writeLone");
    const java_batches requests{"Loading", 200};
    requests.measure("ask for a class of the JDK", "askForJdkClass");
    requests.measure("read a resource", "readResource");
}

TEST_CASE("linking") {
    const java_batches families{"Loading", 20};
    families.measure("a class that names four others, and uses none", "loadParentsAlone", "writeFamilies");
    families.measure("a class that names four others, and uses all", "loadFamilies", "writeFamilies");
}

TEST_CASE("compiling") {
    java_batches{"Compiling", 5}.measure("the first 40 calls of a method", "callNewMethods", "loadNewMethods");
}

TEST_CASE("crossing") {
    const auto measure = [](const char* name, const micro::batch& run) {
        micro::measure(name, 10'000, [&](int count) { return micro::checked(run(count)); });
    };
    jclass type = micro::checked(micro::java()->FindClass("Crossing"));
    crossing::time_calls_to_java(micro::java(), type, measure);
    crossing::time_calls_from_java(micro::java(), type, measure);
}
