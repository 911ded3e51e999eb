#include <fmt/core.h>

#include <algorithm>

#include "notation/game_terms.hpp"
#include "notation/text.hpp"
#include "notation/unicode.hpp"
#include "report/game_json.hpp"
#include "search/advice.hpp"
#include "search/motifs.hpp"
#include "search/query_options.hpp"
#include "search/search.hpp"
#include "server/json_io.hpp"
#include "server/routes.hpp"

namespace dejaboard {
namespace {

constexpr std::size_t largest_page = 1000;
constexpr std::size_t deepest_offset = 1'000'000;
constexpr std::size_t deepest_near_offset = 10'000;

std::vector<std::string> texts_of(const Json& value, std::string_view name) {
  if (!value.is_array()) return {text_of(value, name)};
  std::vector<std::string> texts;
  for (const Json& item : value) texts.push_back(text_of(item, name));
  return texts;
}

Query query_of(const Json& body) {
  OptionValues values;
  for (const auto& field : body.items()) {
    std::string name = field.key();
    if (name == "pattern" || name == "in" || name == "count" || name == "advice") continue;
    std::replace(name.begin(), name.end(), '_', '-');
    const std::span options = query_options();
    const auto option = std::find_if(options.begin(), options.end(),
                                     [&](const QueryOption& each) { return each.name == name; });
    if (option == options.end())
      throw InputError(fmt::format("'{}' is not an option of a search", excerpt(field.key())));
    if (option->kind == QueryOption::Kind::flag) {
      if (flag_field(body, field.key())) values[name] = {""};
    } else if (!field.value().is_null()) {
      values[name] = texts_of(field.value(), field.key());
    }
  }
  const std::optional<std::string> pattern = text_field(body, "pattern");
  if (!pattern && values.empty()) throw InputError("a search needs a pattern, which may be \"\"");
  Query query = parse_query(pattern.value_or(""), values);
  if (!values.contains("limit")) query.limit = Query::usual_limit;
  if (flag_field(body, "count")) query = only_counting(std::move(query));
  if (query.limit > largest_page)
    throw InputError(fmt::format("limit can be up to {}; use offset for more", largest_page));
  if (const std::size_t deepest = query.near ? deepest_near_offset : deepest_offset; query.offset > deepest) {
    throw InputError(fmt::format("offset can be up to {}", with_commas(deepest)));
  }
  return query;
}

}  // namespace

Response post_search(Services& services, Request& request) {
  const Json body = object_in(request);
  const Query query = query_of(body);
  const auto names = body.find("in");
  const WorkTurn turn(services);
  const auto snapshot = services.library.shared_snapshot(
      names == body.end() || names->is_null() ? std::vector<std::string>() : texts_of(*names, "in"));
  const Search search(*snapshot, query);
  Json answer{
      {"total", search.total()}, {"searched", snapshot->games()}, {"search_ms", search.milliseconds()}};
  if (flag_field(body, "advice")) {
    Json& without = answer["without"] = Json::array();
    for (const DroppedClue& dropped :
         search.total() == 0 ? clues_worth_dropping(*snapshot, query) : std::vector<DroppedClue>()) {
      without.push_back({{"clue", dropped.clue}, {"games", dropped.games}});
    }
  }
  Json& hits = answer["hits"] = Json::array();
  for (const Found& found : search.page()) hits.push_back(hit_json(search.hit(found)));
  return json_response(answer);
}

Response get_game(Services& services, Request& request) {
  const WorkTurn turn(services);
  const auto snapshot = services.library.shared_snapshot();
  const std::optional<GameId> id = parse_game_id(last_segment(request));
  const std::optional<GamePlace> place = id ? snapshot->find(*id) : std::nullopt;
  if (!place)
    throw HttpError(404, "unknown_game",
                    fmt::format("the library has no game '{}'", excerpt(last_segment(request))));
  return json_response(replay_json(*place));
}

Response get_motifs(Services& /*services*/, Request& /*request*/) {
  Json list = Json::array();
  for (const Motif& motif : motifs()) {
    list.push_back(
        {{"name", motif.name}, {"description", motif.description}, {"definitions", motif.definitions()}});
  }
  return json_response({{"motifs", list}});
}

}  // namespace dejaboard
