// The `Round` tag, such as `6`, or `6.1` for the first board or game of round 6.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"

namespace dejaboard::engine {

/// A round as someone asked for it: `6`, `6.1`, `1-3`, or a word such as `final`.
class RoundQuery {
 public:
  RoundQuery() = default;
  /// Throws `InputError`.
  explicit RoundQuery(std::string_view text);

  /// `6` fits `6`, `06`, `6.1` and `Round 6`, but not `16` or `1.6`.
  bool fits(std::string_view round) const;

  void serialize(auto& archive) { archive(word_, first_, last_); }

 private:
  std::string word_;
  /// The numbers of each end of the range.
  std::vector<unsigned> first_;
  std::vector<unsigned> last_;
};

/// Orders games that have the same date: those of one event come together, by round. It is 0 for a game with
/// no numbered round. Libraries store it.
std::uint32_t round_key(const GameHeader& header);

}  // namespace dejaboard::engine
