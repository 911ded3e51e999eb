#include <fmt/core.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/forms/game_forms.hpp"
#include "api/forms/hit_table.hpp"
#include "api/forms/listing.hpp"
#include "api/forms/summary_forms.hpp"
#include "api/process_settings.hpp"
#include "api/summaries/summarise.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"

namespace dejaboard {

namespace {

using Text = engine::Corpus::Text;

std::span<const engine::Found> hit_of(const engine::Search& search, std::size_t number) {
  return {&search.page().at(number), 1};
}

/// Calls `visit` with each window's places, and with the number of its first game.
void for_each_window(const engine::Corpus& corpus, std::span<const engine::Found> found, Text text,
                     const Stop& stop,
                     const std::function<void(std::span<const engine::GamePlace>, std::size_t)>& visit) {
  for (std::size_t first = 0; first < found.size(); first += engine::Corpus::widest_window) {
    const std::size_t count = std::min(engine::Corpus::widest_window, found.size() - first);
    visit(corpus.window(found.subspan(first, count), text, stop).places, first);
  }
}

}  // namespace

Results::Results(std::shared_ptr<const engine::Corpus> corpus, Query query, const Stop& stop)
    : corpus_(std::move(corpus)),
      query_(std::move(query)),
      search_(std::make_shared<engine::Search>(
          corpus_->search(*query_.query_, engine::chosen_execution(), stop))) {}

std::size_t Results::total() const { return search_->total(); }
std::size_t Results::size() const { return search_->page().size(); }
double Results::milliseconds() const { return search_->milliseconds(); }
std::string_view Results::instruction_set() const { return search_->instruction_set(); }

Hit Results::hit(std::size_t number, const Stop& stop) const {
  const engine::Window window = corpus_->window(hit_of(*search_, number), Text::wanted, stop);
  engine::RecordReader records;
  return {window.snapshot, engine::Hit::found(*search_, window.places.front(), records, stop)};
}

Game Results::game(std::size_t number) const {
  const engine::Window window = corpus_->window(hit_of(*search_, number), Text::wanted, {});
  return {window.snapshot, window.places.front().part, window.places.front().slot};
}

void Results::write(const ListingOptions& options, const Sink& sink, const Stop& stop) const {
  if (options.format == Format::csv && options.first == 0) sink(engine::csv_header(query_.is_near()));
  const auto rest = std::span(search_->page()).subspan(std::min(options.first, size()));
  for_each_window(*corpus_, rest.first(std::min(options.count, rest.size())),
                  options.format == Format::pgn ? Text::wanted : Text::unwanted, stop,
                  [&](std::span<const engine::GamePlace> places, std::size_t first) {
                    list_hits(*search_, places, options, options.first + first, query_.offset(), sink, stop);
                  });
}

void Results::to_arrow(ArrowArrayStream* stream, const Stop& stop) const {
  engine::export_stream(
      engine::hit_fields(query_.is_near()),
      [*this, stop, first = std::size_t{0}]() mutable {
        const auto batch = std::span(search_->page())
                               .subspan(first, std::min(engine::Corpus::widest_window, size() - first));
        first += batch.size();
        return hit_columns(*search_, corpus_->window(batch, Text::unwanted, stop).places, query_.is_near(),
                           stop);
      },
      *stream);
}

std::string Results::json(const Advice* advice, const Stop& stop) const {
  Json answer{{"total", total()}, {"searched", corpus_->games()}, {"search_ms", milliseconds()}};
  if (const engine::Snapshot* whole = corpus_->whole(); whole != nullptr && !whole->partial.empty())
    answer["partial"] = whole->partial;
  if (advice != nullptr) {
    Json& without = answer["without"] = Json::array();
    for (const DroppedClue& dropped : advice->without)
      without.push_back({{"clue", dropped.clue}, {"games", dropped.games}, {"field", dropped.field}});
    answer["without_is_complete"] = advice->is_complete;
  }
  if (advice != nullptr) answer["notes"] = notes(stop);
  if (const std::optional<Summary> whole = summary()) answer["summary"] = engine::summary_json(*whole);
  Json& hits = answer["hits"] = Json::array();
  for_each_window(*corpus_, search_->page(), Text::unwanted, stop,
                  [&](std::span<const engine::GamePlace> places, std::size_t) {
                    engine::RecordReader records;
                    for (const engine::GamePlace place : places)
                      hits.push_back(engine::hit_json(engine::Hit::found(*search_, place, records, stop)));
                  });
  return json_line(answer);
}

std::optional<Summary> Results::summary() const {
  if (!query_.has_summary()) return std::nullopt;
  return summarise(*query_.query_, total(), search_->tallies());
}

std::string Results::sheet(Form form, const Stop& stop) const {
  if (size() > most_on_sheet)
    throw InputError({Field{"limit"}, fmt::format(" can be up to {} for a sheet", most_on_sheet)});
  std::vector<engine::CaptionedBoard> boards;
  const engine::Window window = corpus_->window(search_->page(), Text::unwanted, stop);
  for (const engine::GamePlace place : window.places)
    boards.push_back(hit_picture(search_->explain(place.segment(), place.slot, stop),
                                 query_.offset() + boards.size() + 1));
  return sheet_of(boards, form);
}

}  // namespace dejaboard
