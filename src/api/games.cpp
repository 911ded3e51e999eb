#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/forms/csv.hpp"
#include "api/forms/exercises.hpp"
#include "api/forms/game_forms.hpp"
#include "api/forms/hit_positions.hpp"
#include "api/forms/listing.hpp"
#include "api/library_motifs.hpp"
#include "api/most_frequent.hpp"
#include "api/opening_lists.hpp"
#include "api/process_settings.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"
#include "notation/addresses.hpp"
#include "notation/dates.hpp"
#include "notation/diagram.hpp"
#include "notation/endings.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "query/spec/compile.hpp"
#include "search/motif_indexing.hpp"
#include "search/people.hpp"

namespace dejaboard {

Game::Game(std::shared_ptr<const engine::Snapshot> snapshot, std::size_t part, std::uint32_t slot)
    : snapshot_(std::move(snapshot)), part_(part), slot_(slot) {
  engine::Game game = snapshot_->parts[part].segment->game(slot);
  id = to_string(game.id);
  white = std::move(game.header.white);
  black = std::move(game.header.black);
  white_elo = game.header.white_elo;
  black_elo = game.header.black_elo;
  date = date_text(game.header.time);
  event = std::move(game.header.event);
  url = engine::page_of(game.header);
  result = to_string(game.header.result);
  variant = to_string(game.header.variant);
  round = std::move(game.header.round);
  eco = to_string(game.header.eco);
  opening = game.header.opening.shown();
  speed = to_string(game.header.speed);
  ended = to_string(game.header.ending);
  time_control = std::move(game.header.time_control);
  plies = game.plies;
  truncated = game.truncated;
}

std::vector<std::string> Game::collections() const {
  return engine::GamePlace{snapshot_.get(), part_, slot_}.collections();
}

std::string Game::pgn() const {
  engine::RecordReader records;
  return game_pgn({snapshot_.get(), part_, slot_}, records);
}

std::string Game::json(const Stop& stop) const {
  return engine::replay_json_line({snapshot_.get(), part_, slot_}, stop);
}

Hit Game::at(std::size_t ply) const {
  if (ply > plies)
    throw InputError({Field{"ply"}, fmt::format(" must be from 0 to {} for this game", plies)});
  return {snapshot_, engine::Hit::at({snapshot_.get(), part_, slot_}, ply)};
}

Hit Game::at(std::size_t ply, std::span<const std::string> line, std::string_view next_move) const {
  return {snapshot_, engine::hit_in_variation({snapshot_.get(), part_, slot_}, ply, line, next_move)};
}

Hit::Hit(std::shared_ptr<const engine::Snapshot> snapshot, engine::Hit hit)
    : id(to_string(hit.game.id)),
      ply(hit.ply),
      fen(to_fen(hit.position)),
      move(hit.last_move),
      next_move(hit.next_move),
      link(hit.link().value_or("")),
      score(hit.score),
      explanations(hit.explanations()),
      line(hit.variation ? std::optional(hit.variation->moves) : std::nullopt),
      comment(hit.comment),
      snapshot_(std::move(snapshot)),
      hit_(std::make_shared<engine::Hit>(std::move(hit))) {}

Game Hit::game() const { return {snapshot_, hit_->place.part, hit_->place.slot}; }

Diagram Hit::diagram() const { return Diagram(engine::Diagram::of(hit_->position)); }

std::string Hit::picture(Form form) const {
  return engine::sheet_of({hit_picture(*hit_, std::nullopt)}, form);
}

std::string Hit::json() const {
  Json json = hit_json(*hit_);
  json["pgn"] = game().pgn();
  return json_line(json);
}

std::string Hit::text(const Look& look) const {
  return game_text(*hit_, look.from_black ? engine::Color::black : engine::Color::white, look.style);
}

std::string Hit::pgn(PgnStart start) const {
  engine::RecordReader records;
  return hit_pgn(*hit_, records, start);
}

Hit Hit::before() const { return {snapshot_, before_its_move(*hit_)}; }

std::string Hit::worksheet(std::span<const Hit> hits, const Stop& stop) {
  if (hits.size() > Results::most_on_sheet)
    throw InputError(fmt::format("a worksheet can have up to {} positions", Results::most_on_sheet));
  std::vector<engine::Hit> inner;
  for (const Hit& hit : hits) inner.push_back(*hit.hit_);
  return worksheet_of(inner, stop);
}

std::string Hit::csv(std::span<const Hit> hits) {
  std::string table = engine::csv_header(engine::RowKind::hit);
  for (const Hit& hit : hits) table += csv_row(hit.hit_->row(), engine::RowKind::hit);
  return table;
}

Games::Games() : Games(std::make_shared<engine::Snapshot>()) {}
Games::Games(std::shared_ptr<const engine::Snapshot> snapshot) : corpus_(corpus_of(std::move(snapshot))) {}

std::size_t Games::size() const { return corpus_->games(); }
std::size_t Games::plies() const { return corpus_->plies(); }

Results Games::find(const Query& query, const Stop& stop) const { return {*this, query, stop}; }

void Games::check(const Query& query) const { compile(*query.spec_); }

void Games::index_motifs(const Stop& stop) const {
  if (corpus_->whole() == nullptr) return;
  engine::index_motifs(corpus_->whole()->parts, motifs(), stop);
}

const engine::Motifs& Games::motifs() const { return motifs_ ? motifs_->get() : engine::process_motifs(); }

engine::Query Games::compile(const engine::SearchSpec& spec) const { return engine::compile(spec, motifs()); }

std::optional<Game> Games::game(std::string_view id, const Stop& stop) const {
  const std::optional<engine::SiteGame> online = engine::recognise_game_url(id);
  const std::optional<engine::GameId> wanted = online ? online->id() : engine::parse_game_id(id);
  if (!wanted) {
    throw InputError(
        ErrorCode::unknown_game,
        fmt::format("'{}' is neither a game's id, which has 16 characters, nor its address", excerpt(id)))
        .in("id");
  }
  const std::shared_ptr<const engine::Snapshot> snapshot = corpus_->around(*wanted, stop);
  const std::optional<engine::GamePlace> place =
      online ? snapshot->find_by_address(*wanted) : snapshot->find(*wanted);
  return place ? std::optional(Game(snapshot, place->part, place->slot)) : std::nullopt;
}

std::vector<Counted> Games::players(std::string_view text, std::size_t limit, bool whole_words,
                                    const Stop& stop) const {
  const engine::NameQuery query = engine::NameQuery::of(engine::NameQuery::Kind::player, text, whole_words);
  engine::NameCounts names = people_named(query, corpus_->name_lookup(stop), stop).names;
  if (names.empty() && !whole_words) return players_completing(text, limit, stop);
  return engine::most_frequent(names, limit);
}

std::vector<Counted> Games::players_completing(std::string_view text, std::size_t limit,
                                               const Stop& stop) const {
  const engine::NameQuery query = engine::NameQuery::of(engine::NameQuery::Kind::player, text);
  engine::NameCounts names = people_completing(query, corpus_->name_lookup(stop), stop);
  if (names.empty()) names = players_alike(query, *corpus_, stop);
  return engine::most_frequent(names, limit);
}

std::vector<Counted> Games::openings(std::string_view text, std::size_t limit, const Stop& stop) const {
  engine::NameQuery::check_length(text);
  return engine::openings_fitting({std::string(trim(text))}, stored_openings(*corpus_, stop), limit, stop);
}

void Games::write(Format format, const Sink& sink, const Stop& stop) const {
  if (format != Format::pgn && format != Format::json)
    throw InputError({Field{"format"}, " must be PGN or JSON for whole games"});
  if (corpus_->whole() == nullptr)
    throw InputError("the games of a data set are written by a search for them");
  export_games(*corpus_->whole(), format, sink, stop);
}

}  // namespace dejaboard
