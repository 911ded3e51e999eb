// The bytes of a segment. docs/library.md describes them, and released libraries depend on them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "chess/board.hpp"
#include "chess/game.hpp"

namespace dejaboard::engine {

/// Games lie side by side in blocks of this many, one to a vector lane.
inline constexpr std::size_t block_lanes = 64;
/// One bit for each game of a block.
using LaneMask = std::uint64_t;
/// A game's place in its segment: lane `slot % 64` of block `slot / 64`.
using Slot = std::uint32_t;

/// One step of each game in a block, as a plane of low bytes and a plane of high bytes.
struct StepRow {
  std::array<std::uint8_t, block_lanes> low;
  std::array<std::uint8_t, block_lanes> high;

  Step operator[](std::size_t lane) const {
    return Step(static_cast<std::uint16_t>(low[lane] | high[lane] << 8U));
  }
};

struct StartPosition {
  Board board;
  std::uint32_t move_number = 1;
  /// Index into the texts.
  std::uint32_t fen = 0;
  std::uint32_t black_to_move = 0;
};

/// By colour, how many pieces (with pawns and the king) and how many pawns a game ends with. It never has
/// fewer. Zero in variants with drops.
struct FinalMaterial {
  std::array<std::uint8_t, 2> pieces{};
  std::array<std::uint8_t, 2> pawns{};
};

/// A piece on a square, numbered `(piece - 1) * 64 + square`.
inline constexpr std::size_t placement_count = 12 * std::size_t{64};
constexpr std::size_t placement(Piece piece, Square square) {
  return (index(piece) - 1) * 64 + index(square);
}

/// Where the stays of one placement in one stretch of blocks begin. The next entry says where they end.
struct StayEntry {
  std::uint32_t first_time = 0;
  std::uint32_t first_gap = 0;
  /// How many games of the stretch have the placement.
  std::uint32_t games = 0;
};

/// The moments between two stays of a piece on a square: `from` and those after it, but not `to`.
struct StayGap {
  /// Counted from the start of its stretch.
  std::uint8_t block;
  std::uint8_t lane;
  std::uint8_t from;
  std::uint8_t to;
};

/// What is so at one moment in each game of a block. The lanes of half-built positions are clear.
struct MomentMarks {
  /// The move that led here took a piece.
  LaneMask captures = 0;
  /// The side to move is in check.
  LaneMask checks = 0;
};

/// A variation of one of a segment's games.
struct StoredVariation {
  /// The lane that has its line: the number of a segment of lines (high half), and a slot there.
  std::uint32_t lane = 0;
  /// Its game's.
  std::uint16_t slot = 0;
  /// These three are as in `Variation`.
  std::uint16_t number = 0;
  std::uint16_t parent = 0;
  std::uint16_t first_ply = 0;
};

namespace format {

inline constexpr std::array<char, 8> magic{'D', 'E', 'J', 'A', 'S', 'E', 'G', '\n'};
inline constexpr std::uint32_t version = 3;
inline constexpr std::size_t alignment = 64;
/// The most whole blocks whose slots fit 16 bits with a value to spare.
inline constexpr std::size_t max_blocks = 1023;
inline constexpr std::size_t max_games = max_blocks * block_lanes;

/// The index of stays is read in stretches of this many blocks.
inline constexpr std::size_t stretch_blocks = 128;
constexpr std::size_t stretches_in(std::size_t blocks) {
  return (blocks + stretch_blocks - 1) / stretch_blocks;
}
/// The departure of a piece that is still there when the game ends.
inline constexpr std::uint8_t never_leaves = 255;
/// The stays of a longer block mean nothing, since its moments do not fit in a byte.
inline constexpr std::size_t most_rows_with_stays = never_leaves - 1;
/// Bytes after the last time, so that a vector can be loaded at any of them.
inline constexpr std::size_t stay_padding = 128;

constexpr std::uint64_t aligned(std::uint64_t size) { return (size + alignment - 1) / alignment * alignment; }

struct Header {
  std::array<char, 8> magic;
  /// Of all that follows it, up to the first section.
  std::uint64_t checksum;
  std::uint32_t version;
  std::uint32_t sections;
  std::uint64_t file_size;
  std::uint64_t games;
  std::uint64_t plies;
};
inline constexpr std::size_t checked_header_start = 16;

struct SectionEntry {
  std::uint64_t id;
  std::uint64_t offset;
  std::uint64_t size;
  /// Of the section and its padding.
  std::uint64_t checksum;
};

/// Names a section and the type of its elements.
template <typename Element>
struct Section {
  static_assert(std::has_unique_object_representations_v<Element>, "padding bytes would be unchecked");
  std::size_t id;
};

// One element a game, by slot.
inline constexpr Section<std::uint64_t> times{0};
inline constexpr Section<std::uint16_t> id_ranks{1};
inline constexpr Section<std::uint32_t> whites{2};
inline constexpr Section<std::uint32_t> blacks{3};
inline constexpr Section<std::uint32_t> events{4};
inline constexpr Section<std::uint32_t> urls{5};
inline constexpr Section<std::uint16_t> white_elos{6};
inline constexpr Section<std::uint16_t> black_elos{7};
inline constexpr Section<Eco> ecos{8};
inline constexpr Section<std::uint16_t> plies{9};
inline constexpr Section<Result> results{10};
inline constexpr Section<Speed> speeds{11};
inline constexpr Section<Variant> variants{12};
inline constexpr Section<Site> sites{13};
inline constexpr Section<std::uint8_t> flags{14};
inline constexpr Section<std::uint16_t> starts{15};
inline constexpr Section<std::uint32_t> record_places{16};
// One element a game, by id.
inline constexpr Section<GameId> sorted_ids{17};
inline constexpr Section<std::uint16_t> sorted_slots{18};
// The rest.
inline constexpr Section<std::uint32_t> block_rows{19};
inline constexpr Section<StartPosition> start_positions{20};
inline constexpr Section<std::uint32_t> visit_counts{21};
inline constexpr Section<LaneMask> visits{22};
inline constexpr Section<StepRow> steps{23};
inline constexpr Section<std::uint32_t> name_offsets{24};
inline constexpr Section<char> name_bytes{25};
inline constexpr Section<std::uint32_t> text_offsets{26};
inline constexpr Section<char> text_bytes{27};
inline constexpr Section<std::uint32_t> record_offsets{28};
inline constexpr Section<char> record_bytes{29};
// One element a game, by slot.
inline constexpr Section<std::uint32_t> rounds{30};
inline constexpr Section<std::uint32_t> chapters{31};
inline constexpr Section<std::uint64_t> digests{32};
inline constexpr Section<std::uint16_t> editions{33};
inline constexpr Section<std::uint8_t> qualities{34};
// The rest.
inline constexpr Section<GameId> sorted_aliases{35};
inline constexpr Section<std::uint16_t> alias_slots{36};
inline constexpr Section<char> collection_name{37};
// One element a game, by slot.
inline constexpr Section<Ending> endings{38};
inline constexpr Section<std::uint32_t> time_controls{39};
inline constexpr Section<std::uint32_t> openings{40};
/// This section only speeds up searches, and may be absent.
inline constexpr Section<FinalMaterial> final_material{41};
inline constexpr Section<std::uint32_t> places{42};
inline constexpr Section<std::uint32_t> round_keys{43};
// The index of stays, by placement and then by stretch.
inline constexpr Section<StayEntry> stay_entries{44};
inline constexpr Section<std::uint8_t> stay_times{45};
inline constexpr Section<StayGap> stay_gaps{46};
/// For each block, an element for its start and one for each of its rows.
inline constexpr Section<MomentMarks> marks{47};
/// For each page of the sections that `has_page_checksums`.
inline constexpr Section<std::uint64_t> page_checksums{48};
// The sections from here on are left out of the table if they are empty.
/// The notes of each slot's main line, and then those of each of `variations`.
inline constexpr Section<std::uint32_t> note_offsets{49};
inline constexpr Section<char> note_bytes{50};
/// By slot, and then by number.
inline constexpr Section<StoredVariation> variations{51};
/// Segments of lines. Each variation is a game there, with its moves from the start.
inline constexpr Section<std::uint32_t> line_offsets{52};
inline constexpr Section<char> line_bytes{53};
/// Only in a segment of lines: for each slot, a place in its owner's `variations`.
inline constexpr Section<std::uint32_t> line_variations{54};
inline constexpr std::size_t section_count = 55;

/// Blocks of records and segments of lines have checksums of their own.
constexpr bool has_page_checksums(std::size_t section) {
  return section != record_bytes.id && section != page_checksums.id && section != line_bytes.id;
}

/// A section with one element for each game, which reads as zeros if it is empty.
struct OptionalColumn {
  template <typename Element>
  constexpr OptionalColumn(Section<Element> section)  // NOLINT(google-explicit-constructor)
      : id(section.id), element_size(sizeof(Element)) {}

  std::size_t id;
  std::size_t element_size;
};
/// These are often all zeros, as addresses are for games over the board, and are then left empty.
inline constexpr auto optional_columns =
    std::to_array<OptionalColumn>({urls, white_elos, black_elos, variants, sites, starts, rounds, chapters,
                                   editions, time_controls, places, round_keys});

inline constexpr std::uint8_t truncated_flag = 1;
inline constexpr std::uint8_t mate_flag = 2;
inline constexpr std::uint8_t variations_flag = 4;
inline constexpr std::uint8_t derived_eco_flag = 8;

static_assert(sizeof(Header) == 48 && sizeof(SectionEntry) == 32 && sizeof(StartPosition) == 76);

}  // namespace format

constexpr LaneMask lane_bit(std::size_t lane) { return LaneMask{1} << lane; }

template <typename Visit>
void for_each_lane(LaneMask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

template <typename Passes>
LaneMask lanes_that(LaneMask lanes, const Passes& passes) {
  LaneMask passing = 0;
  for_each_lane(lanes, [&](std::size_t lane) { passing |= static_cast<LaneMask>(passes(lane)) << lane; });
  return passing;
}

constexpr Slot slot_of(std::size_t block, std::size_t lane) {
  return static_cast<Slot>(block * block_lanes + lane);
}

/// Some of a segment's games. Blocks past the last stored one are empty.
struct SlotSet {
  std::vector<LaneMask> blocks;

  /// Every slot below `count`.
  static SlotSet first(std::size_t count) {
    SlotSet slots{std::vector(count / block_lanes, ~LaneMask{0})};
    slots.blocks.push_back(lane_bit(count % block_lanes) - 1);
    return slots;
  }

  LaneMask in_block(std::size_t block) const { return block < blocks.size() ? blocks[block] : 0; }
  bool contains(Slot slot) const {
    return (in_block(slot / block_lanes) & lane_bit(slot % block_lanes)) != 0;
  }

  void insert(Slot slot) { add_lanes(slot / block_lanes, lane_bit(slot % block_lanes)); }
  void insert(const SlotSet& other) {
    for (std::size_t block = 0; block < other.blocks.size(); ++block) add_lanes(block, other.blocks[block]);
  }

  void erase(Slot slot) {
    if (contains(slot)) blocks[slot / block_lanes] ^= lane_bit(slot % block_lanes);
  }

  bool operator==(const SlotSet& other) const {
    for (std::size_t block = 0; block < std::max(blocks.size(), other.blocks.size()); ++block) {
      if (in_block(block) != other.in_block(block)) return false;
    }
    return true;
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t block = 0; block < blocks.size(); ++block)
      for_each_lane(blocks[block], [&](std::size_t lane) { visit(slot_of(block, lane)); });
  }

  bool empty() const { return *this == SlotSet(); }
  std::size_t size() const {
    std::size_t count = 0;
    for (const LaneMask lanes : blocks) count += static_cast<std::size_t>(std::popcount(lanes));
    return count;
  }

 private:
  void add_lanes(std::size_t block, LaneMask lanes) {
    if (block >= blocks.size()) blocks.resize(block + 1);
    blocks[block] |= lanes;
  }
};

}  // namespace dejaboard::engine
