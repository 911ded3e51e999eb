#include "query/language/clock_sums.hpp"

#include <cstdint>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "notation/pgn/comments.hpp"

namespace dejaboard::engine {

std::optional<Clocked> as_clock_sum(const Term& term) {
  if (term.op == Term::Op::literal) return Clocked{.tenths = std::int64_t{10} * term.number};
  if (term.op != Term::Op::sum && term.op != Term::Op::difference) return std::nullopt;
  std::optional<Clocked> left = as_clock_sum(term.operands[0]);
  const std::optional<Clocked> right = as_clock_sum(term.operands[1]);
  if (!left || !right) return std::nullopt;
  return combined(std::move(*left), *right, term.op == Term::Op::difference);
}

std::optional<Clocked> clock_reading(std::string_view word) {
  if (word.find_first_not_of("0123456789.:") != std::string_view::npos ||
      word.find_first_of(".:") == std::string_view::npos)
    return std::nullopt;
  const Tenths tenths = parse_clock(contains(word, ':') ? std::string(word) : "0:" + std::string(word));
  return tenths == no_clock ? std::nullopt : std::optional(Clocked{.tenths = tenths});
}

Clocked combined(Clocked left, const Clocked& right, bool subtracts) {
  left.tenths += subtracts ? -right.tenths : right.tenths;
  for (const Clocked::Clock& clock : right.clocks)
    left.clocks.push_back({clock.color, clock.plies, clock.is_subtracted != subtracts});
  return left;
}

Clocked compared(const Clocked& left, std::string_view sign, const Clocked& right) {
  using enum Clocked::Relation;
  Clocked difference = sign.front() == '>' ? combined(right, left, true) : combined(left, right, true);
  difference.relation = sign.front() == '='   ? equal
                        : sign.front() == '!' ? unequal
                        : sign.size() == 1    ? below
                                              : at_most;
  return difference;
}

}  // namespace dejaboard::engine
