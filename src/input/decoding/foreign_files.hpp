#pragma once

#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Says what a file without games seems to be, from its name and first bytes, and what to do about it.
std::string describe_foreign_file(const std::string& name, std::string_view head);

}  // namespace dejaboard::engine
