#include "query/language/clock_sums.hpp"

#include <cstdint>
#include <utility>

namespace dejaboard::engine {

std::optional<Clocked> as_clock_sum(const Term& term) {
  if (term.op == Term::Op::literal) return Clocked{.tenths = std::int64_t{10} * term.number};
  if (term.op != Term::Op::sum && term.op != Term::Op::difference) return std::nullopt;
  std::optional<Clocked> left = as_clock_sum(term.operands[0]);
  const std::optional<Clocked> right = as_clock_sum(term.operands[1]);
  if (!left || !right) return std::nullopt;
  return combined(std::move(*left), *right, term.op == Term::Op::difference);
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
