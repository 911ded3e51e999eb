#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/forms/game_forms.hpp"
#include "api/forms/listing.hpp"
#include "api/means.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"

namespace dejaboard {
namespace {

/// Gives false if the time ran out.
template <typename Work>
bool ends_in_time(const Work& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::timed_out) throw;
    return false;
  }
}

/// Programs read these texts in `without`, so they stay as the command spells them.
std::string clue_text(const engine::Loosening& loosening) {
  if (!loosening.term.empty()) return loosening.term;
  std::string option = "--" + loosening.field;
  std::replace(option.begin(), option.end(), '_', '-');
  return loosening.field == engine::ToMove::field ? "the side to move" : option;
}

}  // namespace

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
  return {snapshot_, {search_->explain(found, stop), place_of(found, *snapshot_)}};
}

Game Results::game(std::size_t number) const {
  const engine::Found& found = search_->page().at(number);
  return {snapshot_, found.part, found.slot};
}

void Results::write(const ListingOptions& options, const Sink& sink, const Stop& stop) const {
  if (options.format == Format::csv) sink(engine::csv_header(query_.is_near()));
  list_hits(*search_, *snapshot_, options, query_.offset() + 1, sink, stop);
}

std::string Results::json(const Advice* advice, const Stop& stop) const {
  Json answer{{"total", total()}, {"searched", snapshot_->games()}, {"search_ms", milliseconds()}};
  if (advice != nullptr) {
    Json& without = answer["without"] = Json::array();
    for (const DroppedClue& dropped : advice->without)
      without.push_back({{"clue", dropped.clue}, {"games", dropped.games}, {"field", dropped.field}});
    answer["without_is_complete"] = advice->is_complete;
  }
  Json& hits = answer["hits"] = Json::array();
  for (const engine::Found& found : search_->page())
    hits.push_back(engine::hit_json({search_->explain(found, stop), place_of(found, *snapshot_)}));
  return json_line(answer);
}

Advice Results::advice(std::size_t nearest, const Stop& stop, Seconds budget) const {
  Advice advice;
  if (total() > 0) return advice;
  const engine::Query& query = *query_.query_;
  const Stop in_budget = stop.within(budget);
  if (std::optional<engine::Query> near = nearest > 0 ? nearest_instead(query, nearest) : std::nullopt) {
    // Half is kept for the clues.
    ends_in_time(
        [&] { advice.nearest = Results(snapshot_, Query(std::move(*near)), in_budget.within(budget / 2)); });
  }
  advice.is_complete = ends_in_time([&] {
    for (engine::Loosening& loosening : loosenings_of(query)) {
      // Without its last square, a search for near misses has nothing to be near to.
      if (query.near && loosening.query.pattern().constrained().empty()) continue;
      loosening.query.limit = 0;
      const std::size_t games =
          engine::Search(snapshot_->parts, loosening.query, engine::chosen_means(), in_budget).total();
      if (games > 0) advice.without.push_back({loosening.field, clue_text(loosening), games});
    }
  });
  std::stable_sort(advice.without.begin(), advice.without.end(),
                   [](const DroppedClue& a, const DroppedClue& b) { return a.games < b.games; });
  const auto* squares = query.position.find<engine::Squares>();
  advice.needs_several_changes =
      advice.is_complete && advice.without.empty() && squares != nullptr && squares->constrained().several();
  return advice;
}

}  // namespace dejaboard
