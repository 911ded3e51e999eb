#include "notation/rounds.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

/// Removes the next number from the front of a round. Returns nothing at the end, or at an unknown part
/// such as the first of `?.3`.
std::optional<unsigned> take_round_number(std::string_view& round) {
  constexpr unsigned largest = 100'000'000;
  while (!round.empty() && !is_digit(round.front()) && round.front() != '?') round.remove_prefix(1);
  if (round.empty() || round.front() == '?') return std::nullopt;
  unsigned number = 0;
  for (; !round.empty() && is_digit(round.front()); round.remove_prefix(1))
    number = std::min(number, largest) * 10 + static_cast<unsigned>(round.front() - '0');
  return number;
}

std::vector<unsigned> round_numbers(std::string_view round, std::size_t most = 8) {
  std::vector<unsigned> numbers;
  for (std::optional<unsigned> number; numbers.size() < most && (number = take_round_number(round));)
    numbers.push_back(*number);
  return numbers;
}

}  // namespace

RoundQuery::RoundQuery(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  if (std::any_of(text.begin(), text.end(), [](char c) { return is_letter(c) || !is_ascii(c); })) {
    word_ = fold(text);
    return;
  }
  first_ = round_numbers(ends.front());
  last_ = round_numbers(ends.back());
  if (ends.size() > 2 || (first_.empty() && last_.empty()))
    throw InputError(fmt::format("'{}' is not a round like 6, 6.1 or 1-3", excerpt(text)));
  if (!last_.empty() && round_numbers(ends.front(), last_.size()) > last_)
    throw InputError("the range ends before it begins");
}

bool RoundQuery::fits(std::string_view round) const {
  if (!word_.empty()) return fold(round) == word_;
  return !round_numbers(round, 1).empty() && round_numbers(round, first_.size()) >= first_ &&
         round_numbers(round, last_.size()) <= last_;
}

std::uint32_t round_key(const GameHeader& header) {
  constexpr unsigned bits = 9;
  constexpr unsigned largest = (1U << bits) - 1;
  std::string_view text = header.round;
  const std::optional<unsigned> round = take_round_number(text);
  if (!round) return 0;
  const auto event = static_cast<std::uint32_t>(XXH3_64bits(header.event.data(), header.event.size()));
  return event << (2 * bits) | std::min(*round, largest) << bits |
         std::min(take_round_number(text).value_or(0), largest);
}

}  // namespace dejaboard::engine
