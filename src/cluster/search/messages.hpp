// What a search asks of the workers, and what they answer.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "chess/pattern.hpp"
#include "cluster/manifest.hpp"
#include "search/names.hpp"

namespace dejaboard::engine {

struct Request {
  struct Scan {
    /// From `to_bytes`.
    std::string plan;

    void serialize(auto& archive) { archive(plan); }
  };

  struct Visit {
    PieceSet pieces;
    Square square;

    bool operator==(const Visit&) const = default;
    void serialize(auto& archive) { archive(pieces, square); }
  };
  /// Asks for `CorpusStatistics::games_with` for each.
  using VisitCounts = std::vector<Visit>;
  using Plies = std::monostate;

  struct Excerpts {
    /// By shard.
    std::map<std::uint32_t, std::vector<Slot>> slots;
    bool with_text = false;
    bool with_annotations = false;

    void serialize(auto& archive) { archive(slots, with_text, with_annotations); }
  };
  /// Excerpts of the records that have one of these ids, or have it as an alias.
  using LookUp = std::vector<GameId>;

  Selection selection;
  std::variant<Scan, VisitCounts, Plies, NameSearch, Excerpts, LookUp> task;

  void serialize(auto& archive) { archive(selection, task); }
};

/// A few records of a shard, as a segment of their own.
struct Excerpt {
  struct Origin {
    Slot slot = 0;
    bool is_shown = true;
    /// `Shard::collections_sharing`.
    Selection collections;

    void serialize(auto& archive) { archive(slot, is_shown, collections); }
  };

  std::uint32_t shard = 0;
  std::string segment;
  /// By their slots in `segment`.
  std::vector<Origin> origins;

  void serialize(auto& archive) { archive(shard, segment, origins); }
};

/// Of the last four members, the request's task decides which is filled in.
struct Reply {
  /// The shards that it answers for.
  std::vector<std::uint32_t> shards;
  /// From `to_bytes`.
  std::string partial{};
  std::vector<std::size_t> counts{};
  NameCounts names{};
  std::vector<Excerpt> excerpts{};

  void serialize(auto& archive) { archive(shards, partial, counts, names, excerpts); }
};

std::string to_bytes(const Request& request);
std::string to_bytes(const Reply& reply);
/// These throw as `plan_from_bytes` does.
Request request_from_bytes(std::string_view bytes);
Reply reply_from_bytes(std::string_view bytes);

}  // namespace dejaboard::engine
