#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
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

std::vector<Option> options_in(const Json& body) {
  static const std::vector<OptionInfo> known = search_options();
  std::vector<Option> options;
  for (const auto& field : body.items()) {
    std::string name = field.key();
    if (name == "pattern" || name == "in" || name == "count" || name == "advice") continue;
    std::replace(name.begin(), name.end(), '-', '_');
    const auto info =
        std::find_if(known.begin(), known.end(), [&](const OptionInfo& each) { return each.name == name; });
    if (info == known.end())
      throw InputError(fmt::format("'{}' is not an option of a search", excerpt(field.key())));
    if (info->kind == OptionKind::flag) {
      if (flag_field(body, field.key())) options.emplace_back(name, true);
    } else if (!field.value().is_null()) {
      options.emplace_back(name, texts_of(field.value(), name));
    }
  }
  return options;
}

Query query_in(const Json& body) {
  const std::vector<Option> options = options_in(body);
  const std::optional<std::string> pattern = text_field(body, "pattern");
  if (!pattern && options.empty())
    throw InputError("a search needs a pattern, which may be \"\"").in("pattern");
  Query query(pattern.value_or(""), options);
  if (flag_field(body, "count")) query = query.only_counting();
  if (!query.limit()) query = query.with_limit(Query::usual_limit);
  if (query.limit() > largest_page)
    throw InputError(
        {Field{"limit"}, fmt::format(" can be up to {}; use ", largest_page), Field{"offset"}, " for more"});
  if (const std::size_t deepest = query.is_near() ? deepest_near_offset : deepest_offset;
      query.offset() > deepest)
    throw InputError({Field{"offset"}, " can be up to " + with_commas(deepest)});
  return query;
}

}  // namespace

Response post_search(Services& services, Request& request) {
  const Json body = object_in(request);
  const Query query = query_in(body);
  const bool wants_advice = flag_field(body, "advice");
  const auto names = body.find("in");
  const Stop stop = stop_for(services, request).within(query.timeout());
  const WorkTurn turn(services, stop);
  const Games games = services.library.games(
      names == body.end() || names->is_null() ? std::vector<std::string>() : texts_of(*names, "in"));
  const Results results = games.find(query, stop);
  const Advice advice = wants_advice ? results.advice(0, stop) : Advice();
  return json_response(results.json(wants_advice ? &advice : nullptr, stop));
}

Response get_game(Services& services, Request& request) {
  const WorkTurn turn(services, stop_for(services, request));
  const std::optional<Game> game = services.library.games().game(last_segment(request));
  if (!game)
    throw InputError(ErrorCode::unknown_game,
                     fmt::format("the library has no game '{}'", excerpt(last_segment(request))));
  return json_response(game->json());
}

Response get_motifs(Services& /*services*/, Request& /*request*/) {
  return json_response(json_of(known_motifs()));
}

}  // namespace dejaboard
