#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "dejaboard/reports.hpp"

namespace dejaboard {

void Warnings::add(const std::string& kind, Phrase message) {
  if (++counts_[kind] <= limit_) kept_.push_back(std::move(message));
}

bool Warnings::is_abridged() const {
  return std::any_of(counts_.begin(), counts_.end(),
                     [&](const auto& entry) { return entry.second > limit_; });
}

std::vector<std::string> Warnings::lines(const FieldNamer& name_of) const {
  std::vector<std::string> lines;
  lines.reserve(kept_.size());
  for (const Phrase& message : kept_) lines.push_back(to_string(message, name_of));
  for (const auto& [kind, count] : counts_) {
    if (count > limit_) lines.push_back("and " + with_commas(count - limit_) + " more " + kind);
  }
  return lines;
}

}  // namespace dejaboard
