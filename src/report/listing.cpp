#include "report/listing.hpp"

#include <tbb/parallel_for.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "report/game_json.hpp"
#include "report/game_pgn.hpp"
#include "report/game_text.hpp"
#include "report/hit_csv.hpp"

namespace dejaboard {
namespace {

using PlaceOf = std::function<GamePlace(std::size_t)>;
using Render = std::function<std::string(std::size_t, RecordReader&)>;

void write_in_order(std::size_t count, const PlaceOf& place_of, const Render& render, const Sink& sink) {
  constexpr std::size_t largest_portion = 16'384;
  constexpr std::size_t bytes_at_once = std::size_t{64} << 20;
  constexpr std::size_t grain = 256;
  // Games differ in size a thousandfold, so each portion is sized by the one before.
  for (std::size_t first = 0, portion = 32; first < count;) {
    std::vector<std::string> texts(std::min(portion, count - first));
    // Neighbours on disk are rendered together, so that each block of records is unpacked once.
    std::vector<std::size_t> order(texts.size());
    std::iota(order.begin(), order.end(), first);
    const auto key = [&](std::size_t number) {
      const GamePlace place = place_of(number);
      return std::pair(place.part, place.part->segment->record_place(place.slot));
    };
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return key(a) < key(b); });
    const auto render_range = [&](const tbb::blocked_range<std::size_t>& range) {
      RecordReader records;
      for (std::size_t i = range.begin(); i < range.end(); ++i)
        texts[order[i] - first] = render(order[i], records);
    };
    const tbb::blocked_range<std::size_t> all(0, order.size(), grain);
    if (all.is_divisible()) {
      tbb::parallel_for(all, render_range);
    } else {
      render_range(all);
    }
    std::size_t bytes = 1;
    for (const std::string& text : texts) {
      sink(text);
      bytes += text.size();
    }
    first += texts.size();
    portion = std::clamp(texts.size() * bytes_at_once / bytes, std::size_t{1}, largest_portion);
  }
}

}  // namespace

void list_hits(const Search& search, const ListingOptions& options, const Sink& sink) {
  const std::vector<Found>& page = search.page();
  const auto render = [&](std::size_t number, RecordReader& records) {
    const Hit hit = search.hit(page[number]);
    switch (options.format) {
      case Format::json: return json_line(hit_json(hit));
      case Format::pgn: return hit_pgn(hit, records);
      case Format::csv: return hit_csv(hit);
      default: return hit_text(hit, options.first_rank + number, number < options.boards, options.style);
    }
  };
  write_in_order(
      page.size(), [&](std::size_t number) { return page[number].place; }, render, sink);
}

void export_games(const Snapshot& snapshot, Format format, const Sink& sink) {
  for (const SnapshotPart& part : snapshot.parts) {
    // An export is often a backup, which must not pass damage on in silence.
    part.segment->verify();
    const std::vector<Slot> slots = part.segment->slots_in_record_order(part.hidden);
    const auto place_of = [&](std::size_t number) { return GamePlace{&part, slots[number]}; };
    const auto render = [&](std::size_t number, RecordReader& records) {
      return format == Format::json ? json_line(exported_game_json(place_of(number)))
                                    : game_pgn(place_of(number), records);
    };
    write_in_order(slots.size(), place_of, render, sink);
    part.segment->release_pages();
  }
}

}  // namespace dejaboard
