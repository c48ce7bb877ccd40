#pragma once

#include "io/pixels.hpp"
#include "support/support.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace test {

struct Outcome {
    int code = 0;
    std::string out;
    std::string errors;
};

/// Runs a program that lies beside this one, with no shell in between. Its errors go to `terminal`, if there is one.
inline Outcome run_program(std::string_view name, std::vector<std::string> arguments, const char* terminal = nullptr) {
    arguments.insert(arguments.begin(), std::filesystem::read_symlink("/proc/self/exe").replace_filename(name));
    std::vector<char*> argv(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();

    const TempDir folder;
    const std::filesystem::path out = folder.write("out", "");
    const std::filesystem::path errors = folder.write("errors", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, terminal != nullptr ? terminal : errors.c_str(), O_WRONLY,
                                     0);
    pid_t child = 0;
    const int failure = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    REQUIRE(failure == 0);
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(WIFEXITED(status));
    return {WEXITSTATUS(status), contents_of(out), contents_of(errors)};
}

/// Fails the test unless `glisk` exits with `code` and prints `part`: as output on success, else as an error.
inline void require_glisk(const std::vector<std::string>& arguments, int code, std::string_view part = {}) {
    const Outcome outcome = run_program("glisk", arguments);
    CAPTURE(arguments, outcome.out, outcome.errors, part);
    REQUIRE(outcome.code == code);
    REQUIRE((code == 0 ? outcome.out : outcome.errors).contains(part));
}

} // namespace test
