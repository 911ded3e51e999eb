#include "notation/pgn/header.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/addresses.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"

namespace dejaboard::engine {
namespace {

static_assert(std::endian::native == std::endian::little, "ids and segments are little-endian");

std::string known_value(const PgnTag& tag) {
  std::string value = tag.value();
  if (value.find_first_not_of("?-") == std::string::npos) value.clear();
  return value;
}

std::uint16_t rating(const PgnTag& tag) {
  std::string_view text = trim(tag.escaped_value);
  if (text.ends_with('?')) text.remove_suffix(1);  // provisional
  return parse_number<std::uint16_t>(text).value_or(0);
}

}  // namespace

void PgnHeader::add(const PgnTag& tag) {
  static constexpr std::array<std::pair<std::string_view, PgnTag PgnHeader::*>, 19> fields{{
      {"event", &PgnHeader::event_},
      {"site", &PgnHeader::site_},
      {"date", &PgnHeader::date_},
      {"round", &PgnHeader::round_},
      {"white", &PgnHeader::white_},
      {"black", &PgnHeader::black_},
      {"result", &PgnHeader::result_},
      {"whiteelo", &PgnHeader::white_elo_},
      {"blackelo", &PgnHeader::black_elo_},
      {"eco", &PgnHeader::eco_},
      {"fen", &PgnHeader::fen_},
      {"variant", &PgnHeader::variant_},
      {"link", &PgnHeader::link_},
      {"chapterurl", &PgnHeader::link_},
      {"gameurl", &PgnHeader::link_},
      {"utcdate", &PgnHeader::utc_date_},
      {"utctime", &PgnHeader::utc_time_},
      {"time", &PgnHeader::time_},
      {"timecontrol", &PgnHeader::time_control_},
  }};
  for (const auto& [name, field] : fields) {
    if (name.size() == tag.name.size() && std::equal(name.begin(), name.end(), tag.name.begin(),
                                                     [](char a, char b) { return a == to_lower(b); })) {
      this->*field = tag;
      return;
    }
  }
}

PlayTime PgnHeader::play_time() const {
  const PlayTime date = parse_date(date_.escaped_value);
  const PlayTime utc_date = parse_date(utc_date_.escaped_value);
  // In a Lichess study UTCDate is when the chapter was made, so Date has the first word.
  if (utc_date.known() && (!date.known() || date == utc_date))
    return at_clock(utc_date, utc_time_.escaped_value);
  return at_clock(date, time_.escaped_value);
}

void PgnHeader::describe_source(GameHeader& header) const {
  for (const PgnTag* tag : {&link_, &site_}) {
    const std::string_view address = trim(tag->escaped_value);
    if (const std::optional<SiteGame> game = recognise_game_url(address)) {
      header.site = game->site;
      const bool tidy = game->site == Site::chess_com && address.starts_with("https://") &&
                        address.find_first_of("?# ") == std::string_view::npos;
      header.url = tidy ? std::string(address) : game->url();
      return;
    }
  }
  if (link_.escaped_value.starts_with("https://") || link_.escaped_value.starts_with("http://")) {
    header.url = link_.value();
  }
}

Position PgnHeader::describe_start(Game& game) const {
  Variant& variant = game.header.variant;
  if (const std::string name = known_value(variant_); !name.empty()) {
    const std::optional<Variant> known = parse_variant(name);
    if (!known) throw InputError(fmt::format("the rules of the variant '{}' are not known", excerpt(name)));
    variant = *known;
  }
  static const Position usual_start;
  const std::string fen = known_value(fen_);
  if (fen.empty() && variant == Variant::standard) return usual_start;

  Setup setup;
  try {
    setup = fen.empty() ? Setup::initial(variant) : parse_fen(fen);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the FEN tag is wrong: {}", error.what()));
  }
  if (setup == usual_start.setup()) return Position(setup, variant);
  if (variant == Variant::standard) variant = Variant::from_position;
  const Position start(setup, variant);
  game.origin = {start.setup(), fen.empty() ? to_fen(start) : fen};
  return start;
}

Position PgnHeader::describe(Game& game) const {
  GameHeader& header = game.header;
  header.white = known_value(white_);
  header.black = known_value(black_);
  header.event = known_value(event_);
  header.time = play_time();
  header.white_elo = rating(white_elo_);
  header.black_elo = rating(black_elo_);
  header.eco = parse_eco(trim(eco_.escaped_value));
  if (const auto word = leading_result(trim(result_.escaped_value))) header.result = word->result;
  describe_source(header);
  header.speed = speed_of(trim(time_control_.escaped_value), header.site);
  return describe_start(game);
}

GameId PgnHeader::identify(const Game& game, std::string_view unread) const {
  if (const std::optional<SiteGame> online = recognise_game_url(game.header.url)) return online->id();
  const std::string round = known_value(round_);
  const std::string date = date_text(game.header.time);
  const std::string start = game.origin.is_usual() ? "" : to_fen(game.start());
  std::uint64_t hash = XXH3_64bits(game.steps.data(), game.steps.size() * sizeof(Step));
  for (const std::string_view part : std::initializer_list<std::string_view>{
           game.header.white, game.header.black, date, round, start, unread}) {
    hash = XXH3_64bits_withSeed(part.data(), part.size(), hash);
  }
  return {hash};
}

}  // namespace dejaboard::engine
