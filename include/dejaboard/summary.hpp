// What all the hits of a search have in common. Colours and squares are as the pattern draws them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dejaboard/query.hpp"

namespace dejaboard {

struct Score {
  std::size_t white = 0;
  std::size_t draw = 0;
  std::size_t black = 0;
  std::size_t unknown = 0;
};

/// The results of one player or side.
struct SideScore {
  /// Such as `Kasparov, Garry`, `White` or `The side that played Nxf7`.
  std::string name{};
  std::size_t wins = 0;
  std::size_t draws = 0;
  std::size_t losses = 0;
};

/// A name, a year or a speed, with its number of games.
struct Counted {
  std::string value;
  std::size_t games = 0;
};

struct NextMove {
  /// In SAN. Only after a whole board does it have a check's sign, or say which of two pieces moved.
  std::string move;
  bool is_black = false;
  /// The position after it, if the pattern is a whole board.
  std::string fen{};
  /// How many match once `changes` are made. A game that matches at several moves can count for several.
  std::size_t games = 0;
  /// The games in which it follows. After a whole board, `games` also has those that transpose to `fen`.
  std::size_t played = 0;
  Score results{};
  /// For the same side as `Summary::score`.
  SideScore score{};
  /// After a whole board, these play the move. Otherwise they keep the games in which it follows, and are
  /// empty if the search already asks for that.
  Changes changes{};
  /// With the option `variations`: how many of `games` have it only there.
  std::size_t in_variations = 0;
  /// Of both players in `games`, or 0 if none has a rating. Like `last_played`, it leaves out
  /// `in_variations`.
  unsigned average_rating = 0;
  /// The latest date, such as `2022-11-03` or `1858`. It is empty if no game has one.
  std::string last_played{};
};

struct Answer {
  std::string text;
  /// How many match once `options` are set, each in place of any of the same name. A game that matches at
  /// several moves can count for several answers.
  std::size_t games = 0;
  /// Each has one value, as it would be typed.
  std::vector<Option> options{};
  /// The same, with each condition and motif apart.
  Changes changes{};
};

struct Question {
  std::string text;
  std::vector<Answer> answers{};
};

struct DEJABOARD_API Summary {
  static constexpr std::size_t most_names = 20;
  /// After a whole board, every move is listed.
  static constexpr std::size_t most_moves = 40;

  std::size_t total = 0;
  Score results{};
  /// That of the player who is searched for or who owns the accounts. If there is none, that of the side that
  /// the move, the mate and the motifs belong to.
  SideScore score{};
  /// The search reads how a game ended, so its scores say nothing about how good the play is.
  bool selects_by_result = false;
  /// These have the most played first, but for the years, which are in order. What is unknown is left out.
  std::vector<NextMove> next_moves{};
  std::vector<Counted> years{};
  std::vector<Counted> openings{};
  std::vector<Counted> players{};
  std::vector<Counted> speeds{};
  /// The one that splits the hits most evenly comes first.
  std::vector<Question> questions{};
  /// A sentence on how to read the colours of `next_moves`. It is empty if they need none.
  std::string next_moves_note{};

  std::string json() const;
  std::string text() const;
};

/// With each answer as options of `dejaboard find`.
DEJABOARD_API std::string text_of(const Question& question);
DEJABOARD_API std::string json_of(const Counted& name);
/// `{"players": [{"value": …, "games": …}]}`, under that key.
DEJABOARD_API std::string json_of(const std::string& key, const std::vector<Counted>& names);

}  // namespace dejaboard
