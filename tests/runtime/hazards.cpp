#include "runtime/hazards.hpp"
#include "support/support.hpp"

using glisk::Barrier;
using namespace glisk::detail;

namespace {

Barrier step(HazardTracker& tracker, std::initializer_list<Use> uses) {
    const Barrier needed = tracker.before(uses);
    tracker.barrier_issued(needed);
    tracker.record(uses);
    return needed;
}

} // namespace

TEST_CASE("a write needs each consumer's bit once") {
    HazardTracker tracker;
    History a;
    History b;
    REQUIRE(step(tracker, {{&a, Barrier::storage, Effect::shader_write}}) == Barrier::none);
    REQUIRE(step(tracker, {{&b, Barrier::images, Effect::shader_write}}) == Barrier::none);
    REQUIRE(step(tracker, {{&a, Barrier::uniforms, Effect::read}, {&b, Barrier::texture_fetch, Effect::read}}) ==
            (Barrier::uniforms | Barrier::texture_fetch));
    REQUIRE(step(tracker, {{&a, Barrier::uniforms, Effect::read}}) == Barrier::none);
    REQUIRE(step(tracker, {{&a, Barrier::commands, Effect::read}}) == Barrier::commands);
}

TEST_CASE("only a shader's write waits for reads") {
    HazardTracker tracker;
    History a;
    REQUIRE(step(tracker, {{&a, Barrier::storage, Effect::read}}) == Barrier::none);
    REQUIRE(step(tracker, {{&a, Barrier::buffer_update, Effect::transfer_write}}) == Barrier::none);
    REQUIRE(step(tracker, {{&a, Barrier::storage, Effect::read}}) == Barrier::none);
    REQUIRE(step(tracker, {{&a, Barrier::storage, Effect::shader_write}}) == Barrier::storage);
}

TEST_CASE("an unseen write reaches every resource, and ours stay unpublished until a full barrier") {
    HazardTracker tracker;
    History a;
    History b;
    tracker.assume_written();
    REQUIRE_FALSE(tracker.has_unpublished_writes());
    REQUIRE(step(tracker, {{&a, Barrier::storage, Effect::shader_write}}) == Barrier::storage);
    REQUIRE(step(tracker, {{&b, Barrier::storage, Effect::read}}) == Barrier::none);
    tracker.barrier_issued(Barrier::vertices);
    REQUIRE(tracker.has_unpublished_writes());
    tracker.barrier_issued(Barrier::all);
    REQUIRE_FALSE(tracker.has_unpublished_writes());
}
