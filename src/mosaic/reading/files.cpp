#include "mosaic/reading/files.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/decoding/text_reader.hpp"
#include "mosaic/reading/submissions.hpp"

namespace dejaboard::engine {
namespace {

/// Ends the reading of all the files, and not only of one.
class PastTheLimit : public InputError {
 public:
  using InputError::InputError;
};

/// Counts the unpacked bytes, including those of files that are skipped.
struct ByteBudget {
  std::size_t most;
  std::size_t spent = 0;

  void spend(std::size_t bytes) {
    if ((spent += bytes) > most)
      throw PastTheLimit(fmt::format("here the files can hold up to {} MB, unpacked", most / 1'000'000));
  }
};

using FileProblem = std::function<void(const std::string& kind, const std::string& message)>;

std::string whole_text(Document& document, const FileProblem& warn, ByteBudget& budget, const Stop& stop) {
  stop.check();
  constexpr std::size_t chunk_size = 1 << 20;
  constexpr std::size_t cost_of_a_file = 4096;
  budget.spend(cost_of_a_file);
  if (is_binary(document.bytes->head())) {
    for (std::string dropped(chunk_size, 0); budget.most != MosaicLimits().bytes;) {
      const std::size_t size = document.bytes->read(dropped.data(), chunk_size);
      if (size == 0) break;
      budget.spend(size);
      stop.check();
    }
    throw InputError("this is not text; from a spreadsheet, save it as CSV");
  }
  TextReader reader(std::move(document.bytes));
  std::string text;
  try {
    for (std::size_t before = 0; reader.append(text, chunk_size); before = text.size()) {
      budget.spend(text.size() - before);
      stop.check();
      if (text.size() > largest_mosaic_file) {
        throw InputError(
            fmt::format("a file of submissions can hold up to {} MB", largest_mosaic_file >> 20U));
      }
    }
  } catch (const CutOff& error) {
    warn("files that are truncated", fmt::format("{}: {}", document.name, error.what()));
    text.resize(text.rfind('\n') + 1);
  }
  return text;
}

}  // namespace

MosaicFiles read_mosaic_files(std::vector<Input> inputs, Warnings& warnings, const MosaicLimits& limits,
                              const Stop& stop) {
  ByteBudget budget{limits.bytes};
  Documents documents(std::move(inputs));
  MosaicFiles files;
  std::vector<Submission>& all = files.submissions;
  const FileProblem warn = [&](const std::string& kind, const std::string& message) {
    constexpr std::size_t most_problems = 100;
    if (files.problems.size() < most_problems) files.problems.push_back(message);
    warnings.add(kind, message);
  };
  std::vector<std::size_t> counts(documents.inputs().size());
  std::vector<std::string> first_problems(counts.size());
  while (std::optional<Document> document = documents.next()) {
    std::string& first_problem = first_problems[document->input];
    const auto report = [&](const std::string& place, const std::string& cause) {
      const std::string message = fmt::format("{}:{}: {}", document->name, place, cause);
      if (first_problem.empty()) first_problem = message;
      warnings.add(bad_rows, message);
    };
    // A folder or an archive may hold other things beside the submissions.
    const bool is_whole_input = document->name == documents.inputs()[document->input].name;
    try {
      std::vector<Submission> found =
          read_submissions(whole_text(*document, warn, budget, stop), report, stop);
      if (found.empty() && !is_whole_input)
        warn("files without a submission", document->name + " holds no submission");
      counts[document->input] += found.size();
      std::move(found.begin(), found.end(), std::back_inserter(all));
    } catch (const PastTheLimit&) {
      throw;
    } catch (const InputError& error) {
      const std::string message = fmt::format("{}: {}", document->name, error.what());
      if (is_whole_input) throw InputError(message);
      if (first_problem.empty()) first_problem = message;
      warn("files that cannot be read", message);
    }
    check_submission_count(all.size());
    if (all.size() > limits.submissions)
      throw InputError(
          fmt::format("here the files can hold up to {}", counted(limits.submissions, "submission")));
  }
  for (std::size_t input = 0; input < counts.size(); ++input) {
    if (counts[input] > 0) continue;
    throw InputError(fmt::format("{} holds no submission{}{}", documents.inputs()[input].name,
                                 first_problems[input].empty() ? "" : "; ", first_problems[input]));
  }
  return files;
}

}  // namespace dejaboard::engine
