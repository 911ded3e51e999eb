// What a sentence says about a game, before it is made into a request.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "query/moments/moment.hpp"
#include "words/term.hpp"

namespace dejaboard::engine {

struct StatedFact {
  enum class Kind : std::uint8_t {
    /// `value` is for the option `option`.
    option,
    /// `actor` won, or had the colour in `value`.
    winner,
    colour,
    period,
    moment,
    /// The time of its term is that of `actor`. It becomes a moment, or a part of one.
    clock,
    /// `value` is a place in `named_games`.
    nickname,
  };
  /// A piece with its owner, who is `either` if that is not said.
  struct Piece {
    Actor owner;
    PlacedPiece piece;
  };

  Kind kind = Kind::option;
  std::string option{};
  std::string value{};
  Actor actor = Actor::either;
  Days days{};
  Moment moment{};
  std::vector<Piece> pieces{};
  bool is_unsure = false;
  bool is_negated = false;
  /// The places of the terms that said it.
  std::vector<std::size_t> terms{};
  /// Those that added a clock to its moment.
  std::vector<std::size_t> clock_terms{};
  /// Whom its clause is about.
  Actor subject = Actor::either;
};

}  // namespace dejaboard::engine
