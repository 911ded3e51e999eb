// Writes hits that a client has chosen, perhaps from several searches.
#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "service/operations.hpp"

namespace dejaboard::engine::operation {
namespace {

constexpr std::size_t most_chosen = 300;

dejaboard::Hit chosen_hit(const Json& entry, const Games& games, const Stop& stop) {
  const std::optional<std::string> id = entry.is_object() ? text_field(entry, "id") : std::nullopt;
  const std::optional<std::size_t> ply =
      id ? parse_number<std::size_t>(text_field(entry, "ply").value_or("")) : std::nullopt;
  if (!id || !ply) throw InputError("it needs a game's id and a ply");
  const std::optional<dejaboard::Game> game = games.game(*id, stop);
  if (!game)
    throw InputError(ErrorCode::unknown_game, fmt::format("the library has no game '{}'", excerpt(*id)));
  const auto line = entry.find("line");
  if (line == entry.end() || line->is_null()) return game->at(*ply);
  std::vector<std::string> moves;
  for (const std::string& text : texts_of(*line, "line")) {
    for (const std::string_view san : split_words(text)) moves.emplace_back(san);
  }
  return game->at(*ply, moves, text_field(entry, "next_move").value_or(""));
}

std::vector<dejaboard::Hit> chosen_hits(const Json& entries, const Games& games, const Stop& stop) {
  std::vector<dejaboard::Hit> hits;
  fetching_together(entries.size(), [&](std::size_t number) {
    stop.check();
    try {
      hits.push_back(chosen_hit(entries[number], games, stop));
    } catch (const InputError& error) {
      throw InputError(error.code(), fmt::format("position {}: {}", number + 1, error.what()));
    }
  });
  return hits;
}

Reply chosen_pgn(std::vector<dejaboard::Hit> hits, PgnStart start) {
  // One game can be megabytes long, so few are held at a time.
  constexpr std::size_t bytes_a_chunk = 1'500'000;
  Reply reply = file_reply("pgn", "");
  reply.stream = [hits = std::move(hits), start, done = std::size_t{0}](const Stop& until) mutable {
    std::string chunk;
    std::size_t end = done;
    fetching_together(hits.size() - done, [&](std::size_t number) {
      until.check();
      if (chunk.size() >= bytes_a_chunk) return;
      chunk += hits[done + number].pgn(start);
      ++end;
    });
    done = end;
    return chunk;
  };
  reply.stream_bytes = bytes_a_chunk;
  return reply;
}

}  // namespace

Reply export_hits(const Call& call) {
  const Json body = object_in(call.request);
  allow_only(body, {"hits", "in", "format", "before", "from_match"});
  const std::string format = text_field(body, "format").value_or("pgn");
  if (format != "pgn" && format != "csv" && format != "pdf")
    throw InputError({Field{"format"}, " should be pgn, csv or pdf"});
  const std::size_t most = format == "pdf" ? Results::most_on_sheet : most_chosen;
  const auto entries = body.find("hits");
  if (entries == body.end() || !entries->is_array() || entries->empty() || entries->size() > most)
    throw InputError({Field{"hits"}, fmt::format(" should be a list of 1 to {} hits", most)});
  const bool is_before = flag_field(body, "before");
  const PgnStart start = pgn_start(flag_field(body, "from_match"), is_before);

  std::vector<dejaboard::Hit> hits =
      chosen_hits(*entries, call.source.games(collections_in(body), call.stop), call.stop);
  if (format == "pgn") return chosen_pgn(std::move(hits), start);
  if (format == "pdf") return file_reply(format, dejaboard::Hit::worksheet(hits, call.stop));
  if (is_before) {
    for (dejaboard::Hit& hit : hits) hit = hit.before();
  }
  return file_reply(format, dejaboard::Hit::csv(hits));
}

}  // namespace dejaboard::engine::operation
