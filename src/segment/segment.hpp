#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "segment/copy.hpp"
#include "segment/format.hpp"
#include "segment/id_index.hpp"
#include "segment/motif_indexes.hpp"
#include "segment/page_verifier.hpp"
#include "segment/record_block.hpp"
#include "segment/stays.hpp"

namespace dejaboard::engine {

/// What `Segment` must know to open the bytes of an earlier format. Only migration and salvage do that.
struct OldLayout {
  std::uint32_t version = 0;
  /// The columns that it lacks.
  std::vector<format::OptionalColumn> missing_columns;
};

/// An immutable set of games, with all that is needed to search them. Safe to share between threads.
///
/// Each page is verified when it is first read, and a damaged one throws `DamagedLibrary`. No damage can make
/// a method read outside the bytes. Bytes that are fetched by section are also verified by section, except
/// that the moves and their indexes come in chunks. The records are always fetched in blocks.
class Segment {
 public:
  /// `all_but_records` is for a salvage, which tests each game itself. It accepts bytes that are truncated
  /// within the last section, and does not verify what is read.
  enum class Need : std::uint8_t { whole, all_but_records };

  /// `name` is what messages call it. The bytes must have the current format or one of `old_layouts`.
  Segment(std::string name, std::shared_ptr<const Bytes> bytes, Need need = Need::whole,
          std::span<const OldLayout> old_layouts = {});
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;

  const std::string& name() const { return name_; }
  /// A number that no other segment of this process has had. An address may be reused, but this is not.
  std::uint64_t serial_number() const { return serial_number_; }
  /// Of the header, which holds the checksums of all the sections.
  std::uint64_t checksum() const { return header_.checksum; }
  std::uint32_t version() const { return header_.version; }
  /// The name of the collection that it was written for.
  std::string_view collection() const {
    const std::span<const char> name = (*this)[format::collection_name];
    return {name.data(), name.size()};
  }
  /// Counts each copy of a game.
  std::size_t games() const { return header_.games; }
  std::size_t plies() const { return header_.plies; }
  std::size_t blocks() const { return (games() + block_lanes - 1) / block_lanes; }
  std::size_t file_size() const { return bytes_->view().size(); }

  /// A whole section, all of which is verified. To read only a little of it, `at` and `slice` cost less.
  template <typename Element>
  std::span<const Element> operator[](format::Section<Element> section) const {
    return slice(section, 0, size_of(section));
  }
  template <typename Element>
  std::span<const Element> slice(format::Section<Element> section, std::size_t first,
                                 std::size_t count) const {
    const std::span<const Element> elements = unverified(section).subspan(first, count);
    if ((unverified_.load(std::memory_order_acquire) & section_bit(section.id)) != 0)
      verify_range(section.id, first * sizeof(Element), count * sizeof(Element));
    return elements;
  }
  template <typename Element>
  Element at(format::Section<Element> section, std::size_t index) const {
    return slice(section, index, 1).front();
  }
  /// The part of a column that belongs to a block's games.
  template <typename Element>
  std::span<const Element> in_block(format::Section<Element> column, std::size_t block) const {
    return slice(column, slot_of(block, 0), std::min(block_lanes, games() - slot_of(block, 0)));
  }
  bool is_fetched_by_page() const { return fetching_ == Bytes::Fetching::by_page; }
  /// A hint that these elements will be read soon. See `Bytes::expect`.
  template <typename Element>
  void expect(format::Section<Element> section, std::size_t first, std::size_t count = 1) const {
    if (is_fetched_by_page()) expect_range(section.id, first * sizeof(Element), count * sizeof(Element));
  }
  /// The number of elements.
  template <typename Element>
  std::size_t size_of(format::Section<Element> section) const {
    return unverified(section).size();
  }

  /// The lanes of a block that hold a game.
  LaneMask lanes(std::size_t block) const {
    const std::size_t count = games() - block * block_lanes;
    return count >= block_lanes ? ~LaneMask{0} : lane_bit(count) - 1;
  }
  std::span<const StepRow> rows(std::size_t block) const { return first_rows(block, row_count(block)); }
  std::span<const StepRow> first_rows(std::size_t block, std::size_t count) const {
    return slice(format::steps, block_rows_[block], count);
  }
  std::size_t row_count(std::size_t block) const { return block_rows_[block + 1] - block_rows_[block]; }
  /// For a pass that may stop early. Before it trusts what it read, it must verify that with `first_rows`.
  std::span<const StepRow> unverified_rows(std::size_t block) const {
    if (verifies_whole_ || is_fetched_by_page()) return rows(block);
    return unverified(format::steps).subspan(block_rows_[block], row_count(block));
  }
  /// Where a block's rows are, for prefetching only.
  const StepRow* address_of_rows(std::size_t block) const {
    return unverified(format::steps).data() + block_rows_[block];
  }
  /// For each block, the games in which the piece ever stood on the square.
  const LaneMask* visits(std::size_t placement) const {
    const LaneMask* masks = visits_[placement].load(std::memory_order_acquire);
    return masks != nullptr ? masks : first_use_of_visits(placement);
  }
  bool has_stays(std::size_t block) const { return row_count(block) <= format::most_rows_with_stays; }
  /// For the stretch that begins with `first_block`.
  Stays stays(std::size_t placement, std::size_t first_block) const;
  /// One for each moment of a block.
  std::span<const MomentMarks> marks(std::size_t block) const {
    return slice(format::marks, block_rows_[block] + block, row_count(block) + 1);
  }
  MotifIndexes& motifs() const { return *motifs_; }
  /// A table that is constructed from this segment when it is first asked for, and is kept with it.
  template <typename Table, typename... More>
  const Table& derived(const More&... more) const {
    const std::scoped_lock lock(deriving_);
    std::shared_ptr<const void>& table = derived_[typeid(Table)];
    if (!table) table = std::make_shared<const Table>(*this, more...);
    return *static_cast<const Table*>(table.get());
  }
  /// The lanes of a block whose game does not begin from the usual start.
  LaneMask custom_starts(std::size_t block) const;
  const StartPosition& start(Slot slot) const;

  GameId id(Slot slot) const;
  /// The slot whose id has that place in `format::sorted_ids`.
  Slot slot_by_id(std::size_t rank) const { return checked(at(format::sorted_slots, rank)); }
  /// Returns the slots of that game's copies.
  std::vector<Slot> slots_with(GameId id) const {
    return look_up(format::sorted_ids, format::sorted_slots, id);
  }
  /// Returns the slots of the copies that have `id` as an alias.
  std::vector<Slot> slots_with_alias(GameId id) const {
    return look_up(format::sorted_aliases, format::alias_slots, id);
  }
  IdIndex::Entries aliases() const;
  std::uint64_t digest(Slot slot) const { return at(format::digests, slot); }
  std::uint16_t edition(Slot slot) const { return at(format::editions, slot); }
  std::uint64_t preference(Slot slot) const {
    return preference_of(at(format::plies, slot), at(format::qualities, slot), edition(slot));
  }
  /// A column of names: a number for each slot, and the name for each number below `count`.
  struct NameColumn {
    std::span<const std::uint32_t> numbers;
    std::size_t count;
    std::function<std::string_view(std::uint32_t)> name_at;
  };
  /// `column` is `format::whites`, `blacks`, `events`, `places` or `openings`.
  NameColumn names(format::Section<std::uint32_t> column) const;
  NameColumn rounds() const;
  /// Calls `visit(number, name)` for every name of those columns. It is much quicker than `name_at` for each.
  template <typename Visit>
  void for_each_name(const Visit& visit) const {
    const std::span<const std::uint32_t> bounds = (*this)[format::name_offsets];
    const std::span<const char> bytes = (*this)[format::name_bytes];
    for (std::uint32_t number = 0; number + 1 < bounds.size(); ++number) {
      const std::size_t begin = bounds[number], end = bounds[number + 1];
      if (begin > end || end > bytes.size()) damaged("a text lies out of place");
      visit(number, std::string_view(bytes.data() + begin, end - begin));
    }
  }
  /// Each name is an `OpeningNames::stored`.
  NameColumn openings() const { return names(format::openings); }
  std::span<const Ending> endings() const { return (*this)[format::endings]; }
  std::vector<Step> steps(Slot slot) const;
  Game game(Slot slot) const;

  /// Whether any of its games has a clock, a mark, a comment or a variation.
  bool has_annotations() const { return size_of(format::note_offsets) != 0; }
  /// An item of `format::note_offsets`. The segment must have annotations.
  std::string_view notes(std::size_t number) const {
    return item(format::note_offsets, format::note_bytes, number);
  }
  /// Opens the segments that have the lines of its variations. They must not outlive it. See
  /// segment/lines.hpp.
  std::vector<std::unique_ptr<const Segment>> open_lines() const;
  /// For a segment of lines, the one that has their games. For any other, itself.
  const Segment& owner() const { return *owner_; }
  bool is_of_lines() const { return owner_ != this; }

  /// Rises with the order of import. The high half numbers the block and the low half the record in it.
  std::uint32_t record_place(Slot slot) const { return at(format::record_places, slot); }
  std::size_t record_blocks() const { return size_of(format::record_offsets) - 1; }
  RecordBlock record_block(std::uint32_t number) const;
  /// The slots not in `excluded`, in the order of import.
  std::vector<Slot> slots_in_record_order(const SlotSet& excluded) const;

  /// Changes the ids of some copies, in memory. A data set finds its duplicates only after its segments are
  /// written. Call it before the segment is shared between threads.
  void rename(std::span<const std::pair<Slot, GameId>> changes);

  /// Fetches every byte and checks every checksum, and throws if one is wrong.
  void verify() const;
  /// Like `verify`, but returns the outcome.
  bool is_valid() const;
  bool is_valid(std::size_t section) const;
  /// Whether part of the file has gone since it was opened. What was read from it may then be wrong.
  bool is_truncated() const { return bytes_->is_truncated(); }
  void throw_if_truncated() const {
    if (is_truncated()) damaged("it was truncated while in use");
  }
  /// Lets the system reclaim the memory, so that a pass over a large library does not swell the process.
  void release_pages() const { bytes_->release_pages(); }
  /// Throws `DamagedLibrary`, naming this segment.
  [[noreturn]] void damaged(std::string_view cause) const;

 private:
  static constexpr std::uint64_t section_bit(std::size_t id) { return std::uint64_t{1} << id; }
  template <typename... Elements>
  static constexpr std::uint64_t section_bits(format::Section<Elements>... sections) {
    return (section_bit(sections.id) | ...);
  }
  template <typename Element>
  std::span<const Element> unverified(format::Section<Element> section) const {
    const std::string_view bytes = sections_[section.id];
    return {reinterpret_cast<const Element*>(bytes.data()), bytes.size() / sizeof(Element)};
  }
  void fetch(std::size_t offset, std::size_t size) const;
  void begin_verifying();
  void verify_range(std::size_t section, std::size_t offset, std::size_t size) const;
  /// Fetches and verifies these sections now, if this segment is verified in whole sections.
  void verify_if_whole(std::uint64_t sections) const {
    if (verifies_whole_ && (unverified_.load(std::memory_order_acquire) & sections) != 0) [[unlikely]]
      verify_whole(sections);
  }
  [[gnu::cold]] void verify_whole(std::uint64_t sections) const;
  void fetch_chunks(std::size_t section, std::size_t offset, std::size_t size) const;
  void fetch_pages(std::size_t section, std::size_t offset, std::size_t size) const;
  void expect_range(std::size_t section, std::size_t offset, std::size_t size) const;
  /// Expects all that `game` reads. Each of its three steps needs what the one before it fetched.
  void expect_game(Slot slot) const;
  std::size_t offset_of(std::string_view bytes) const {
    return static_cast<std::size_t>(bytes.data() - bytes_->view().data());
  }
  [[noreturn]] void wrong_checksum(std::size_t section) const;
  const LaneMask* first_use_of_visits(std::size_t placement) const;
  template <typename Element>
  void substitute(format::Section<Element> section, const std::vector<Element>& elements);

  void read_header(Need need);
  const OldLayout& layout_among(std::span<const OldLayout> old_layouts) const;
  void fill_if_empty(std::span<const format::OptionalColumn> columns);
  template <typename Element>
  void keep_copy(format::Section<Element> section, std::vector<Element>& copy);
  void check_shape() const;
  void index_visits();

  GameHeader header(Slot slot) const;
  std::string_view name_at(std::uint32_t number) const {
    return item(format::name_offsets, format::name_bytes, number);
  }

  Slot checked(Slot slot) const;
  std::vector<Slot> look_up(format::Section<GameId> ids, format::Section<std::uint16_t> slots,
                            GameId id) const;
  std::string_view text_at(std::uint32_t number) const {
    return item(format::text_offsets, format::text_bytes, number);
  }
  std::string_view item(format::Section<std::uint32_t> offsets, format::Section<char> bytes,
                        std::size_t number) const;
  std::string_view unverified_item(format::Section<std::uint32_t> offsets, format::Section<char> bytes,
                                   std::size_t number) const;

  std::string name_;
  const Segment* owner_ = this;
  std::uint64_t serial_number_;
  std::shared_ptr<const Bytes> bytes_;
  Bytes::Fetching fetching_ = bytes_->fetching();
  format::Header header_{};
  /// Copies of what is checked once and then trusted, since the file could change under the mapping.
  std::vector<format::SectionEntry> entries_;
  std::vector<std::uint32_t> block_rows_;
  std::vector<StartPosition> start_positions_;
  std::array<std::string_view, format::section_count> sections_;
  /// By placement, its place among those whose masks are stored.
  std::array<std::uint16_t, placement_count> visit_ranks_{};
  /// Null until a placement's masks have been verified.
  mutable std::array<std::atomic<const LaneMask*>, placement_count> visits_{};
  std::unique_ptr<MotifIndexes> motifs_;
  mutable std::mutex deriving_;
  mutable std::map<std::type_index, std::shared_ptr<const void>> derived_;
  /// What replaces the stored ids after `rename`.
  IdIndex renamed_;

  /// A bit for each section that has not been wholly verified.
  mutable std::atomic<std::uint64_t> unverified_ = 0;
  /// Whole sections are verified instead of pages if they are fetched by section, or have an earlier format.
  bool verifies_whole_ = true;
  std::optional<PageVerifier> pages_;
  mutable std::mutex fetch_mutex_;
  mutable std::set<std::uint32_t> fetched_record_blocks_;
};

using SegmentPtr = std::shared_ptr<const Segment>;

/// Reads original records, keeping the last block unpacked. For one thread.
class RecordReader {
 public:
  /// The result is valid until the next call.
  Record read(const Segment& segment, Slot slot);

 private:
  /// The serial number of the segment that `block_` is from, and the block's number there.
  std::optional<std::pair<std::uint64_t, std::uint32_t>> cached_;
  RecordBlock block_;
};

/// A segment as a search sees it. It keeps the segment alive.
struct Part {
  SegmentPtr segment;
  std::string collection{};
  /// Games to skip, because another part shows them.
  SlotSet hidden{};

  LaneMask visible(std::size_t block) const { return segment->lanes(block) & ~hidden.in_block(block); }
  std::size_t games() const { return segment->games() - hidden.size(); }
};

inline std::size_t games_in(std::span<const Part> parts) {
  std::size_t count = 0;
  for (const Part& part : parts) count += part.games();
  return count;
}

}  // namespace dejaboard::engine
