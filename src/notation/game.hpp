#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "chess/step.hpp"
#include "notation/play_time.hpp"

// The numeric values of the enums here are stored in libraries and must never change.
namespace dejaboard {

enum class Result : std::uint8_t { unknown, white_wins, black_wins, draw };
enum class Speed : std::uint8_t { unknown, ultra_bullet, bullet, blitz, rapid, classical, correspondence };
enum class Site : std::uint8_t { none, chess_com, lichess };

/// A hash of what makes a game that game; docs/library.md defines it.
struct GameId {
  std::uint64_t value = 0;
  auto operator<=>(const GameId&) const = default;
};

/// An opening code: 0 is unknown, 1 is A00 and 500 is E99.
struct Eco {
  std::uint16_t value = 0;
  auto operator<=>(const Eco&) const = default;
};

/// What is known of a game besides its moves. Empty texts and zero ratings are unknown.
struct GameHeader {
  std::string white;
  std::string black;
  std::string event;
  std::string url;
  PlayTime time;
  std::uint16_t white_elo = 0;
  std::uint16_t black_elo = 0;
  Eco eco;
  Result result = Result::unknown;
  Speed speed = Speed::unknown;
  Variant variant = Variant::standard;
  Site site = Site::none;

  bool operator==(const GameHeader&) const = default;
};

/// Longer than the rules allow a game to be.
inline constexpr std::size_t max_plies = 20'000;

/// A game's main line, checked for legality.
struct Game {
  GameId id;
  GameHeader header;
  /// Empty for the usual start.
  std::string start_fen;
  std::vector<Step> steps;
  std::uint16_t plies = 0;
  /// The record goes on past a move that could not be read.
  bool truncated = false;
  bool ends_in_mate = false;

  Position start() const;
  /// The position after `ply` half-moves, or the last one.
  Position position_at(std::size_t ply) const;

  bool operator==(const Game&) const = default;
};

}  // namespace dejaboard
