#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "chess/position.hpp"
#include "chess/step.hpp"

namespace dejaboard::engine {

/// When a game was played, as exactly as is known. Later times compare greater, and an unknown part
/// sorts before every known one. The key is stored in libraries; from the top it holds the year,
/// the month (8 bits), the day (8 bits) and one more than the second of the day (32 bits).
class PlayTime {
 public:
  constexpr PlayTime() = default;
  constexpr explicit PlayTime(std::uint64_t key) : key_(key) {}
  /// Zero stands for an unknown part.
  constexpr PlayTime(unsigned year, unsigned month, unsigned day)
      : key_(std::uint64_t{year} << 48U | std::uint64_t{month} << 40U | std::uint64_t{day} << 32U) {}

  constexpr std::uint64_t key() const { return key_; }
  constexpr unsigned year() const { return static_cast<unsigned>(key_ >> 48U); }
  constexpr unsigned month() const { return (key_ >> 40U) & 0xffU; }
  constexpr unsigned day() const { return (key_ >> 32U) & 0xffU; }
  constexpr bool known() const { return year() != 0; }
  /// Without the time of day.
  constexpr PlayTime date() const { return {year(), month(), day()}; }

  /// The end of the year, month or day that this time stands for.
  constexpr PlayTime latest() const {
    const unsigned unknown_bits = month() == 0 ? 48 : day() == 0 ? 40 : 32;
    return PlayTime(key_ | ((std::uint64_t{1} << unknown_bits) - 1));
  }

  constexpr auto operator<=>(const PlayTime&) const = default;

 private:
  std::uint64_t key_ = 0;
};

// The numeric values of the enums here are stored in libraries and must never change.

enum class Result : std::uint8_t { unknown, white_wins, black_wins, draw };
enum class Speed : std::uint8_t { unknown, ultra_bullet, bullet, blitz, rapid, classical, correspondence };
enum class Site : std::uint8_t { none, chess_com, lichess };
enum class Ending : std::uint8_t {
  unknown,
  mate,
  stalemate,
  time,
  resignation,
  agreement,
  repetition,
  material,
  fifty_moves,
  abandoned,
};
/// What a record holds besides its tags and its main line.
enum class Notes : std::uint8_t {
  none,
  /// Only what sites add by themselves: clocks and evaluations.
  automatic,
  /// Comments, variations, signs such as `!?`, or arrows.
  written,
};

/// A hash that identifies a game across sources; docs/library.md defines it.
struct GameId {
  std::uint64_t value = 0;
  auto operator<=>(const GameId&) const = default;
};

/// An opening code: 0 is unknown, 1 is A00 and 500 is E99.
struct Eco {
  std::uint16_t value = 0;
  auto operator<=>(const Eco&) const = default;
};

/// The two names that a game's opening may have: the one in its tags, and the book's for its moves.
class OpeningNames {
 public:
  OpeningNames() = default;
  /// From the form that segments store: the tag's name, then a line end and the book's name if there is one.
  explicit OpeningNames(std::string stored) : stored_(std::move(stored)) {}

  const std::string& stored() const { return stored_; }
  std::string_view tagged() const { return std::string_view(stored_).substr(0, stored_.find('\n')); }
  std::string_view by_moves() const {
    const std::size_t end = stored_.find('\n');
    return end == std::string::npos ? "" : std::string_view(stored_).substr(end + 1);
  }
  std::string_view shown() const { return tagged().empty() ? by_moves() : tagged(); }

  void set_by_moves(std::string_view name) {
    stored_.resize(tagged().size());
    if (!name.empty()) stored_.append(1, '\n').append(name);
  }

  bool operator==(const OpeningNames&) const = default;

 private:
  std::string stored_;
};

/// What is known of a game besides its moves. Empty texts and zero ratings are unknown.
struct GameHeader {
  std::string white;
  std::string black;
  std::string event;
  /// The `Site` tag, unless that is a web address.
  std::string place;
  std::string round;
  /// As the source wrote it.
  std::string time_control;
  /// The game's web address. If a study's chapter was made from that game, a space and the chapter's address
  /// follow. `page_of` gives the one to show.
  std::string url;
  OpeningNames opening;
  PlayTime time;
  /// For a chapter of a Lichess study, a hash of its address or name. Otherwise 0.
  std::uint32_t chapter = 0;
  std::uint16_t white_elo = 0;
  std::uint16_t black_elo = 0;
  Eco eco;
  /// The code is the book's, since the game has no tag for it.
  bool eco_is_derived = false;
  Result result = Result::unknown;
  Ending ending = Ending::unknown;
  Speed speed = Speed::unknown;
  Variant variant = Variant::standard;
  Site site = Site::none;

  Eco tagged_eco() const { return eco_is_derived ? Eco() : eco; }

  bool operator==(const GameHeader&) const = default;
};

/// The longest game that is read. The 75-move rule ends every legal game sooner.
inline constexpr std::size_t max_plies = 20'000;

/// The position that a game begins from. Copies share it, since games are moved about by the million.
class GameStart {
 public:
  /// The usual start.
  GameStart() = default;
  /// `fen` is the text that `setup` was read from.
  GameStart(const Setup& setup, std::string fen)
      : custom_(std::make_shared<Custom>(Custom{setup, std::move(fen)})) {}

  bool is_usual() const { return !custom_; }
  Setup setup() const { return custom_ ? custom_->setup : Setup::initial(); }
  /// Empty for the usual start.
  std::string_view fen() const { return custom_ ? std::string_view(custom_->fen) : ""; }

  bool operator==(const GameStart& other) const { return fen() == other.fen(); }

 private:
  struct Custom {
    Setup setup;
    std::string fen;
  };
  std::shared_ptr<const Custom> custom_;
};

/// A game's main line, checked for legality.
struct Game {
  GameId id;
  GameHeader header;
  GameStart origin;
  std::vector<Step> steps;
  std::uint16_t plies = 0;
  /// The record goes on past a move that could not be read.
  bool truncated = false;
  bool ends_in_mate = false;
  bool has_variations = false;
  Notes notes = Notes::none;

  Position start() const { return Position(origin.setup(), header.variant); }
  /// The position after `ply` half-moves, or the last one.
  Position position_at(std::size_t ply) const;
  /// The start, then the position after each ply.
  std::vector<Position> positions() const;

  bool operator==(const Game&) const = default;
};

}  // namespace dejaboard::engine
