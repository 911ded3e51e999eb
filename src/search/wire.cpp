#include "search/wire.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/unordered_map.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>
#include <type_traits>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard {

template <typename Archive, typename Value>
void serialize(Archive& archive, Range<Value>& range) {
  archive(range.least, range.most);
}

}  // namespace dejaboard

namespace dejaboard::engine {

// The values of the lower layers, which know nothing of archives.

template <typename Value, typename... Kinds>
concept OneOf = (std::is_same_v<Value, Kinds> || ...);

template <typename Archive, OneOf<Square, Bitboard, PieceSet, Pattern, PlayTime, Eco, GameId> Value>
void serialize(Archive& archive, Value& value) {
  static_assert(std::has_unique_object_representations_v<Value>);
  archive(cereal::binary_data(&value, sizeof value));
}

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
  archive(pattern.kind, pattern.movers, pattern.from, pattern.to, pattern.promotions, pattern.captures);
}

template <typename Archive>
void serialize(Archive& archive, RecalledMove& move) {
  archive(move.pattern, move.number, move.checks, move.mates);
}

template <typename Archive>
void serialize(Archive& archive, Account& account) {
  archive(account.site, account.user);
}

namespace {

/// The line that opens the bytes.
std::string seal_for(std::string_view kind, std::string_view body) {
  return fmt::format("dejaboard {} {} {:016x}\n", DEJABOARD_VERSION, kind,
                     XXH3_64bits(body.data(), body.size()));
}

template <typename Value>
std::string sealed(std::string_view kind, const Value& value) {
  std::ostringstream out;
  cereal::BinaryOutputArchive archive(out);
  archive(value);
  const std::string body = std::move(out).str();
  return seal_for(kind, body) + body;
}

template <typename Value>
Value unsealed(std::string_view kind, std::string_view bytes) {
  const std::string_view seal = bytes.substr(0, bytes.find('\n') + 1);
  const std::string_view body = bytes.substr(seal.size());
  if (seal != seal_for(kind, body)) {
    throw InputError(fmt::format("the bytes that begin '{}' are not a sound {} of Dejaboard {}",
                                 printable(excerpt(trim(seal))), kind, DEJABOARD_VERSION));
  }
  std::istringstream in{std::string(body)};
  cereal::BinaryInputArchive archive(in);
  Value value;
  archive(value);
  return value;
}

}  // namespace

std::string to_bytes(const Plan& plan) { return sealed("plan", plan); }
std::string to_bytes(const Partial& partial) { return sealed("partial", partial); }
Plan plan_from_bytes(std::string_view bytes) { return unsealed<Plan>("plan", bytes); }
Partial partial_from_bytes(std::string_view bytes) { return unsealed<Partial>("partial", bytes); }

}  // namespace dejaboard::engine
