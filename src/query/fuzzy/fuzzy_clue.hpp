// The clues of a search in which any may be wrong. docs/architecture.md#when-any-clue-may-be-wrong explains
// how their costs follow from these numbers.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "query/alternative.hpp"
#include "query/game_filter.hpp"

namespace dejaboard::engine {

/// Something that is true or false of a whole game.
struct GameCheck {
  GameFilter filter{};
  AllOf condition{};
  /// The positions at which a game that passes can be shown, if there are any.
  std::vector<Alternative> positions{};
  /// False for the check that no game passes.
  bool is_possible = true;
  /// The games that pass must be counted, since some `Fit` needs their share.
  bool is_counted = false;

  void serialize(auto& archive) { archive(filter, condition, positions, is_possible, is_counted); }
};

/// The numbers of two checks: one for the case that the subject had White, and one for Black.
using ChecksByColor = std::array<std::uint32_t, 2>;

/// How a game differs from a clue: some words, and perhaps a fact about the game after them.
struct Discrepancy {
  enum class Fact : std::uint8_t {
    none,
    date,
    length,
    result,
    event,
    round,
    opening,
    speed,
    ending,
    ratings,
    /// These are of the position at which the game fits.
    clocks,
    time_spent,
    mark
  };

  std::string words{};
  Fact fact = Fact::none;

  bool needs_position() const { return fact >= Fact::clocks; }
  void serialize(auto& archive) { archive(words, fact); }
};

/// One way in which a game can fit a clue, wholly or in part.
struct Fit {
  ChecksByColor checks{};
  /// How likely it is that a remembered clue is right in this way, and in no closer one.
  double chance = 1;
  /// The share of all games that fit in this way is `share` times the shares that pass each of `factors`.
  double share = 1;
  std::vector<ChecksByColor> factors{};
  Discrepancy discrepancy{};

  void serialize(auto& archive) { archive(checks, chance, share, factors, discrepancy); }
};

struct FuzzyClue {
  /// The option that gave it.
  std::string field;
  /// The closest first. The first is the clue as it was given.
  std::vector<Fit> fits{};
  /// How likely it is to be simply wrong. If that is 0, a game that does not fit is left out.
  double chance_of_miss = 0;
  Discrepancy miss{};
  /// Its checks may have to replay games.
  bool is_slow = false;

  void serialize(auto& archive) { archive(field, fits, chance_of_miss, miss, is_slow); }
};

struct FuzzyClues {
  std::vector<GameCheck> checks{};
  std::vector<FuzzyClue> clues{};
  /// Without a subject, the two checks of each pair are the same.
  bool has_subject = false;

  void serialize(auto& archive) { archive(checks, clues, has_subject); }
};

}  // namespace dejaboard::engine
