#pragma once

#include "host/odd_state.hpp"

namespace host {

/// A public operation that checks its own result. It makes no GL call itself, since it also runs inside a Batch.
struct Operation {
    const char* name;
    void (*run)(const glisk::Context& gpu, const OddState& host);
};

/// Every OPERATION of the test program.
inline std::vector<Operation> operations;

} // namespace host

/// OPERATION(name) { ... } adds a row to the table. The body is given `gpu` and `odd`.
#define OPERATION(name)                                                                                                \
    void operation_##name(const glisk::Context& gpu, const host::OddState& odd);                                       \
    [[maybe_unused]] const bool has_##name = (host::operations.push_back({#name, operation_##name}), true);            \
    void operation_##name(const glisk::Context& gpu, [[maybe_unused]] const host::OddState& odd)
