#include "mosaic/submission_reader.hpp"

#include "notation/text.hpp"

namespace dejaboard {

std::vector<Submission> read_submissions(std::string text, const RowProblem& report) {
  const std::string_view start = trim(text);
  const bool is_list = start.starts_with('[') && trim(start.substr(1)).find_first_of("[]{") == 0;
  if (start.starts_with('{') || is_list) return read_submission_json(text, report);
  return read_submission_lines(text, report);
}

}  // namespace dejaboard
