#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "mosaic/submission.hpp"

namespace dejaboard {

/// Told of each row that is skipped or only partly read. The place is a line number, or an entry's id.
using RowProblem = std::function<void(const std::string& place, const std::string& cause)>;

/// Reads a table, the community's JSON, or a tile a line, told by content. `text` is UTF-8 with LF line
/// ends. Throws `InputError` only for JSON that cannot be parsed at all.
std::vector<Submission> read_submissions(std::string text, const RowProblem& report);

}  // namespace dejaboard
