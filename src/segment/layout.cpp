#include "segment/layout.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "notation/rounds.hpp"
#include "segment/format.hpp"
#include "segment/id_index.hpp"
#include "segment/move_layout.hpp"
#include "segment/sections.hpp"

namespace dejaboard::engine {
namespace {

/// The games in the order of memory, which is quicker to read than the order of slots, and the slot of each.
struct Placed {
  std::span<const SegmentEntry> entries;
  std::vector<Slot> slots;
};

/// Numbers distinct texts. The empty text is number 0.
class TextTable {
 public:
  std::uint32_t number(std::string_view text) {
    if (text.empty()) return 0;
    const auto hash = static_cast<std::uint32_t>(XXH3_64bits(text.data(), text.size()));
    for (std::size_t at = hash;; ++at) {
      Entry& entry = entries_[at & (entries_.size() - 1)];
      if (entry.number == 0) return add(text, hash, entry);
      if (entry.hash == hash && texts_[entry.number] == text) return entry.number;
    }
  }
  const std::vector<std::string_view>& texts() const { return texts_; }

 private:
  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;
  };

  std::uint32_t add(std::string_view text, std::uint32_t hash, Entry& free) {
    const auto number = static_cast<std::uint32_t>(texts_.size());
    free = {hash, number};
    texts_.push_back(text);
    if (2 * texts_.size() > entries_.size()) grow();
    return number;
  }

  void grow() {
    for (const Entry entry : std::exchange(entries_, std::vector<Entry>(4 * entries_.size()))) {
      if (entry.number == 0) continue;
      std::size_t at = entry.hash;
      while (entries_[at & (entries_.size() - 1)].number != 0) ++at;
      entries_[at & (entries_.size() - 1)] = entry;
    }
  }

  /// Open addressing, since std::unordered_map took a fifteenth of an import.
  std::vector<Entry> entries_ = std::vector<Entry>(64);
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
  TextTable names;
  TextTable texts;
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
                  (game.has_variations ? format::variations_flag : 0) |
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

}  // namespace

Layout lay_out_games(std::span<const SegmentEntry> entries, std::span<const std::string> record_blocks) {
  Placed placed{entries, slots_by_length(entries)};
  std::vector<GameMoves> moves(entries.size());
  Layout layout;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    moves[placed.slots[i]] = GameMoves(entries[i].game);
    layout.plies += entries[i].game.plies;
  }
  Sections& sections = layout.sections;
  const std::array<std::function<void()>, 4> tasks{
      [&] { lay_out_columns(sections, placed); }, [&] { lay_out_ids(sections, placed); },
      [&] { lay_out_moves(sections, moves); },
      [&] { sections.set_texts(format::record_offsets, format::record_bytes, record_blocks); }};
  parallel_for(tasks.size(), [&](std::size_t task) { tasks[task](); });
  layout.slots = std::move(placed.slots);
  return layout;
}

}  // namespace dejaboard::engine
