#include "mosaic/submission.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/fen.hpp"
#include "notation/tile_text.hpp"

namespace dejaboard::engine {
namespace {

std::string id_from_content(const Submission& submission) {
  const std::string content =
      fmt::format("{} {} {} {}", submission.frequency.value_or(-1), to_fen(submission.board),
                  submission.fill ? letter_of(*submission.fill) : '?',
                  submission.states_qr ? to_string(submission.qr) : "?");
  return fmt::format("{:016x}", XXH3_64bits(content.data(), content.size()));
}

auto identity(const Submission& submission) {
  return std::tie(submission.board, submission.frequency, submission.id, submission.anonymous);
}
auto details(const Submission& submission) {
  return std::tie(submission.weight, submission.fill, submission.states_qr, submission.qr);
}

/// The community's TSV and JSON hold the same submissions, each with details that the other lacks.
void absorb(Submission& kept, const Submission& copy) {
  if (kept.anonymous) {
    kept.weight += copy.weight;
  } else if (copy.weight != 1) {
    kept.weight = copy.weight;
  }
  if (copy.fill) kept.fill = copy.fill;
  if (copy.states_qr) std::tie(kept.states_qr, kept.qr) = std::tie(copy.states_qr, copy.qr);
}

}  // namespace

void check_submission_count(std::size_t count) {
  constexpr std::size_t most = 2'000'000;
  if (count > most) throw InputError(fmt::format("a mosaic can have up to {}", counted(most, "submission")));
}

std::vector<Submission> canonical(std::vector<Submission> submissions, StopMeter& meter) {
  for (Submission& submission : submissions) {
    meter.add();
    if (!submission.id.empty()) continue;
    submission.id = id_from_content(submission);
    submission.anonymous = true;
  }
  std::sort(submissions.begin(), submissions.end(), [&](const Submission& a, const Submission& b) {
    meter.add();
    return identity(a) != identity(b) ? identity(a) < identity(b) : details(a) < details(b);
  });
  std::vector<Submission> distinct;
  distinct.reserve(submissions.size());
  for (Submission& submission : submissions) {
    meter.add();
    if (!distinct.empty() && identity(distinct.back()) == identity(submission)) {
      absorb(distinct.back(), submission);
    } else {
      distinct.push_back(std::move(submission));
    }
  }
  return distinct;
}

}  // namespace dejaboard::engine
