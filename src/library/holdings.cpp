#include "library/holdings.hpp"
#include "library/twins/same_game.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace dejaboard::engine {

Holdings::Holdings(LibraryReader& library, std::vector<SegmentRow> rows, CollectionRow own)
    : library_(&library),
      own_(std::move(own)),
      files_(library.segment_directory()),
      index_(TwinIndex::directory_in(library.directory()), files_of(rows), Lifetime::lasting) {
  for (SegmentRow& row : rows) shelves_.push_back({std::move(row)});
  shelves_.push_back({{.collection = own_, .file = {}}});
  for (std::uint32_t number = 0; number < rows.size(); ++number) {
    if (!index_.covers(number)) index_segment(number);
  }
}

Holdings::Holdings(const std::filesystem::path& scratch, CollectionRow own)
    : own_(std::move(own)), files_(scratch, Lifetime::passing), index_(scratch, {}, Lifetime::passing) {
  shelves_.push_back({{.collection = own_, .file = {}}});
}

void Holdings::index_copy(CopyPlace place, GameId id, GameId own_id, const Traits& traits) {
  for_each_key(id, own_id, traits, [&](TwinKey key) { index_.add(key, place); });
}

void Holdings::index_segment(std::uint32_t number) {
  const Segment& stored = segment({number, 0});
  const std::vector<GameId> own_ids = stored.own_ids();
  for (Slot slot = 0; slot < stored.games(); ++slot)
    index_copy({number, slot}, stored.id(slot), own_ids[slot], traits_of(stored.game(slot)));
  index_.seal(shelves_[number].row.file, {});
  stored.release_pages();
}

const Segment& Holdings::segment(CopyPlace place) {
  Shelf& shelf = shelves_[place.segment];
  if (!shelf.segment) shelf.segment = library_->open_segment(shelf.row);
  return *shelf.segment;
}

Overlaps& Holdings::change_overlaps(CopyPlace place) {
  shelves_[place.segment].has_new_overlaps = true;
  return shelves_[place.segment].row.overlaps;
}

GameId Holdings::id(CopyPlace place) {
  return is_gathered(place) ? builder_.copy(place.slot).game.id : segment(place).id(place.slot);
}

std::uint64_t Holdings::digest(CopyPlace place) {
  return is_gathered(place) ? builder_.copy(place.slot).digest : segment(place).digest(place.slot);
}

std::uint16_t Holdings::edition(CopyPlace place) {
  return is_gathered(place) ? builder_.copy(place.slot).edition : segment(place).edition(place.slot);
}

Standing Holdings::standing(CopyPlace place) {
  return {is_gathered(place) ? builder_.copy(place.slot).worth() : segment(place).worth(place.slot),
          shelves_[place.segment].row.collection.id, digest(place)};
}

bool Holdings::may_share_moves(CopyPlace place, const Game& game) {
  if (is_gathered(place)) return engine::may_share_moves(builder_.copy(place.slot).game, game);
  const Segment& stored = segment(place);
  const std::size_t common = std::min<std::size_t>(stored[format::plies][place.slot], game.plies);
  if (common == 0) return true;
  const std::span<const StepRow> rows = stored.rows(place.slot / block_lanes);
  return common <= rows.size() && rows[common - 1][place.slot % block_lanes] == game.steps[common - 1];
}

Game Holdings::game(CopyPlace place) {
  return is_gathered(place) ? builder_.copy(place.slot).game : segment(place).game(place.slot);
}

Record Holdings::record(CopyPlace place) {
  return is_gathered(place) ? builder_.record(place.slot) : records_.read(segment(place), place.slot);
}

CopyPlace Holdings::enter(const Copy& copy, const Traits& traits) {
  const CopyPlace place{static_cast<std::uint32_t>(shelves_.size() - 1), static_cast<Slot>(builder_.games())};
  index_copy(place, copy.game.id, copy.own_id, traits);
  return place;
}

std::vector<Slot> Holdings::write_gathered() {
  SegmentBatch::Written written = files_.write(builder_, own_);
  written.row.overlaps = shelves_.back().row.overlaps.moved_to(written.slots);
  shelves_.back() = {std::move(written.row), std::move(written.segment), true};
  shelves_.push_back({{.collection = own_, .file = {}}});
  return std::move(written.slots);
}

void Holdings::make_room(std::size_t count) {
  if (builder_.games() == 0 || !builder_.is_full_for(count)) return;
  const std::vector<Slot> slots = write_gathered();
  index_.seal(shelves_[shelves_.size() - 2].row.file, slots);
}

std::span<Holdings::Shelf> Holdings::finish() {
  if (library_ != nullptr) make_room(format::max_games);
  if (builder_.games() > 0) write_gathered();
  return std::span(shelves_).first(shelves_.size() - 1);
}

}  // namespace dejaboard::engine
