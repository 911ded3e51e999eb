#pragma once

#include <cstdint>
#include <vector>

#include "collection/snapshot.hpp"
#include "notation/pgn/backup_mark.hpp"

namespace dejaboard::engine {

/// The marks with which an export of all copies is restored to the same games, each with the same copy shown.
class BackupMarks {
 public:
  explicit BackupMarks(const Snapshot& all_copies);

  BackupMark of(GamePlace place) const;

 private:
  std::uint32_t backup_ = 0;
  /// By part and slot.
  std::vector<std::vector<std::uint16_t>> editions_;
};

}  // namespace dejaboard::engine
