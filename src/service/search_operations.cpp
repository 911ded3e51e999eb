#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/forms/request_forms.hpp"
#include "base/text.hpp"
#include "query/options.hpp"
#include "search/collectors/best_games.hpp"
#include "service/operations.hpp"

namespace dejaboard::engine::operation {
namespace {

constexpr std::size_t largest_page = 1000;
constexpr std::size_t deepest_offset = 1'000'000;
constexpr std::size_t deepest_near_offset = 10'000;

std::vector<Option> options_in(const Json& body) {
  std::vector<Option> options;
  for (const auto& field : body.items()) {
    std::string name = field.key();
    if (name == "pattern" || name == "in" || name == "count" || name == "advice" || name == "format" ||
        name == "nearest")
      continue;
    std::replace(name.begin(), name.end(), '-', '_');
    if (query_option(name).kind == OptionKind::flag) {
      if (flag_field(body, field.key())) options.emplace_back(name, true);
    } else if (name == "picture" && !field.value().is_null()) {
      options.emplace_back(name, picture_from_base64(value_text(field.value(), name)));
    } else if (!field.value().is_null()) {
      options.emplace_back(name, texts_of(field.value(), name));
    }
  }
  return options;
}

dejaboard::Query query_in(const Json& body, bool takes_every_hit) {
  const std::vector<Option> options = options_in(body);
  const std::optional<std::string> pattern = text_field(body, "pattern");
  if (!pattern && options.empty())
    throw InputError("a search needs a pattern, which may be \"\"").in("pattern");
  dejaboard::Query query(pattern.value_or(""), options);
  if (flag_field(body, "count")) query = query.only_counting();
  if (takes_every_hit && !query.is_near()) return query;
  if (!query.limit()) query = query.with_limit(dejaboard::Query::usual_limit);
  if (query.limit() > largest_page)
    throw InputError(
        {Field{"limit"}, fmt::format(" can be up to {}; use ", largest_page), Field{"offset"}, " for more"});
  if (const std::size_t deepest = query.has_scores() ? deepest_near_offset : deepest_offset;
      query.offset() > deepest)
    throw InputError({Field{"offset"}, " can be up to " + with_commas(deepest)});
  return query;
}

struct Download {
  std::string_view name;
  Format format;
};

constexpr std::array downloads{Download{"pgn", Format::pgn}, Download{"csv", Format::csv},
                               Download{"ndjson", Format::json}};

Reply streamed_hits(const Results& results, std::size_t offset, const Download& download) {
  constexpr std::size_t bytes_a_chunk = 1'500'000;
  constexpr std::size_t hits_in_first_chunk = 64;
  static constexpr std::size_t most_hits_a_chunk = 2048;
  Reply reply = file_reply(download.name, "");
  reply.stream = [results, options = ListingOptions{.format = download.format, .count = hits_in_first_chunk}](
                     const Stop& stop) mutable {
    std::string chunk;
    results.write(
        options, [&](std::string_view text) { chunk += text; }, stop);
    options.first += options.count;
    // Games differ in size, so each chunk is sized by the one before.
    options.count =
        std::clamp(options.count * bytes_a_chunk / (chunk.size() + 1), std::size_t{1}, most_hits_a_chunk);
    return chunk;
  };
  // The list of hits keeps the room of those that the offset skipped.
  reply.stream_bytes = std::min(results.total(), offset + results.size()) * sizeof(Found) + bytes_a_chunk;
  return reply;
}

Games games_named(const Call& call) { return call.source.games(parameters(call.request, "in"), call.stop); }

std::size_t page_size(const std::optional<std::string>& text, const char* field, std::size_t otherwise) {
  const std::optional<std::size_t> size = text ? parse_number<std::size_t>(*text) : otherwise;
  if (!size || *size > largest_page)
    throw InputError({Field{field}, fmt::format(" should be a number up to {}", largest_page)});
  return *size;
}

std::size_t limit_in(const ServiceRequest& request) {
  return page_size(parameter(request, "limit"), "limit", dejaboard::Query::usual_limit);
}

}  // namespace

Reply players(const Call& call) {
  const ServiceRequest& request = call.request;
  const Games games = games_named(call);
  const std::string text = parameter(request, "q").value_or("");
  const std::size_t limit = limit_in(request);
  return json_reply(json_of(
      "players", flag_parameter(request, "complete")
                     ? games.players_completing(text, limit, call.stop)
                     : games.players(text, limit, flag_parameter(request, "whole_words"), call.stop)));
}

Reply openings(const Call& call) {
  return json_reply(json_of("openings", games_named(call).openings(parameter(call.request, "q").value_or(""),
                                                                   limit_in(call.request), call.stop)));
}

Service::Demand demand_of_search(const ServiceRequest& request) {
  const Json body = object_in(request);
  const std::optional<std::string> picture = text_field(body, "picture");
  // JSON may write each slash of base64 as two characters, and break it into lines.
  if (request.body.size() > Service::largest_text + picture.value_or("").size() / 4 * 5) {
    throw ServiceError(413, "too_large",
                       fmt::format("the body of this request can have up to {}, apart from a picture",
                                   counted(Service::largest_text, "byte")));
  }
  const std::optional<std::string> timeout = text_field(body, "timeout");
  return {picture ? Operation::Load::exclusive : Operation::Load::heavy,
          timeout ? dejaboard::Query("", {{"timeout", *timeout}}).timeout() : std::nullopt};
}

Reply search(const Call& call) {
  const Json body = object_in(call.request);
  const std::string format = text_field(body, "format").value_or("json");
  const auto download = std::find_if(downloads.begin(), downloads.end(),
                                     [&](const Download& each) { return each.name == format; });
  if (download == downloads.end() && format != "json" && format != "svg" && format != "png" &&
      format != "pdf")
    throw InputError({Field{"format"}, " should be json, pgn, csv, ndjson, pdf, svg or png"});
  const dejaboard::Query query = query_in(body, download != downloads.end() || format == "pdf");
  const bool wants_advice = flag_field(body, "advice");
  const std::size_t nearest = page_size(text_field(body, "nearest"), "nearest", 0);

  const Stop stop = call.stop.within(query.timeout());
  const Games games = call.source.games(collections_in(body), stop);
  const Results results = games.find(query, stop);
  if (download != downloads.end()) return streamed_hits(results, query.offset(), *download);
  if (format == "pdf") return file_reply(format, results.worksheet(stop));
  if (format != "json") return picture_reply(parse_form(format), results.sheet(parse_form(format), stop));
  const Advice advice = wants_advice ? results.advice(0, stop) : Advice();
  return json_reply(results.json(wants_advice ? &advice : nullptr, stop, nearest));
}

Reply understand(const Call& call) {
  const Json body = object_in(call.request);
  const dejaboard::Query query(text_field(body, "pattern").value_or(""), options_in(body));
  return json_reply(call.source.games(collections_in(body), call.stop).understand(query, call.stop).json());
}

Reply examples(const Call& call) {
  return json_reply(json_line({{"examples", games_named(call).examples(call.stop)}}));
}

Reply game(const Call& call) {
  const std::optional<dejaboard::Game> found = games_named(call).game(call.request.id, call.stop);
  if (!found)
    throw InputError(ErrorCode::unknown_game,
                     fmt::format("the library has no game '{}'", excerpt(call.request.id)));
  return json_reply(found->json(call.stop));
}

Reply motifs(const Call& call) { return json_reply(json_of(call.source.motifs())); }

}  // namespace dejaboard::engine::operation
