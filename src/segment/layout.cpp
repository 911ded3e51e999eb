#include "segment/layout.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "notation/rounds.hpp"
#include "segment/format.hpp"
#include "segment/id_index.hpp"
#include "segment/page_verifier.hpp"

namespace dejaboard::engine {
namespace {

/// The games by slot.
using Slots = std::span<const SegmentEntry* const>;

/// The games in the order of memory, which is quicker to read than the order of slots, and the slot of each.
struct Placed {
  std::span<const SegmentEntry> entries;
  std::vector<Slot> slots;
};

/// The sections of a segment that is being built. Different sections may be filled by different threads.
class Sections {
 public:
  template <typename Element>
  std::span<Element> allocate(format::Section<Element> section, std::size_t count) {
    sizes_[section.id] = count * sizeof(Element);
    bytes_[section.id].resize(format::aligned(sizes_[section.id]));
    return {reinterpret_cast<Element*>(bytes_[section.id].data()), count};
  }

  template <typename Element, typename Range>
  void set(format::Section<Element> section, const Range& elements) {
    std::copy(elements.begin(), elements.end(), allocate(section, elements.size()).begin());
  }

  template <typename Texts>
  void set_texts(format::Section<std::uint32_t> offsets, format::Section<char> bytes, const Texts& texts) {
    const std::span<std::uint32_t> bounds = allocate(offsets, texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      bounds[i + 1] = bounds[i] + static_cast<std::uint32_t>(texts[i].size());
    }
    char* out = allocate(bytes, bounds.back()).data();
    for (const auto& text : texts) out = std::copy(text.begin(), text.end(), out);
  }

  /// Call it once all the other sections are complete.
  void set_page_checksums() {
    std::array<std::string_view, format::page_checksums.id> paged;
    for (std::size_t id = 0; id < paged.size(); ++id) {
      if (id != format::record_bytes.id) paged[id] = {bytes_[id].data(), sizes_[id]};
    }
    set(format::page_checksums, PageVerifier::checksums_of(paged));
  }

  void write(const Sink& sink, std::size_t games, std::size_t plies) const {
    struct Front {
      format::Header header;
      std::array<format::SectionEntry, format::section_count> entries;
    } front{};
    std::uint64_t offset = format::aligned(sizeof front);
    std::array<std::size_t, format::section_count> order{};
    std::iota(order.begin(), order.end(), 0);
    // The records go last, so that a truncated file loses only the last of them.
    std::stable_partition(order.begin(), order.end(),
                          [](std::size_t id) { return id != format::record_bytes.id; });
    format::SectionEntry* entry = front.entries.data();
    for (const std::size_t id : order) {
      *entry++ = {id, offset, sizes_[id], XXH3_64bits(bytes_[id].data(), bytes_[id].size())};
      offset += bytes_[id].size();
    }
    front.header = {format::magic, 0, format::version, format::section_count, offset, games, plies};
    std::string padded(format::aligned(sizeof front), '\0');
    std::memcpy(padded.data(), &front, sizeof front);
    front.header.checksum =
        XXH3_64bits(&padded[format::checked_header_start], padded.size() - format::checked_header_start);
    std::memcpy(padded.data(), &front.header, sizeof front.header);

    sink(padded);
    for (const std::size_t id : order) sink({bytes_[id].data(), bytes_[id].size()});
  }

 private:
  std::array<std::vector<char>, format::section_count> bytes_;
  std::array<std::size_t, format::section_count> sizes_{};
};

/// Numbers distinct texts. The empty text is number 0.
class TextTable {
 public:
  explicit TextTable(std::size_t most) : numbers_(2 * std::bit_ceil(most + 1)) {}

  std::uint32_t number(std::string_view text) {
    if (text.empty()) return 0;
    for (std::size_t at = XXH3_64bits(text.data(), text.size());; ++at) {
      std::uint32_t& number = numbers_[at & (numbers_.size() - 1)];
      if (number == 0) {
        number = static_cast<std::uint32_t>(texts_.size());
        texts_.push_back(text);
      }
      if (texts_[number] == text) return number;
    }
  }
  const std::vector<std::string_view>& texts() const { return texts_; }

 private:
  /// Open addressing, since std::unordered_map took a fifteenth of an import.
  std::vector<std::uint32_t> numbers_;
  std::vector<std::string_view> texts_{""};
};

/// Games of about one length share a block, so that little of it is padding. Returns each entry's slot.
std::vector<Slot> slots_by_length(std::span<const SegmentEntry> entries) {
  std::vector<Slot> next_slots;
  for (const SegmentEntry& entry : entries) {
    next_slots.resize(std::max(next_slots.size(), entry.game.steps.size() + 1));
    ++next_slots[entry.game.steps.size()];
  }
  std::exclusive_scan(next_slots.begin(), next_slots.end(), next_slots.begin(), Slot{0});
  std::vector<Slot> slots;
  slots.reserve(entries.size());
  for (const SegmentEntry& entry : entries) slots.push_back(next_slots[entry.game.steps.size()]++);
  return slots;
}

void lay_out_starts(Sections& out, const Placed& games, TextTable& texts) {
  std::vector<StartPosition> positions;
  std::unordered_map<std::uint32_t, std::uint16_t> number_of_fen;
  const auto numbers = out.allocate(format::starts, games.slots.size());
  for (std::size_t i = 0; i < games.slots.size(); ++i) {
    const Game& game = games.entries[i].game;
    if (game.origin.is_usual()) continue;
    const std::uint32_t fen = texts.number(game.origin.fen());
    const auto [known, is_new] =
        number_of_fen.try_emplace(fen, static_cast<std::uint16_t>(positions.size() + 1));
    if (is_new) {
      const Setup setup = game.start().setup();
      positions.push_back({setup.board, static_cast<std::uint32_t>(setup.move_number), fen,
                           static_cast<std::uint32_t>(index(setup.turn))});
    }
    numbers[games.slots[i]] = known->second;
  }
  out.set(format::start_positions, positions);
}

void lay_out_columns(Sections& out, const Placed& placed) {
  const std::size_t games = placed.slots.size();
  const auto times = out.allocate(format::times, games);
  const auto whites = out.allocate(format::whites, games);
  const auto blacks = out.allocate(format::blacks, games);
  const auto events = out.allocate(format::events, games);
  const auto urls = out.allocate(format::urls, games);
  const auto white_elos = out.allocate(format::white_elos, games);
  const auto black_elos = out.allocate(format::black_elos, games);
  const auto ecos = out.allocate(format::ecos, games);
  const auto plies = out.allocate(format::plies, games);
  const auto results = out.allocate(format::results, games);
  const auto speeds = out.allocate(format::speeds, games);
  const auto variants = out.allocate(format::variants, games);
  const auto sites = out.allocate(format::sites, games);
  const auto flags = out.allocate(format::flags, games);
  const auto record_places = out.allocate(format::record_places, games);
  const auto rounds = out.allocate(format::rounds, games);
  const auto chapters = out.allocate(format::chapters, games);
  const auto digests = out.allocate(format::digests, games);
  const auto editions = out.allocate(format::editions, games);
  const auto qualities = out.allocate(format::qualities, games);
  const auto endings = out.allocate(format::endings, games);
  const auto time_controls = out.allocate(format::time_controls, games);
  const auto openings = out.allocate(format::openings, games);
  const auto places = out.allocate(format::places, games);
  const auto round_keys = out.allocate(format::round_keys, games);
  TextTable names(5 * games);
  TextTable texts(4 * games);
  for (std::size_t i = 0; i < games; ++i) {
    const Game& game = placed.entries[i].game;
    const Slot slot = placed.slots[i];
    times[slot] = game.header.time.key();
    whites[slot] = names.number(game.header.white);
    blacks[slot] = names.number(game.header.black);
    events[slot] = names.number(game.header.event);
    places[slot] = names.number(game.header.place);
    round_keys[slot] = round_key(game.header);
    urls[slot] = texts.number(game.header.url);
    white_elos[slot] = game.header.white_elo;
    black_elos[slot] = game.header.black_elo;
    ecos[slot] = game.header.eco;
    plies[slot] = game.plies;
    results[slot] = game.header.result;
    speeds[slot] = game.header.speed;
    variants[slot] = game.header.variant;
    sites[slot] = game.header.site;
    flags[slot] = (game.truncated ? format::truncated_flag : 0) |
                  (game.ends_in_mate ? format::mate_flag : 0) |
                  (game.has_sidelines ? format::sidelines_flag : 0) |
                  (game.header.eco_is_derived ? format::derived_eco_flag : 0);
    record_places[slot] = placed.entries[i].record_place;
    rounds[slot] = texts.number(game.header.round);
    chapters[slot] = game.header.chapter;
    digests[slot] = placed.entries[i].digest;
    editions[slot] = placed.entries[i].edition;
    qualities[slot] = quality_of(game);
    openings[slot] = names.number(game.header.opening.stored());
    endings[slot] = game.header.ending;
    time_controls[slot] = texts.number(game.header.time_control);
  }
  lay_out_starts(out, placed, texts);
  out.set_texts(format::name_offsets, format::name_bytes, names.texts());
  out.set_texts(format::text_offsets, format::text_bytes, texts.texts());
}

void lay_out_ids(Sections& out, const Placed& games) {
  std::vector<GameId> ids(games.slots.size());
  IdIndex::Entries aliases;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Copy& copy = games.entries[i];
    ids[games.slots[i]] = copy.game.id;
    if (copy.own_id != copy.game.id) aliases.emplace_back(copy.own_id.value, games.slots[i]);
    for (const GameId former : copy.former_ids) aliases.emplace_back(former.value, games.slots[i]);
  }
  IdIndex(ids, std::move(aliases)).for_each_section([&](auto section, const auto& elements) {
    std::copy(elements.begin(), elements.end(), out.allocate(section, elements.size()).begin());
  });
}

/// By step code and square: the lanes of one block in which a step put that content there.
using BlockVisits = std::array<std::array<LaneMask, 64>, 16>;

void interleave(Slots games, std::span<StepRow> rows, BlockVisits& visits) {
  for (StepRow& row : rows) {
    row.low.fill(Step::padding().bits() & 0xffU);
    row.high.fill(Step::padding().bits() >> 8U);
  }
  const auto visit_board = [&](const Board& board, LaneMask lanes) {
    for (const Square square : all_squares) visits[index(board[square])][index(square)] |= lanes;
  };
  // Sorting has scattered the games over memory.
  for (const SegmentEntry* entry : games) {
    const std::vector<Step>& steps = entry->game.steps;
    for (std::size_t i = 0; i < steps.size(); i += 32) __builtin_prefetch(&steps[i]);
  }
  LaneMask usual_starts = 0;
  for (std::size_t lane = 0; lane < games.size(); ++lane) {
    const Game& game = games[lane]->game;
    if (game.origin.is_usual()) {
      usual_starts |= lane_bit(lane);
    } else {
      visit_board(game.start().board(), lane_bit(lane));
    }
    StepRow* row = rows.data();
    for (const Step step : game.steps) {
      row->low[lane] = static_cast<std::uint8_t>(step.bits());
      row->high[lane] = static_cast<std::uint8_t>(step.bits() >> 8U);
      visits[step.code()][index(step.to())] |= lane_bit(lane);
      ++row;
    }
  }
  visit_board(standard_board, usual_starts);
  for (std::size_t code = content_count; code < visits.size(); ++code) {
    for (std::size_t square = 0; square < 64; ++square) {
      visits[index(Step::piece_of_code(code))][square] |= visits[code][square];
    }
  }
}

/// Without drops neither count ever rises, so the last board has the fewest.
FinalMaterial final_material_of(const Game& game) {
  if (game.header.variant == Variant::crazyhouse || game.header.variant == Variant::bughouse) return {};
  Board board = game.origin.is_usual() ? standard_board : game.start().board();
  for (const Step step : game.steps) step.apply(board);
  // Written so that the compiler counts all squares at once.
  const auto count = [&](Piece first, Piece last) {
    std::uint8_t sum = 0;
    for (int square = 0; square < 64; ++square)
      sum += static_cast<std::uint8_t>(static_cast<std::uint8_t>(index(board[Square(square)]) -
                                                                 index(first)) <= index(last) - index(first));
    return sum;
  };
  return {{count(Piece::white_pawn, Piece::white_king), count(Piece::black_pawn, Piece::black_king)},
          {count(Piece::white_pawn, Piece::white_pawn), count(Piece::black_pawn, Piece::black_pawn)}};
}

/// `all` has a mask for each placement and block, by placement, so that a search reads only those that it
/// asks about.
void lay_out_visits(Sections& out, std::span<const LaneMask> all, std::size_t games) {
  const std::size_t blocks = all.size() / placement_count;
  const auto counts = out.allocate(format::visit_counts, placement_count);
  const auto is_selective = [games](std::uint32_t count) { return count != 0 && count != games; };
  for (std::size_t key = 0; key < placement_count; ++key) {
    for (const LaneMask lanes : all.subspan(key * blocks, blocks))
      counts[key] += static_cast<std::uint32_t>(std::popcount(lanes));
  }
  const auto selective = static_cast<std::size_t>(std::count_if(counts.begin(), counts.end(), is_selective));
  LaneMask* column = out.allocate(format::visits, selective * blocks).data();
  for (std::size_t key = 0; key < placement_count; ++key) {
    if (is_selective(counts[key])) column = std::copy_n(all.data() + key * blocks, blocks, column);
  }
}

void lay_out_steps(Sections& out, Slots slots) {
  const std::size_t blocks = (slots.size() + block_lanes - 1) / block_lanes;
  const auto games_of = [&](std::size_t block) {
    return slots.subspan(block * block_lanes, std::min(block_lanes, slots.size() - block * block_lanes));
  };
  const auto firsts = out.allocate(format::block_rows, blocks + 1);
  for (std::size_t block = 0; block < blocks; ++block) {
    std::size_t longest = 0;
    for (const SegmentEntry* entry : games_of(block)) longest = std::max(longest, entry->game.steps.size());
    firsts[block + 1] = firsts[block] + static_cast<std::uint32_t>(longest);
  }
  const auto rows = out.allocate(format::steps, firsts.back());
  const auto final_material = out.allocate(format::final_material, slots.size());
  std::vector<LaneMask> visits(placement_count * blocks);
  // Eight blocks fill a cache line of each placement's masks.
  constexpr std::size_t together = 8;
  parallel_for((blocks + together - 1) / together, [&](std::size_t group) {
    const std::size_t first = group * together;
    std::vector<BlockVisits> found(std::min(together, blocks - first));
    for (std::size_t i = 0, block = first; i < found.size(); ++i, ++block) {
      interleave(games_of(block), rows.subspan(firsts[block], firsts[block + 1] - firsts[block]), found[i]);
      std::transform(games_of(block).begin(), games_of(block).end(), &final_material[slot_of(block, 0)],
                     [](const SegmentEntry* entry) { return final_material_of(entry->game); });
    }
    for (std::size_t key = 0; key < placement_count; ++key) {
      for (std::size_t i = 0; i < found.size(); ++i)
        visits[key * blocks + first + i] = found[i][key / 64 + 1][key % 64];
    }
  });
  lay_out_visits(out, visits, slots.size());
}

}  // namespace

std::vector<Slot> write_segment(const Sink& sink, std::string_view collection,
                                std::span<const SegmentEntry> entries,
                                std::span<const std::string> record_blocks) {
  const Placed placed{entries, slots_by_length(entries)};
  std::vector<const SegmentEntry*> slots(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) slots[placed.slots[i]] = &entries[i];
  Sections sections;
  sections.set(format::collection_name, collection);
  const std::array<std::function<void()>, 4> tasks{
      [&] { lay_out_columns(sections, placed); }, [&] { lay_out_ids(sections, placed); },
      [&] { lay_out_steps(sections, slots); },
      [&] { sections.set_texts(format::record_offsets, format::record_bytes, record_blocks); }};
  parallel_for(tasks.size(), [&](std::size_t task) { tasks[task](); });
  std::size_t plies = 0;
  for (const SegmentEntry& entry : entries) plies += entry.game.plies;
  sections.set_page_checksums();
  sections.write(sink, entries.size(), plies);
  return placed.slots;
}

}  // namespace dejaboard::engine
