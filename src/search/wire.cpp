#include "search/wire.hpp"

#include <xxhash.h>

#include <utility>
#include "dejaboard/build_hash.hpp"

#include "search/serialization.hpp"

namespace dejaboard {

template <typename Archive, typename Value>
void serialize(Archive& archive, Range<Value>& range) {
  archive(range.least, range.most);
}

}  // namespace dejaboard

namespace dejaboard::engine {

// The values of the lower layers, which know nothing of archives.

template <typename Archive>
void serialize(Archive& archive, Zone& zone) {
  archive(zone.pieces, zone.squares);
}

template <typename Archive>
void serialize(Archive& archive, Transform& transform) {
  archive(transform.swap_colors, transform.reverse_ranks, transform.reverse_files, transform.files,
          transform.ranks);
}

template <typename Archive>
void serialize(Archive& archive, MovePattern& pattern) {
  archive(pattern.kind, pattern.movers, pattern.from, pattern.to, pattern.promotions, pattern.captures,
          pattern.castlings);
}

template <typename Archive>
void serialize(Archive& archive, RecalledMove& move) {
  archive(move.pattern, move.number, move.checks, move.mates, move.mark);
}

template <typename Archive>
void serialize(Archive& archive, Account& account) {
  archive(account.site, account.user);
}

MotifKey motif_key(const std::vector<Condition>& form) {
  const auto hash = [](std::string_view text) { return XXH3_64bits(text.data(), text.size()); };
  return {.condition = hash(serialize_unchecked(form)), .build = hash(build_hash())};
}

std::string to_bytes(const Plan& plan) { return serialize_checked("plan", plan); }
std::string to_bytes(const Partial& partial) { return serialize_checked("partial", partial); }
Plan plan_from_bytes(std::string_view bytes) { return deserialize_checked<Plan>("plan", bytes); }
Partial partial_from_bytes(std::string_view bytes) { return deserialize_checked<Partial>("partial", bytes); }

}  // namespace dejaboard::engine
