#include "api/forms/listing.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/forms/csv.hpp"
#include "api/forms/game_forms.hpp"
#include "base/parallel.hpp"
#include "collection/backup_marks.hpp"

namespace dejaboard::engine {
namespace {

using PlaceOf = std::function<GamePlace(std::size_t)>;
using Render = std::function<std::string(std::size_t, RecordReader&)>;

/// Unpacking a block of records takes as long as rendering many games, so a task usually has at least this
/// many.
constexpr std::size_t usual_grain = 256;

void write_in_order(std::size_t count, std::size_t grain, const PlaceOf& place_at, const Render& render,
                    const Sink& sink) {
  constexpr std::uint64_t largest_portion = 16'384;
  constexpr std::uint64_t bytes_at_once = std::uint64_t{64} << 20;
  // Games differ in size a thousandfold, so each portion is sized by the one before.
  for (std::size_t first = 0, portion = 32; first < count;) {
    std::vector<std::string> texts(std::min(portion, count - first));
    // Neighbours on disk are rendered together, so that each block of records is unpacked once.
    std::vector<std::size_t> order(texts.size());
    std::iota(order.begin(), order.end(), first);
    const auto key = [&](std::size_t number) {
      const GamePlace place = place_at(number);
      return std::pair(place.part, place.segment().record_place(place.slot));
    };
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return key(a) < key(b); });
    // Each thread gets several tasks, since games differ in size.
    const std::size_t share =
        order.size() <= grain ? grain : std::max(grain, order.size() / (8 * thread_count()));
    parallel_for((order.size() + share - 1) / share, [&](std::size_t number) {
      RecordReader records;
      for (std::size_t i = number * share; i < std::min(order.size(), (number + 1) * share); ++i)
        texts[order[i] - first] = render(order[i], records);
    });
    std::size_t bytes = 1;
    for (const std::string& text : texts) {
      sink(text);
      bytes += text.size();
    }
    first += texts.size();
    portion = static_cast<std::size_t>(
        std::clamp(texts.size() * bytes_at_once / bytes, std::uint64_t{1}, largest_portion));
  }
}

}  // namespace

void list_hits(const HitReader& hits, std::span<const GamePlace> places, const ListingOptions& options,
               std::size_t first, std::size_t offset, bool with_rounds, const Sink& sink, const Stop& stop) {
  const auto render = [&](std::size_t number, RecordReader& records) {
    if (options.format == Format::pgn) return hits.pgn(places[number], records, stop);
    const Hit hit = hits.shown(places[number], stop);
    switch (options.format) {
      case Format::json: return json_line(hit_json(hit));
      case Format::csv: return csv_row(hit.row(), hit.kind());
      default:
        return hit_text(hit, offset + first + number + 1, first + number < options.boards, options.style,
                        with_rounds);
    }
  };
  write_in_order(
      places.size(), hits.search().woke_threads() ? 1 : usual_grain,
      [&](std::size_t number) { return places[number]; }, render, sink);
}

void export_games(const Snapshot& snapshot, Format format, const Sink& sink, const Stop& stop) {
  std::optional<BackupMarks> marks;
  if (snapshot.has_all_copies && format == Format::pgn) marks.emplace(snapshot);
  for (std::size_t part_number = 0; part_number < snapshot.parts.size(); ++part_number) {
    const Part& part = snapshot.parts[part_number];
    // An export is often a backup, which must not pass damage on in silence.
    part.segment->verify();
    const std::vector<Slot> slots = part.segment->slots_in_record_order(part.hidden);
    const auto place_at = [&](std::size_t number) {
      return GamePlace{&snapshot, part_number, slots[number]};
    };
    const auto render = [&](std::size_t number, RecordReader& records) {
      stop.check();
      const GamePlace place = place_at(number);
      if (format == Format::json) return json_line(exported_game_json(place));
      return marks ? with_backup_mark(game_pgn(place, records), marks->of(place)) : game_pgn(place, records);
    };
    write_in_order(slots.size(), usual_grain, place_at, render, sink);
    part.segment->release_pages();
  }
}

}  // namespace dejaboard::engine
