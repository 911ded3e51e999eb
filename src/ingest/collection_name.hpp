#pragma once

#include <string>

namespace dejaboard {

/// A file's name without the extensions of its format and compression. It does not look at the disk.
std::string collection_name_for_file(const std::string& name);

/// The same for what the user named on the command line, which may be a directory or `-`.
std::string collection_name_for_path(const std::string& path);

}  // namespace dejaboard
