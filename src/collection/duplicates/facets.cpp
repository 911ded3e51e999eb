#include "collection/duplicates/facets.hpp"

#include <xxhash.h>

#include <algorithm>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "collection/duplicates/event_names.hpp"
#include "collection/duplicates/fingerprints.hpp"
#include "notation/dates.hpp"
#include "notation/names.hpp"

namespace dejaboard::engine {
namespace {

/// Round `03` is round 3.
std::uint64_t hash_of_round_part(const std::string& part, std::uint64_t seed) {
  const auto number = parse_number(part);
  return hash_of_text(number ? std::to_string(*number) : part, seed);
}

}  // namespace

Facets::Scope Facets::scope_of(Kind kind, bool is_short) {
  switch (kind) {
    case white:
    case black: return all_pairs;
    case year:
    case day: return is_short ? all_pairs : no_pair;
    case white_elo:
    case black_elo:
    case time_control: return same_title;
    case event:
    case event_number: return is_short ? same_players : no_pair;
    default: return is_short ? all_pairs : same_title;
  }
}

Facets::Facets(const Game& game) {
  const GameHeader& header = game.header;
  const std::vector<std::string> event_words = name_words(header.event);
  const std::uint64_t players = hash_of_text(header.white, hash_of_text(header.black));
  scope_keys_[same_title] = hash_of_text(header.event, players);
  scope_keys_[same_players] = hash_of_text(std::to_string(event_words.size()), ~players);
  // A sum, because the words may be in any order.
  std::uint64_t words = 0;
  for (const std::string& word : event_words) words += hash_of_text(word);
  add(event, words);
  const EventWords wording(header.event);
  for (const std::uint64_t number : wording.numbers) add(event_number, number);
  if (has_day_and_round(header)) {
    for (const std::uint64_t name : wording.names) add(event, name);
  }
  for (const Kind side : {white, black}) {
    const std::string& name = side == white ? header.white : header.black;
    if (name.empty()) continue;
    for (const std::uint64_t fragment : name_fragments(name)) add(side, fragment);
  }
  if (header.time.known()) add(year, header.time.year());
  if (header.time.day() != 0) add(day, header.time.date().key());
  const std::vector<std::string> parts = name_words(header.round);
  if (!parts.empty()) add(round, hash_of_round_part(parts[0], 0));
  if (parts.size() > 1) add(board, hash_of_round_part(parts[1], hash_of_round_part(parts[0], 0)));
  if (start_second(header.time)) add(start, header.time.key());
  if (const std::optional<unsigned> second = end_second(header.time)) add(end, *second);
  if (is_told_apart_by_ratings(game)) {
    if (header.white_elo != 0) add(white_elo, header.white_elo);
    if (header.black_elo != 0) add(black_elo, header.black_elo);
    for (const std::uint64_t reading : clock_readings(header)) add(time_control, reading);
  }
  for (unsigned kind = 0; kind < kinds; ++kind) {
    if (!knows(static_cast<Kind>(kind))) values_.push_back(unknown(static_cast<Kind>(kind)));
  }
  std::sort(values_.begin(), values_.end());
  values_.erase(std::unique(values_.begin(), values_.end()), values_.end());
}

void Facets::add(Kind kind, std::uint64_t number) {
  known_ |= 1U << kind;
  values_.push_back(unknown(kind) | XXH3_64bits(&number, sizeof number) >> (64 - hash_bits) | 1U);
}

bool Facets::may_match(const Facets& other, bool is_short) const {
  unsigned differing = known_ & other.known_;
  for (const Value value : values_) {
    if (std::binary_search(other.values_.begin(), other.values_.end(), value))
      differing &= ~(1U << kind_of(value));
  }
  for (unsigned kind = 0; kind < kinds; ++kind) {
    const Scope scope = scope_of(static_cast<Kind>(kind), is_short);
    if ((differing >> kind & 1U) != 0 && scope != no_pair && key_in(scope) == other.key_in(scope))
      return false;
  }
  return true;
}

}  // namespace dejaboard::engine
