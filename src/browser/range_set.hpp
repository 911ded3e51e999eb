#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

namespace dejaboard::engine {

/// A set of offsets, as ranges that include their beginning and not their end.
class RangeSet {
 public:
  using Range = std::pair<std::size_t, std::size_t>;

  auto begin() const { return ends_.begin(); }
  auto end() const { return ends_.end(); }

  void add(std::size_t begin, std::size_t end) {
    if (begin == end) return;
    for (auto other = first_reaching(begin); other != ends_.end() && other->first <= end;
         other = ends_.erase(other)) {
      begin = std::min(begin, other->first);
      end = std::max(end, other->second);
    }
    ends_[begin] = end;
  }

  /// Returns the parts of a range that are not in the set.
  std::vector<Range> gaps_in(std::size_t begin, std::size_t end) const {
    std::vector<Range> gaps;
    for (auto other = first_reaching(begin); other != ends_.end() && other->first < end; ++other) {
      if (begin < other->first) gaps.emplace_back(begin, other->first);
      begin = other->second;
    }
    if (begin < end) gaps.emplace_back(begin, end);
    return gaps;
  }

 private:
  using Ends = std::map<std::size_t, std::size_t>;

  /// The first range that ends at `offset` or later.
  Ends::const_iterator first_reaching(std::size_t offset) const {
    const auto after = ends_.upper_bound(offset);
    return after != ends_.begin() && std::prev(after)->second >= offset ? std::prev(after) : after;
  }

  /// By their beginnings. No two ranges touch.
  Ends ends_;
};

}  // namespace dejaboard::engine
