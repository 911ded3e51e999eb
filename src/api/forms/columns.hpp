// The fields of a game and of a hit, each defined once for JSON, CSV and Arrow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/forms/arrow.hpp"
#include "base/json.hpp"
#include "collection/corpus.hpp"
#include "search/match.hpp"

namespace dejaboard::engine {

/// A game, or a game at the position that a search found.
struct Row {
  GamePlace place;
  const Game& game;
  /// Null for a game alone.
  const Match* match = nullptr;
};

/// Takes the value of one cell, for one format. An empty text is unknown.
class CellWriter {
 public:
  virtual ~CellWriter() = default;

  virtual void unknown() = 0;
  virtual void text(std::string_view value) = 0;
  virtual void whole(std::size_t value) = 0;
  virtual void real(double value) = 0;
  /// A table has the items in one text, between semicolons.
  virtual void list(const std::vector<std::string>& items);
};

/// What a row is. Each has the columns of those before it, and more.
enum class RowKind : std::uint8_t { game, hit, near_miss };

struct ColumnDefinition {
  const char* name;
  CellType type;
  RowKind first_in;
  /// Where it stands in CSV, from 1, or 0 if it is left out. Spreadsheets refer to columns by position, so a
  /// new one goes at the end.
  int csv_position;
  /// Null for a column that only JSON has.
  void (*write)(const Row& row, CellWriter& cell);
  /// In place of `write`, for a value that has a structure of its own in JSON.
  Json (*json)(const Row& row) = nullptr;
  bool is_in_json = true;
};

/// In the order of JSON and Arrow.
std::span<const ColumnDefinition> columns_of(RowKind kind);

}  // namespace dejaboard::engine
