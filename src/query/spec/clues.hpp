// The things that a search can ask of a game. Each clue is a plain value, and `option` is its name in a
// request. docs/architecture.md says how to add one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/range.hpp"
#include "chess/game.hpp"
#include "chess/material.hpp"
#include "chess/pattern.hpp"
#include "notation/move_text.hpp"
#include "query/game_filter.hpp"
#include "query/moments/moment.hpp"
#include "query/move_range.hpp"

namespace dejaboard::engine {
namespace clue {

// Clues about the position that is looked for.

struct OnSquare {
  static constexpr std::string_view option = "pattern";
  Square square;
  PieceSet pieces;
};

struct InZone {
  static constexpr std::string_view option = "pattern";
  Zone zone;
};

struct Turn {
  static constexpr std::string_view option = "turn";
  Color color = Color::white;
  /// True if it was part of the pattern, as in a FEN.
  bool is_in_pattern = false;
};

struct WithMaterial {
  static constexpr std::string_view option = "material";
  Material material;
  std::string text;
};

struct MoveNumbers {
  static constexpr std::string_view option = "moves";
  Range<int> numbers{};
};

struct IsMate {
  static constexpr std::string_view option = "mate";
};

struct IsFinal {
  static constexpr std::string_view option = "final";
};

/// The move that led to the position, and perhaps those after it.
struct Moves {
  static constexpr std::string_view option = "move";
  std::vector<RecalledMove> moves;
  std::string text;
  /// True if they were given in place of a pattern.
  bool is_in_pattern = false;
};

/// Words of the comment on the move that led to the position.
struct Comment {
  static constexpr std::string_view option = "comment";
  std::string text;
};

/// A condition stays text until it is compiled, because the library that is searched may define its words.
struct Where {
  static constexpr std::string_view option = "where";
  std::string condition;
};

struct FollowedBy {
  static constexpr std::string_view option = "then";
  Sketch sketch;
};

struct AtMotif {
  static constexpr std::string_view option = "motif";
  std::string name;
};

// Clues about the whole game.

struct WithMotif {
  static constexpr std::string_view option = "with";
  std::string name;
};

struct Anytime {
  static constexpr std::string_view option = "anytime";
  Moment moment;
};

struct Never {
  static constexpr std::string_view option = "never";
  Moment moment;
};

/// Any one of the endings will do, and likewise for the other lists below.
struct Ended {
  static constexpr std::string_view option = "ended";
  std::vector<Ending> endings;
};

/// Whether the doer is the subject, or else the opponent. The doer is the side that the move, the mate and
/// the motifs belong to.
struct Side {
  static constexpr std::string_view option = "side";
  bool is_mine = true;
};

/// The colour in which the doer is drawn.
struct By {
  static constexpr std::string_view option = "by";
  /// Without one, it may be either.
  std::optional<Color> color;
};

/// The side that is drawn in this colour won.
struct WonBy {
  static constexpr std::string_view option = "won_by";
  Color color = Color::white;
};

enum class NameOf : std::uint8_t { player, opponent, white, black, event, opening };
inline constexpr std::array<std::string_view, 6> name_options{"player", "opponent", "white",
                                                              "black",  "event",    "opening"};

template <NameOf of>
struct Name {
  static constexpr std::string_view option = name_options[static_cast<std::size_t>(of)];
  std::string text;
};

struct Round {
  static constexpr std::string_view option = "round";
  std::string text;
};

/// The game's number of moves. The range may end at `unbounded`.
struct Length {
  static constexpr std::string_view option = "length";
  Range<int> moves{};
};

/// A score such as 1-0, or the player's win or loss.
struct GameResult {
  static constexpr std::string_view option = "result";
  std::variant<Result, PlayedBy::Outcome> result;
};

struct PlayedAs {
  static constexpr std::string_view option = "color";
  Color color = Color::white;
};

struct Since {
  static constexpr std::string_view option = "since";
  PlayTime date;
};

struct Until {
  static constexpr std::string_view option = "until";
  PlayTime date;
};

struct MinElo {
  static constexpr std::string_view option = "min_elo";
  int elo = 0;
};

struct MaxElo {
  static constexpr std::string_view option = "max_elo";
  int elo = 0;
};

struct OpponentElo {
  static constexpr std::string_view option = "opponent_elo";
  Range<int> elo{};
};

struct EcoCodes {
  static constexpr std::string_view option = "eco";
  std::vector<Range<Eco>> ranges;
};

struct Speeds {
  static constexpr std::string_view option = "speed";
  std::vector<Speed> speeds;
};

struct Variants {
  static constexpr std::string_view option = "variant";
  std::vector<Variant> variants;
};

/// Leaves out the games that another option would keep. The value is as it would be typed.
struct Except {
  static constexpr std::string_view option = "except";
  std::string name;
  std::string value;
};

struct GameIs {
  static constexpr std::string_view option = "game";
  GameId id;
};

/// For near misses: the game was played in about this year.
struct Around {
  static constexpr std::string_view option = "around";
  int year = 0;
};

}  // namespace clue

/// A search keeps its clues in this order, and so lists them in it.
using SearchClue =
    std::variant<clue::OnSquare, clue::InZone, clue::Turn, clue::WithMaterial, clue::MoveNumbers,
                 clue::IsMate, clue::IsFinal, clue::Moves, clue::Comment, clue::Where, clue::FollowedBy,
                 clue::AtMotif, clue::WithMotif, clue::Anytime, clue::Never, clue::Ended, clue::Side,
                 clue::By, clue::WonBy, clue::Name<clue::NameOf::player>, clue::Name<clue::NameOf::white>,
                 clue::Name<clue::NameOf::black>, clue::Name<clue::NameOf::event>, clue::Round, clue::Length,
                 clue::GameResult, clue::PlayedAs, clue::Name<clue::NameOf::opponent>, clue::Since,
                 clue::Until, clue::MinElo, clue::MaxElo, clue::OpponentElo,
                 clue::Name<clue::NameOf::opening>, clue::EcoCodes, clue::Speeds, clue::Variants,
                 clue::Except, clue::GameIs, clue::Around>;

template <typename... Kinds>
bool is_one_of(const SearchClue& each) {
  return (std::holds_alternative<Kinds>(each) || ...);
}

inline std::string_view option_of(const SearchClue& each) {
  return std::visit([](const auto& kind) { return kind.option; }, each);
}

inline bool is_on_board(const SearchClue& each) { return is_one_of<clue::OnSquare, clue::InZone>(each); }

/// Whether the pattern gave it, and not an option.
inline bool is_in_pattern(const SearchClue& each) {
  const auto* turn = std::get_if<clue::Turn>(&each);
  const auto* moves = std::get_if<clue::Moves>(&each);
  return is_on_board(each) || (turn != nullptr && turn->is_in_pattern) ||
         (moves != nullptr && moves->is_in_pattern);
}

inline bool is_about_position(const SearchClue& each) {
  return each.index() <= SearchClue(clue::AtMotif()).index();
}

}  // namespace dejaboard::engine
