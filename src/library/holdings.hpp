#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "library/library_reader.hpp"
#include "library/segment_batch.hpp"
#include "library/twins/twin_index.hpp"

namespace dejaboard::engine {

/// Every record of a library as the writer of one collection sees it: in the listed segments, which are
/// opened only when needed, in those that it has written, and in the one that it is gathering. For one
/// thread.
class Holdings {
 public:
  struct Shelf {
    SegmentRow row;
    /// Null until it is opened.
    SegmentPtr segment{};
    bool has_new_overlaps = false;
  };

  /// `rows` are all the segments of `library`, with sound overlaps. Indexes those that the index lacks.
  Holdings(LibraryReader& library, std::vector<SegmentRow> rows, CollectionRow own);
  /// Starts empty, and leaves nothing in `scratch`.
  Holdings(const std::filesystem::path& scratch, CollectionRow own);

  const TwinIndex& index() const { return index_; }
  CollectionId own_collection() const { return own_.id; }
  /// False for what a damaged index may give.
  bool has(CopyPlace place) const {
    return is_gathered(place) || place.slot < shelves_[place.segment].row.games;
  }
  bool is_own(CopyPlace place) const { return shelves_[place.segment].row.collection.id == own_.id; }
  const Overlaps& overlaps(CopyPlace place) const { return shelves_[place.segment].row.overlaps; }
  Overlaps& change_overlaps(CopyPlace place);

  GameId id(CopyPlace place);
  std::uint64_t digest(CopyPlace place);
  std::uint16_t edition(CopyPlace place);
  Standing standing(CopyPlace place);
  /// As for two games, without reading all of the stored one.
  bool may_share_moves(CopyPlace place, const Game& game);
  Game game(CopyPlace place);
  /// Valid until the next call of any method.
  Record record(CopyPlace place);

  /// Writes the gathered segment if it could not take `count` more games.
  void make_room(std::size_t count);
  SegmentBuilder& builder() { return builder_; }
  /// Indexes the copy that the builder is given next, and gives its place.
  CopyPlace enter(const Copy& copy, const Traits& traits);

  /// Writes what is left. Gives the listed segments, then the new ones, which have no id yet.
  std::span<Shelf> finish();
  SegmentBatch& files() { return files_; }
  void keep_index() { index_.keep(); }

 private:
  bool is_gathered(CopyPlace place) const { return place.segment + 1 == shelves_.size(); }
  const Segment& segment(CopyPlace place);
  void index_copy(CopyPlace place, GameId id, GameId own_id, const Traits& traits);
  void index_segment(std::uint32_t number);
  std::vector<Slot> write_gathered();

  LibraryReader* library_ = nullptr;
  CollectionRow own_;
  SegmentBatch files_;
  TwinIndex index_;
  /// The last stands for the builder's games, by their numbers there.
  std::vector<Shelf> shelves_;
  SegmentBuilder builder_;
  RecordReader records_;
};

}  // namespace dejaboard::engine
