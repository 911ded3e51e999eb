#include "segment/segment.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <cassert>
#include <cstring>

#include <utility>

#include "dejaboard/error.hpp"
#include "notation/fen.hpp"

namespace dejaboard::engine {
namespace {

using BlockMasks = std::array<LaneMask, format::max_blocks>;
constexpr BlockMasks no_games{};
constexpr BlockMasks every_game = [] {
  BlockMasks masks{};
  masks.fill(~LaneMask{0});
  return masks;
}();

constexpr StartPosition usual_start{standard_board};

std::atomic<std::uint64_t> segments_opened = 0;

std::uint64_t checksum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

Segment::Segment(std::string name, std::shared_ptr<const Bytes> bytes, Need need,
                 std::span<const OldLayout> old_layouts)
    : name_(std::move(name)), serial_number_(++segments_opened), bytes_(std::move(bytes)) {
  assert(reinterpret_cast<std::uintptr_t>(bytes_->view().data()) % alignof(LaneMask) == 0);
  constexpr std::size_t room_for_the_table = 4096;
  fetch(0, std::min(room_for_the_table, file_size()));
  read_header(need);
  if (need == Need::whole) begin_verifying();
  fill_if_empty(format::optional_columns);
  if (version() != format::version) fill_if_empty(layout_among(old_layouts).missing_columns);
  verify_if_whole(section_bits(format::block_rows, format::start_positions, format::visit_counts));
  keep_copy(format::block_rows, block_rows_);
  keep_copy(format::start_positions, start_positions_);
  check_shape();
  index_visits();
  motifs_ = std::make_unique<MotifIndexes>(*bytes_, games(), header_.checksum);
}

void Segment::rename(std::span<const std::pair<Slot, GameId>> changes) {
  IdIndex::Entries other_ids = aliases();
  std::vector<GameId> ids(games());
  for (Slot slot = 0; slot < games(); ++slot) ids[slot] = id(slot);
  for (const auto& [slot, id] : changes)
    other_ids.emplace_back(std::exchange(ids[checked(slot)], id).value, slot);
  renamed_ = IdIndex(ids, std::move(other_ids));
  renamed_.for_each_section([this](auto section, const auto& elements) { substitute(section, elements); });
}

template <typename Element>
void Segment::substitute(format::Section<Element> section, const std::vector<Element>& elements) {
  sections_[section.id] = {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
  unverified_ &= ~section_bit(section.id);
}

void Segment::damaged(std::string_view cause) const {
  throw DamagedLibrary(fmt::format("{} is damaged: {}", name_, cause));
}

template <typename Element>
void Segment::keep_copy(format::Section<Element> section, std::vector<Element>& copy) {
  copy.assign((*this)[section].begin(), (*this)[section].end());
  substitute(section, copy);
}

void Segment::read_header(Need need) {
  const std::string_view bytes = bytes_->view();
  if (bytes.size() < sizeof header_) damaged("it is truncated");
  std::memcpy(&header_, bytes.data(), sizeof header_);
  if (header_.magic != format::magic) damaged("it does not begin like a segment");
  const std::uint64_t table_end =
      format::aligned(sizeof header_ + header_.sections * sizeof(format::SectionEntry));
  if (table_end > bytes.size()) damaged("it is truncated");
  if (checksum_of(bytes.substr(0, table_end).substr(format::checked_header_start)) != header_.checksum) {
    damaged(header_.version > format::version ? "its header is wrong, or else it is from a newer Dejaboard"
                                              : "the checksum of its header is wrong");
  }
  if (header_.version > format::version) {
    throw LibraryError(
        fmt::format("{} has format {}, from a newer Dejaboard; please upgrade", name_, header_.version));
  }
  if (need == Need::whole && header_.file_size != bytes.size()) {
    damaged(fmt::format("it has {} bytes instead of {}", bytes.size(), header_.file_size));
  }
  const auto* table = reinterpret_cast<const format::SectionEntry*>(bytes.data() + sizeof header_);
  entries_.assign(table, table + header_.sections);
  std::uint64_t expected_offset = table_end;
  for (const format::SectionEntry& entry : entries_) {
    const bool may_be_truncated = need == Need::all_but_records && entry.id == format::record_bytes.id;
    if (entry.offset != expected_offset) damaged("a section lies out of place");
    if (entry.offset > bytes.size() || (!may_be_truncated && entry.size > bytes.size() - entry.offset))
      damaged("it is truncated");
    if (entry.id < sections_.size()) sections_[entry.id] = bytes.substr(entry.offset, entry.size);
    expected_offset += format::aligned(entry.size);
  }
  if (expected_offset != header_.file_size) damaged("its sections do not fill it");
}

const OldLayout& Segment::layout_among(std::span<const OldLayout> old_layouts) const {
  const auto layout = std::find_if(old_layouts.begin(), old_layouts.end(),
                                   [&](const OldLayout& old) { return old.version == version(); });
  if (layout == old_layouts.end())
    damaged(fmt::format("it has format {} instead of {}", version(), format::version));
  return *layout;
}

void Segment::fill_if_empty(std::span<const format::OptionalColumn> columns) {
  // Not const, so that it takes no room in the program's file.
  static std::array<std::uint64_t, format::max_games> zeros{};
  for (const format::OptionalColumn column : columns) {
    assert(column.element_size <= sizeof(std::uint64_t));
    if (!sections_[column.id].empty()) continue;
    sections_[column.id] = {reinterpret_cast<const char*>(zeros.data()),
                            std::min(games(), zeros.size()) * column.element_size};
    unverified_ &= ~section_bit(column.id);
  }
}

void Segment::check_shape() const {
  using namespace format;
  const Segment& self = *this;
  const auto one_a_game = [&](auto... columns) { return ((size_of(columns) == games()) && ...); };
  if (games() > max_games ||
      !one_a_game(times, id_ranks, whites, blacks, events, urls, white_elos, black_elos, ecos, format::plies,
                  results, speeds, variants, sites, flags, starts, record_places, sorted_ids, sorted_slots,
                  format::rounds, chapters, digests, editions, qualities, format::endings, time_controls,
                  format::openings, places, round_keys) ||
      (size_of(final_material) != 0 && !one_a_game(final_material)) ||
      size_of(sorted_aliases) != size_of(alias_slots) || size_of(visit_counts) != placement_count ||
      size_of(name_offsets) == 0 || size_of(text_offsets) == 0 || size_of(record_offsets) == 0 ||
      (has_annotations() && size_of(note_offsets) != games() + size_of(variations) + 1)) {
    damaged("a column has the wrong length");
  }
  const auto firsts = self[block_rows];
  if (firsts.size() != blocks() + 1 || !std::is_sorted(firsts.begin(), firsts.end()) ||
      firsts.back() != size_of(format::steps)) {
    damaged("its blocks of moves do not add up");
  }
  if (version() == format::version && size_of(format::marks) != firsts.back() + blocks())
    damaged("its marks of captures and checks do not add up");
  for (const StartPosition& position : self[start_positions]) {
    if (std::any_of(all_squares.begin(), all_squares.end(),
                    [&](Square square) { return index(position.board[square]) >= content_count; })) {
      damaged("a start position holds an unknown piece");
    }
  }
}

void Segment::index_visits() {
  const std::span<const std::uint32_t> counts = (*this)[format::visit_counts];
  std::uint16_t stored = 0;
  for (std::size_t key = 0; key < placement_count; ++key) {
    if (counts[key] == 0 || counts[key] == games()) {
      visits_[key].store((counts[key] == 0 ? no_games : every_game).data(), std::memory_order_relaxed);
    } else {
      visit_ranks_[key] = stored++;
    }
  }
  if (size_of(format::visits) < stored * blocks()) damaged("its index of squares is incomplete");
}

const LaneMask* Segment::first_use_of_visits(std::size_t placement) const {
  return visits_[placement] = slice(format::visits, visit_ranks_[placement] * blocks(), blocks()).data();
}

std::string_view Segment::unverified_item(format::Section<std::uint32_t> offsets, format::Section<char> bytes,
                                          std::size_t number) const {
  if (number + 1 >= size_of(offsets)) damaged("a text is missing");
  const auto bounds = slice(offsets, number, 2);
  const std::size_t begin = bounds.front();
  const std::size_t end = bounds.back();
  if (begin > end || end > size_of(bytes)) damaged("a text lies out of place");
  return sections_[bytes.id].substr(begin, end - begin);
}

std::string_view Segment::item(format::Section<std::uint32_t> offsets, format::Section<char> bytes,
                               std::size_t number) const {
  const std::string_view text = unverified_item(offsets, bytes, number);
  slice(bytes, static_cast<std::size_t>(text.data() - unverified(bytes).data()), text.size());
  return text;
}

Stays Segment::stays(std::size_t placement, std::size_t first_block) const {
  assert(first_block % format::stretch_blocks == 0 && first_block < blocks());
  const std::size_t number =
      placement * format::stretches_in(blocks()) + first_block / format::stretch_blocks;
  if (number + 1 >= size_of(format::stay_entries)) damaged("its index of stays is incomplete");
  expect(format::visits, visit_ranks_[placement] * blocks(), blocks());
  const auto entries = slice(format::stay_entries, number, 2);
  const StayEntry entry = entries.front(), next = entries.back();
  const std::size_t games = entry.games, times = std::size_t{next.first_time} - entry.first_time;
  if ((times != games && times != 2 * games) ||
      next.first_time + format::stay_padding > size_of(format::stay_times) ||
      entry.first_gap > next.first_gap || next.first_gap > size_of(format::stay_gaps))
    damaged("its index of stays does not add up");
  expect(format::stay_gaps, entry.first_gap, next.first_gap - entry.first_gap);
  const std::uint8_t* const departures = slice(format::stay_times, entry.first_time, times).data();
  return {visits(placement) + first_block, games, times == games ? nullptr : departures + games, departures,
          slice(format::stay_gaps, entry.first_gap, next.first_gap - entry.first_gap)};
}

LaneMask Segment::custom_starts(std::size_t block) const {
  if (start_positions_.empty()) return 0;
  const auto starts = in_block(format::starts, block);
  return lanes_that(lanes(block), [&](std::size_t lane) { return starts[lane] != 0; });
}

const StartPosition& Segment::start(Slot slot) const {
  const auto positions = (*this)[format::start_positions];
  const std::size_t number = positions.empty() ? 0 : at(format::starts, slot);
  if (number > positions.size()) damaged("a start position is missing");
  return number == 0 ? usual_start : positions[number - 1];
}

GameId Segment::id(Slot slot) const {
  const std::size_t rank = at(format::id_ranks, slot);
  if (rank >= games()) damaged("a game's id is missing");
  return at(format::sorted_ids, rank);
}

Slot Segment::checked(Slot slot) const {
  if (slot >= games()) damaged("its index of ids points outside it");
  return slot;
}

std::vector<Slot> Segment::look_up(format::Section<GameId> ids, format::Section<std::uint16_t> slots,
                                   GameId id) const {
  const auto sorted = unverified(ids);
  // Ids are hashes, so an id's value says nearly where it lies. The search then reads only a page or two.
  constexpr std::size_t margin = 512;
  const auto guess = static_cast<std::size_t>((id.value >> 32U) * sorted.size() >> 32U);
  std::size_t low = guess - std::min(guess, margin), high = std::min(guess + margin, sorted.size());
  expect(ids, low, high - low + 1);
  expect(slots, low, high - low + 1);
  if (low > 0 && at(ids, low) >= id) low = 0;
  if (high < sorted.size() && at(ids, high) < id) high = sorted.size();
  // The binary search verifies only the ids that it compares.
  const auto near = sorted.subspan(low, high - low);
  const auto first = std::partition_point(near.begin(), near.end(), [&](const GameId& other) {
    return at(ids, static_cast<std::size_t>(&other - sorted.data())) < id;
  });
  std::vector<Slot> found;
  for (std::size_t rank = low + static_cast<std::size_t>(first - near.begin());
       rank < sorted.size() && at(ids, rank) == id; ++rank) {
    found.push_back(checked(at(slots, rank)));
  }
  return found;
}

IdIndex::Entries Segment::aliases() const {
  IdIndex::Entries all;
  const auto ids = (*this)[format::sorted_aliases];
  for (std::size_t rank = 0; rank < ids.size(); ++rank)
    all.emplace_back(ids[rank].value, checked(at(format::alias_slots, rank)));
  return all;
}

std::vector<Step> Segment::steps(Slot slot) const {
  std::vector<Step> found;
  found.reserve(row_count(slot / block_lanes));
  for (const StepRow& row : rows(slot / block_lanes)) found.push_back(row[slot % block_lanes]);
  while (!found.empty() && !found.back().completes()) found.pop_back();
  return found;
}

GameHeader Segment::header(Slot slot) const {
  return {.white = std::string(name_at(at(format::whites, slot))),
          .black = std::string(name_at(at(format::blacks, slot))),
          .event = std::string(name_at(at(format::events, slot))),
          .place = std::string(name_at(at(format::places, slot))),
          .round = std::string(text_at(at(format::rounds, slot))),
          .time_control = std::string(text_at(at(format::time_controls, slot))),
          .url = std::string(text_at(at(format::urls, slot))),
          .opening = OpeningNames(std::string(name_at(at(format::openings, slot)))),
          .time = PlayTime(at(format::times, slot)),
          .chapter = at(format::chapters, slot),
          .white_elo = at(format::white_elos, slot),
          .black_elo = at(format::black_elos, slot),
          .eco = at(format::ecos, slot),
          .eco_is_derived = (at(format::flags, slot) & format::derived_eco_flag) != 0,
          .result = at(format::results, slot),
          .ending = at(format::endings, slot),
          .speed = at(format::speeds, slot),
          .variant = at(format::variants, slot),
          .site = at(format::sites, slot)};
}

Game Segment::game(Slot slot) const {
  using namespace format;
  if (is_fetched_by_page()) expect_game(slot);
  // One read for many sections is much quicker than one for each.
  verify_if_whole(section_bits(times, id_ranks, whites, blacks, events, urls, white_elos, black_elos, ecos,
                               format::plies, results, speeds, variants, sites, flags, starts, record_places,
                               sorted_ids, name_offsets, name_bytes, text_offsets, text_bytes, format::rounds,
                               chapters, digests, editions, qualities, format::endings, time_controls,
                               format::openings, places));
  Game game;
  game.id = id(slot);
  game.header = header(slot);
  if (static_cast<unsigned>(game.header.variant) >= variant_count) damaged("a game has an unknown variant");
  if (const std::string_view fen = text_at(start(slot).fen); !fen.empty()) {
    try {
      game.origin = {parse_fen(fen), std::string(fen)};
    } catch (const InputError&) {
      damaged("a start position is not a FEN");
    }
  }
  game.steps = steps(slot);
  game.plies = at(format::plies, slot);
  game.truncated = (at(format::flags, slot) & format::truncated_flag) != 0;
  game.ends_in_mate = (at(format::flags, slot) & format::mate_flag) != 0;
  game.has_variations = (at(format::flags, slot) & format::variations_flag) != 0;
  game.notes = notes_of(at(format::qualities, slot));
  throw_if_truncated();
  return game;
}

RecordBlock Segment::record_block(std::uint32_t number) const {
  const std::string_view compressed = item(format::record_offsets, format::record_bytes, number);
  if (fetching_ != Bytes::Fetching::never) {
    const std::scoped_lock lock(fetch_mutex_);
    if (!fetched_record_blocks_.contains(number)) fetch(offset_of(compressed), compressed.size());
    fetched_record_blocks_.insert(number);
  }
  try {
    return RecordBlock(compressed);
  } catch (const LibraryError& error) {
    damaged(error.what());
  }
}

std::vector<Slot> Segment::slots_in_record_order(const SlotSet& excluded) const {
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < games(); ++slot) {
    if (!excluded.contains(slot)) slots.push_back(slot);
  }
  std::sort(slots.begin(), slots.end(), [&](Slot a, Slot b) { return record_place(a) < record_place(b); });
  return slots;
}

Segment::NameColumn Segment::names(format::Section<std::uint32_t> column) const {
  return {(*this)[column], size_of(format::name_offsets) - 1,
          [this](std::uint32_t number) { return name_at(number); }};
}

Segment::NameColumn Segment::rounds() const {
  return {(*this)[format::rounds], size_of(format::text_offsets) - 1,
          [this](std::uint32_t number) { return text_at(number); }};
}

Record RecordReader::read(const Segment& segment, Slot slot) {
  const std::uint32_t place = segment.record_place(slot);
  if (const std::pair wanted(segment.serial_number(), place >> 16U); cached_ != wanted) {
    block_ = segment.record_block(wanted.second);
    cached_ = wanted;
  }
  if ((place & 0xffffU) >= block_.count()) segment.damaged("a game's record is missing");
  return block_[place & 0xffffU];
}

}  // namespace dejaboard::engine
