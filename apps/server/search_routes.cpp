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
    if (name == "pattern" || name == "in" || name == "count" || name == "advice" || name == "format")
      continue;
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

Query query_in(const Json& body, bool takes_every_hit) {
  const std::vector<Option> options = options_in(body);
  const std::optional<std::string> pattern = text_field(body, "pattern");
  if (!pattern && options.empty())
    throw InputError("a search needs a pattern, which may be \"\"").in("pattern");
  Query query(pattern.value_or(""), options);
  if (flag_field(body, "count")) query = query.only_counting();
  if (takes_every_hit && !query.is_near()) return query;
  if (!query.limit()) query = query.with_limit(Query::usual_limit);
  if (query.limit() > largest_page)
    throw InputError(
        {Field{"limit"}, fmt::format(" can be up to {}; use ", largest_page), Field{"offset"}, " for more"});
  if (const std::size_t deepest = query.is_near() ? deepest_near_offset : deepest_offset;
      query.offset() > deepest)
    throw InputError({Field{"offset"}, " can be up to " + with_commas(deepest)});
  return query;
}

struct Download {
  std::string_view name;
  const char* content_type;
  Format format;
};

constexpr std::array downloads{Download{"pgn", "application/x-chess-pgn", Format::pgn},
                               Download{"csv", "text/csv; charset=utf-8", Format::csv},
                               Download{"ndjson", "application/x-ndjson", Format::json}};

/// Takes a turn for each piece, so that a slow reader holds none.
Response streamed_hits(Services& services, const Request& request, const Results& results,
                       const Download& download) {
  constexpr std::size_t hits_a_piece = 2048;
  Response response{
      200,
      download.content_type,
      "",
      {{"Content-Disposition", fmt::format("attachment; filename=\"hits.{}\"", download.name)}}};
  response.stream = [&services, request, results,
                     options = ListingOptions{.format = download.format, .count = hits_a_piece}]() mutable {
    const Work work(services.workshop, request, std::nullopt, Work::Kind::continued);
    std::string piece;
    results.write(
        options, [&](std::string_view text) { piece += text; }, work.stop());
    options.first += hits_a_piece;
    return piece;
  };
  return response;
}

Games games_named(Services& services, const Request& request) {
  return services.games(request.parameters("in"));
}

std::size_t limit_in(const Request& request) {
  const auto limit =
      parse_number<std::size_t>(request.parameter("limit").value_or(std::to_string(Query::usual_limit)));
  if (!limit || *limit > largest_page)
    throw InputError({Field{"limit"}, fmt::format(" should be a number up to {}", largest_page)});
  return *limit;
}

}  // namespace

Response get_players(Services& services, Request& request) {
  const Work work(services.workshop, request);
  return json_response(json_of("players", games_named(services, request)
                                              .players(request.parameter("q").value_or(""), limit_in(request),
                                                       flag_parameter(request, "whole_words"))));
}

Response get_openings(Services& services, Request& request) {
  const Work work(services.workshop, request);
  return json_response(json_of(
      "openings",
      games_named(services, request).openings(request.parameter("q").value_or(""), limit_in(request))));
}

Response post_search(Services& services, Request& request) {
  const Json body = object_in(request);
  const std::string format = text_field(body, "format").value_or("json");
  const auto* const download = std::find_if(downloads.begin(), downloads.end(),
                                            [&](const Download& each) { return each.name == format; });
  if (download == downloads.end() && format != "json" && format != "svg" && format != "png")
    throw InputError({Field{"format"}, " should be json, pgn, csv, ndjson, svg or png"});
  const Query query = query_in(body, download != downloads.end());
  const bool wants_advice = flag_field(body, "advice");
  const auto names = body.find("in");
  const Work work(services.workshop, request, query.timeout());
  const Stop& stop = work.stop();
  const Games games = services.games(names == body.end() || names->is_null() ? std::vector<std::string>()
                                                                             : texts_of(*names, "in"));
  const Results results = games.find(query, stop);
  if (download != downloads.end()) return streamed_hits(services, request, results, *download);
  if (format != "json")
    return {200, format == "svg" ? "image/svg+xml" : "image/png", results.sheet(parse_form(format), stop)};
  const Advice advice = wants_advice ? results.advice(0, stop) : Advice();
  return json_response(results.json(wants_advice ? &advice : nullptr, stop));
}

Response get_game(Services& services, Request& request) {
  const Work work(services.workshop, request);
  const std::optional<Game> game = games_named(services, request).game(last_segment(request));
  if (!game)
    throw InputError(ErrorCode::unknown_game,
                     fmt::format("the library has no game '{}'", excerpt(last_segment(request))));
  return json_response(game->json());
}

Response get_motifs(Services& /*services*/, Request& /*request*/) {
  return json_response(json_of(known_motifs()));
}

}  // namespace dejaboard
