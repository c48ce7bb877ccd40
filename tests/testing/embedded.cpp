#include "runtime/common.hpp"

#include "effects.hpp"

TEST_CASE("embedded shaders bring their includes, and errors name their files") {
    const Buffer<float> result(gpu(), 1);
    effects::load(gpu(), "embedded/effects/scale.comp", {.defines = {{"EXTRA", 5}}}).dispatch(1, result);
    REQUIRE(result.read() == Floats{30});
    REQUIRE_ERROR(effects::load(gpu(), "embedded/effects/scale.comp"), compile_failed,
                  "embedded/effects/scale.comp:6:");
    REQUIRE_ERROR(effects::load(gpu(), "scale.comp"), io, "'scale.comp'", "'embedded/effects/scale.comp'");
}
