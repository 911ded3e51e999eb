// The rows of 64-bit numbers that an import stores and shuffles. docs/cluster.md has their files.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "collection/duplicates/keys.hpp"
#include "dejaboard/error.hpp"
#include "segment/format.hpp"

namespace dejaboard::engine {

/// Where a record lies in a data set. These rise in the order of import.
struct CopyNumber {
  std::uint64_t value = 0;

  static constexpr CopyNumber of(std::uint32_t shard, std::size_t arrival, Slot slot) {
    return {std::uint64_t{shard} << 32U | arrival << 16U | slot};
  }
  constexpr std::uint32_t shard() const { return static_cast<std::uint32_t>(value >> 32U); }
  constexpr Slot slot() const { return value & 0xffffU; }
  auto operator<=>(const CopyNumber&) const = default;
};

struct KeyRow {
  WideKey key = 0;
  CopyNumber copy;

  /// Odd and even keys come together, in the order of import.
  bool operator<(const KeyRow& other) const {
    return std::pair(key / 2, copy) < std::pair(other.key / 2, other.copy);
  }
};

/// A record, `copy`, that must be compared with the others of a set. A set is named after one of its records.
struct Suspect {
  CopyNumber set;
  CopyNumber copy;

  auto operator<=>(const Suspect&) const = default;
};

/// Says that two sets of suspects have a record or a game in common, and so must be judged together.
struct SetLink {
  CopyNumber set;
  CopyNumber other;

  auto operator<=>(const SetLink&) const = default;
};

/// A fact about a record's duplicates. Segments never change, so these are stored beside them. Later imports
/// only add more.
struct Finding {
  enum class Kind : std::uint32_t {
    /// It adds nothing to a copy that its collection had, and is treated as not stored.
    dropped,
    /// `value` is the id of its game.
    renamed,
    /// `value` is its edition.
    edition,
    /// `value` is the number of another copy of its game, which `collection` has. Each copy is compared with
    /// its game's first one, and with the best that each collection had until then.
    has_better_duplicate,
    has_worse_duplicate,
  };

  CopyNumber copy;
  Kind kind = Kind::dropped;
  std::uint32_t collection = 0;
  std::uint64_t value = 0;

  bool is_about_a_duplicate() const {
    return kind == Kind::has_better_duplicate || kind == Kind::has_worse_duplicate;
  }
  /// Whether the record is skipped by any search that covers `collection`.
  bool hides() const { return kind == Kind::dropped || kind == Kind::has_better_duplicate; }
};

template <typename Row>
std::vector<Row> rows_in(std::string_view bytes) {
  if (bytes.size() % sizeof(Row) != 0)
    throw DamagedLibrary("a table of the data set ends in the middle of a row");
  std::vector<Row> rows(bytes.size() / sizeof(Row));
  bytes.copy(reinterpret_cast<char*>(rows.data()), bytes.size());
  return rows;
}

template <typename Row>
std::string bytes_of_rows(const std::vector<Row>& rows) {
  static_assert(std::has_unique_object_representations_v<Row>);
  return {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(Row)};
}

}  // namespace dejaboard::engine
