#pragma once

#include <string>
#include <string_view>

#include "mosaic/submission.hpp"

namespace dejaboard {

/// Reads a table, the community's JSON, or a tile a line, told by content. `text` is UTF-8 with LF line
/// ends. Throws `InputError` only for too many, and for JSON that cannot be parsed at all.
std::vector<Submission> read_submissions(std::string text, const RowProblem& report);

/// The same for a format that is known.
std::vector<Submission> read_submission_json(std::string& text, const RowProblem& report);
std::vector<Submission> read_submission_lines(std::string_view text, const RowProblem& report);

}  // namespace dejaboard
