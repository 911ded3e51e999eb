#include "mosaic/reading/files.hpp"

#include <fmt/core.h>

#include "import/decoding/text_reader.hpp"
#include "mosaic/reading/submissions.hpp"

namespace dejaboard::engine {
namespace {

std::string whole_text(Document& document, Warnings& warnings) {
  if (is_binary(document.bytes->head()))
    throw InputError("this is not text; from a spreadsheet, save it as CSV");
  TextReader reader(std::move(document.bytes));
  std::string text;
  try {
    while (reader.append(text, 1 << 20)) {
      if (text.size() > largest_mosaic_file) {
        throw InputError(
            fmt::format("a file of submissions can hold up to {} MB", largest_mosaic_file >> 20U));
      }
    }
  } catch (const CutOff& cut) {
    warnings.add("files that are cut off", fmt::format("{}: {}", document.name, cut.what()));
    text.resize(text.rfind('\n') + 1);
  }
  return text;
}

}  // namespace

std::vector<Submission> read_mosaic_files(std::vector<Input> inputs, Warnings& warnings) {
  Documents documents(std::move(inputs));
  std::vector<Submission> all;
  std::vector<std::size_t> counts(documents.inputs().size());
  std::vector<std::string> first_problems(counts.size());
  while (std::optional<Document> document = documents.next()) {
    std::string& first_problem = first_problems[document->input];
    const auto report = [&](const std::string& place, const std::string& cause) {
      const std::string message = fmt::format("{}:{}: {}", document->name, place, cause);
      if (first_problem.empty()) first_problem = message;
      warnings.add("bad rows", message);
    };
    try {
      std::vector<Submission> found = read_submissions(whole_text(*document, warnings), report);
      counts[document->input] += found.size();
      std::move(found.begin(), found.end(), std::back_inserter(all));
    } catch (const InputError& error) {
      // A folder or an archive may hold other things beside the submissions.
      const std::string message = fmt::format("{}: {}", document->name, error.what());
      if (document->name == documents.inputs()[document->input].name) throw InputError(message);
      if (first_problem.empty()) first_problem = message;
      warnings.add("files that cannot be read", message);
    }
    check_submission_count(all.size());
  }
  for (std::size_t input = 0; input < counts.size(); ++input) {
    if (counts[input] > 0) continue;
    throw InputError(fmt::format("{} holds no submission{}{}", documents.inputs()[input].name,
                                 first_problems[input].empty() ? "" : "; ", first_problems[input]));
  }
  return all;
}

}  // namespace dejaboard::engine
