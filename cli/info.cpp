#include "commands.hpp"

#include <CLI/App.hpp>

#include <iostream>

namespace glisk::cli {

void add_info_command(CLI::App& program, const ContextOptions& context) {
    program.add_subcommand("info", "Print the device in use with its limits, then every device")->callback([&context] {
        std::cout << Context(context).info() << "\nDevices:\n";
        for (const DeviceInfo& device : devices()) std::cout << "  " << device << '\n';
    });
}

} // namespace glisk::cli
