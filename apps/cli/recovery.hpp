#pragma once

#include <filesystem>

#include "dejaboard/reports.hpp"

// These print the commands that recover from damage. `named` is the value of --library, which the commands
// then need too.
namespace dejaboard {

void advise_check(const std::filesystem::path& named);
void advise_recovery(const CheckReport& report, const std::filesystem::path& named);

}  // namespace dejaboard
