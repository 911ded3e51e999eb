// What the command and the Python package take from the environment, and hand to the engine.
#pragma once

#include <filesystem>

#include "dejaboard/options.hpp"

namespace dejaboard {

std::filesystem::path default_library();

/// `$TMPDIR` or the like. It is empty if that is no directory.
std::filesystem::path temporary_directory();

SiteSettings site_settings();

/// Obeys `DEJABOARD_KERNEL`.
void choose_instruction_set();

}  // namespace dejaboard
