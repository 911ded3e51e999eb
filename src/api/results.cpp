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
#include "api/means.hpp"
#include "api/summaries/summarise.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"

namespace dejaboard {

Results::Results(std::shared_ptr<const engine::Snapshot> snapshot, Query query, const Stop& stop)
    : snapshot_(std::move(snapshot)),
      query_(std::move(query)),
      search_(
          std::make_shared<engine::Search>(snapshot_->parts, *query_.query_, engine::chosen_means(), stop)) {}

std::size_t Results::total() const { return search_->total(); }
std::size_t Results::size() const { return search_->page().size(); }
double Results::milliseconds() const { return search_->milliseconds(); }
std::string_view Results::instruction_set() const { return search_->instruction_set(); }

Hit Results::hit(std::size_t number, const Stop& stop) const {
  const engine::Found& found = search_->page().at(number);
  engine::RecordReader records;
  return {snapshot_, {search_->explain(found, stop), place_of(found, *snapshot_), records}};
}

Game Results::game(std::size_t number) const {
  const engine::Found& found = search_->page().at(number);
  return {snapshot_, found.part, found.slot};
}

void Results::write(const ListingOptions& options, const Sink& sink, const Stop& stop) const {
  if (options.format == Format::csv && options.first == 0) sink(engine::csv_header(query_.is_near()));
  list_hits(*search_, *snapshot_, options, query_.offset() + 1, sink, stop);
}

void Results::to_arrow(ArrowArrayStream* stream, const Stop& stop) const {
  static constexpr std::size_t batch_size = 65'536;
  engine::export_stream(
      engine::hit_fields(query_.is_near()),
      [*this, stop, first = std::size_t{0}]() mutable {
        const auto batch = std::span(search_->page()).subspan(first, std::min(batch_size, size() - first));
        first += batch.size();
        return hit_columns(*search_, *snapshot_, batch, query_.is_near(), stop);
      },
      *stream);
}

std::string Results::json(const Advice* advice, const Stop& stop) const {
  Json answer{{"total", total()}, {"searched", snapshot_->games()}, {"search_ms", milliseconds()}};
  if (!snapshot_->partial.empty()) answer["partial"] = snapshot_->partial;
  if (advice != nullptr) {
    Json& without = answer["without"] = Json::array();
    for (const DroppedClue& dropped : advice->without)
      without.push_back({{"clue", dropped.clue}, {"games", dropped.games}, {"field", dropped.field}});
    answer["without_is_complete"] = advice->is_complete;
  }
  if (advice != nullptr) answer["notes"] = notes(stop);
  if (const std::optional<Summary> whole = summary()) answer["summary"] = engine::summary_json(*whole);
  engine::RecordReader records;
  Json& hits = answer["hits"] = Json::array();
  for (const engine::Found& found : search_->page())
    hits.push_back(engine::hit_json({search_->explain(found, stop), place_of(found, *snapshot_), records}));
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
  for (const engine::Found& found : search_->page())
    boards.push_back(hit_picture(search_->explain(found, stop), query_.offset() + boards.size() + 1));
  return sheet_of(boards, form);
}

}  // namespace dejaboard
