#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/forms/csv.hpp"
#include "api/forms/exercises.hpp"
#include "api/forms/game_forms.hpp"
#include "api/forms/hit_batches.hpp"
#include "api/forms/hit_positions.hpp"
#include "api/forms/listing.hpp"
#include "api/forms/move_forms.hpp"
#include "api/forms/request_forms.hpp"
#include "api/forms/summary_forms.hpp"
#include "api/process_settings.hpp"
#include "api/summaries/board_outcomes.hpp"
#include "api/summaries/summarise.hpp"
#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"
#include "query/spec/derived.hpp"

namespace dejaboard {

namespace {

using Text = engine::Corpus::Text;

std::span<const engine::Found> hit_of(const engine::Search& search, std::size_t number) {
  return {&search.page().at(number), 1};
}

/// Calls `visit` with each window's places, and with the number of its first game.
void for_each_window(const engine::Corpus& corpus, const engine::Search& search,
                     std::span<const engine::Found> found, Text text, const Stop& stop,
                     const std::function<void(std::span<const engine::GamePlace>, std::size_t)>& visit) {
  for (std::size_t first = 0; first < found.size(); first += engine::Corpus::widest_window) {
    const std::size_t count = std::min(engine::Corpus::widest_window, found.size() - first);
    visit(corpus.window(search, found.subspan(first, count), text, stop).places, first);
  }
}

engine::Search search_of(const engine::Corpus& corpus, const engine::Query& query, const Stop& stop) {
  try {
    return corpus.search(query, engine::chosen_execution(), stop);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::timed_out) throw;
    throw Error(error.code(),
                std::string(error.what()) + "; fewer zones, shifts or games make a search quicker");
  }
}

/// A search that asks nothing of the play, or only what did not happen, says nothing about variations
/// unasked.
engine::Query counting_variations(engine::Query query, const engine::SearchSpec& spec) {
  query.counts_variations = spec.describes_position() || spec.find<engine::clue::Anytime>() != nullptr;
  return query;
}

Json hits_json(const engine::Corpus& corpus, const engine::HitReader& reader, const Stop& stop) {
  const engine::Search& search = reader.search();
  Json::array_t hits(search.page().size());
  for_each_window(corpus, search, search.page(), reader.text(), stop,
                  [&](std::span<const engine::GamePlace> places, std::size_t first) {
                    const std::size_t tasks = search.woke_threads() ? places.size() : 1;
                    parallel_for(tasks, [&](std::size_t task) {
                      for (std::size_t i = task; i < places.size(); i += tasks)
                        hits[first + i] = engine::hit_json(reader.shown(places[i], stop));
                    });
                  });
  return hits;
}

/// With `side` and no drawing, the colour in `by` chooses no games. It is then dropped with `side`, since it
/// would mean something else alone.
std::vector<ClueInfo> without_idle_colour(std::vector<ClueInfo> clues, const engine::Doer& doer) {
  const auto from = [&](std::string_view field) {
    return std::find_if(clues.begin(), clues.end(),
                        [&](const ClueInfo& each) { return each.field == field; });
  };
  const auto by = from("by");
  if (by == clues.end() || !doer.is_subject || doer.is_drawn) return clues;
  Changes& with_side = from("side")->changes;
  with_side.insert(with_side.end(), by->changes.begin(), by->changes.end());
  clues.erase(by);
  return clues;
}

Json dropped_clues_json(const std::vector<DroppedClue>& clues) {
  Json list = Json::array();
  for (const DroppedClue& each : clues)
    list.push_back({{"clue", each.clue},
                    {"games", each.games},
                    {"field", each.field},
                    {"text", each.text},
                    {"changes", engine::options_json(each.changes)}});
  return list;
}

}  // namespace

Results::Results(Games games, const Query& query, const Stop& stop)
    : games_(std::move(games)),
      understanding_(query.has_words() || query.has_picture() ? std::optional(games_.understand(query, stop))
                                                              : std::nullopt),
      query_(understanding_ ? understanding_->query : query),
      compiled_(std::make_shared<engine::Query>(games_.compile(*query_.spec_))),
      search_(std::make_shared<engine::Search>(
          search_of(*games_.corpus_, counting_variations(*compiled_, *query_.spec_), stop))) {}

std::size_t Results::total() const { return search_->total(); }
std::size_t Results::in_variations() const { return search_->in_variations(); }
std::size_t Results::size() const { return search_->page().size(); }
std::size_t Results::fitting() const {
  return std::min(size(), total() - std::min(total(), query_.offset()));
}
std::size_t Results::size_in(Format format) const {
  return format == Format::pgn && !query_.limit() && total() > 0 ? fitting() : size();
}
double Results::milliseconds() const { return search_->milliseconds(); }
std::string_view Results::instruction_set() const { return search_->instruction_set(); }

Hit Results::hit(std::size_t number, const Stop& stop) const {
  const engine::Window window =
      games_.corpus_->window(*search_, hit_of(*search_, number), Text::wanted, stop);
  return {window.snapshot, engine::HitReader(*search_, *query_.spec_).shown(window.places.front(), stop)};
}

Game Results::game(std::size_t number, const Stop& stop) const {
  const engine::Window window =
      games_.corpus_->window(*search_, hit_of(*search_, number), Text::wanted, stop);
  return {window.snapshot, window.places.front().part, window.places.front().slot};
}

void Results::write(const ListingOptions& options, const Sink& sink, const Stop& stop) const {
  if (options.format == Format::csv && options.first == 0)
    sink(engine::csv_header(query_.has_scores() ? engine::RowKind::near_miss : engine::RowKind::hit));
  const auto page = std::span(search_->page()).first(size_in(options.format));
  const auto rest = page.subspan(std::min(options.first, page.size()));
  const bool with_rounds = query_.spec_->find<engine::clue::Round>() != nullptr ||
                           query_.spec_->find<engine::clue::Name<engine::clue::NameOf::event>>() != nullptr;
  const engine::HitReader reader(*search_, *query_.spec_);
  for_each_window(*games_.corpus_, *search_, rest.first(std::min(options.count, rest.size())),
                  options.format == Format::pgn ? Text::wanted : reader.text(), stop,
                  [&](std::span<const engine::GamePlace> places, std::size_t first) {
                    list_hits(reader, places, options, options.first + first, query_.offset(), with_rounds,
                              sink, stop);
                  });
}

void Results::to_arrow(ArrowArrayStream* stream, const Stop& stop) const {
  engine::export_stream(
      engine::hit_fields(query_.has_scores()),
      [*this, stop, first = std::size_t{0}]() mutable {
        const auto batch = std::span(search_->page())
                               .subspan(first, std::min(engine::Corpus::widest_window, size() - first));
        first += batch.size();
        const engine::HitReader reader(*search_, *query_.spec_);
        return hit_columns(reader, games_.corpus_->window(*search_, batch, reader.text(), stop).places,
                           query_.has_scores(), stop);
      },
      *stream);
}

void Results::moves_to_arrow(ArrowArrayStream* stream, const Stop& stop) const {
  engine::export_stream(
      engine::move_fields(),
      [*this, stop, first = std::size_t{0}]() mutable {
        constexpr std::size_t games_a_batch = 1024;
        std::vector<engine::Column> table;
        // A batch without rows would end the stream.
        do {
          const auto batch =
              std::span(search_->page()).subspan(first, std::min(games_a_batch, size() - first));
          first += batch.size();
          table = move_columns(games_.corpus_->window(*search_, batch, Text::wanted, stop).places,
                               query_.has_variations(), stop);
        } while (table.front().size() == 0 && first < size());
        return table;
      },
      *stream);
}

std::vector<std::string> Results::partial() const {
  const engine::Snapshot* whole = games_.corpus_->whole();
  if (whole == nullptr) return {};
  // On a public site, an account can be both the owner's and a visitor's.
  const std::set<std::string> names(whole->partial.begin(), whole->partial.end());
  return {names.begin(), names.end()};
}

std::string Results::json(const Advice* advice, const Stop& stop, std::size_t nearest_count) const {
  const engine::Corpus& corpus = *games_.corpus_;
  Json answer{{"total", total()}, {"searched", corpus.games()}, {"search_ms", milliseconds()}};
  if (in_variations() != 0) answer["in_variations"] = in_variations();
  if (const std::vector<std::string> names = partial(); !names.empty()) answer["partial"] = names;
  if (query_.spec_->is_browsing()) answer["browsing"] = true;
  if (understanding_) answer["understood"] = engine::understanding_json(*understanding_);
  if (advice != nullptr) {
    answer["has_clues"] = !query_.spec_->clues.empty();
    answer["has_drawing"] = compiled_->has_drawing();
    answer["clues"] = engine::clues_json(without_idle_colour(query_.clues(), compiled_->doer));
    answer["without"] = dropped_clues_json(advice->without);
    answer["without_is_complete"] = advice->is_complete;
    answer["notes"] = notes(stop);
  }
  if (const std::optional<Summary> whole = summary(stop)) answer["summary"] = engine::summary_json(*whole);
  answer["hits"] = hits_json(corpus, {*search_, *query_.spec_}, stop);

  const auto json_of_fallback = [&](const Results& other) -> Json {
    Json hits = hits_json(corpus, {*other.search_, *other.query_.spec_}, stop);
    const Changes changes = engine::ChangesFrom(*query_.spec_).to(*other.query_.spec_);
    return {{"total", other.total()}, {"changes", engine::options_json(changes)}, {"hits", std::move(hits)}};
  };
  if (const std::optional<Results> unplayed = advice != nullptr ? variations_instead(stop) : std::nullopt)
    answer["variations"] = json_of_fallback(*unplayed);

  // The exact hits lead a search for near misses too, unless they were shifted, so `offset` can skip them.
  if (advice != nullptr && total() > 0 && !query_.is_near() && !query_.spec_->shift) {
    if (std::optional<engine::SearchSpec> near = nearest_instead(*query_.spec_, 0)) {
      near->limit = query_.spec_->limit;
      answer["near_changes"] = engine::options_json(engine::ChangesFrom(*query_.spec_).to(*near));
    }
  }

  // Near misses come last, so that the exact hits are not lost if they take too long.
  try {
    if (const std::optional<Results> near = nearest(nearest_count, stop))
      answer["nearest"] = json_of_fallback(*near);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::timed_out) throw;
    answer["nearest_timed_out"] = true;
  }
  return json_line(answer);
}

std::optional<Summary> Results::summary(const Stop& stop) const {
  if (!query_.has_summary()) return std::nullopt;
  return summarise(
      *query_.spec_, *compiled_, search_->tallies(),
      [&](const std::vector<engine::SearchSpec>& specs) {
        std::vector<engine::Query> queries;
        queries.reserve(specs.size());
        for (const engine::SearchSpec& spec : specs) queries.push_back(games_.compile(spec));
        return outcomes_of_boards(std::move(queries), [&](const engine::Query& query) {
          return search_of(*games_.corpus_, query, stop).tallies();
        });
      },
      stop);
}

std::string Results::sheet(Form form, const Stop& stop) const {
  if (size() > most_on_sheet)
    throw InputError({Field{"limit"}, fmt::format(" can be up to {} for a sheet", most_on_sheet)});
  std::vector<engine::CaptionedBoard> boards;
  const engine::HitReader reader(*search_, *query_.spec_);
  const engine::Window window = games_.corpus_->window(*search_, search_->page(), reader.text(), stop);
  for (const engine::GamePlace place : window.places)
    boards.push_back(hit_picture(reader.shown(place, stop), query_.offset() + boards.size() + 1));
  return sheet_of(boards, form, stop);
}

std::size_t Results::size_of_worksheet() const {
  return query_.limit() ? size() : std::min(size_in(Format::pgn), most_on_sheet);
}

std::string Results::worksheet(const Stop& stop) const {
  if (size_of_worksheet() > most_on_sheet)
    throw InputError({Field{"limit"}, fmt::format(" can be up to {} for a worksheet", most_on_sheet)});
  const engine::HitReader reader(*search_, *query_.spec_);
  const engine::Window window = games_.corpus_->window(
      *search_, std::span(search_->page()).first(size_of_worksheet()), reader.text(), stop);
  std::vector<engine::Hit> hits;
  fetching_together(window.places.size(),
                    [&](std::size_t number) { hits.push_back(reader.found(window.places[number], stop)); });
  return worksheet_of(hits, stop);
}

}  // namespace dejaboard
