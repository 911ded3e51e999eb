#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "collection/stored_records.hpp"
#include "input/decoding/decoder.hpp"
#include "notation/record.hpp"

namespace dejaboard::engine {

/// Finds the records that a collection has from the same bytes as a new record, read in another encoding. It
/// compares whole texts, so that it never takes another player's game for a garbled copy. For one thread.
class OtherReadings {
 public:
  struct Found {
    std::uint64_t digest = 0;
    bool is_lean = false;
    /// It is what Windows-1252 makes of the bytes.
    bool is_western = false;
  };

  /// `stored` must outlive it.
  explicit OtherReadings(const StoredRecords& stored) : stored_(stored) {}

  /// `record` was converted from `bytes`, and `game` was read from it.
  std::vector<Found> find(std::string_view bytes, Record record, const Game& game);

 private:
  /// The different texts that the usual encodings make of `bytes`, with Windows-1252's first.
  std::vector<std::string> readings_of(std::string_view bytes);

  const StoredRecords& stored_;
  std::vector<Decoder> decoders_;
};

}  // namespace dejaboard::engine
