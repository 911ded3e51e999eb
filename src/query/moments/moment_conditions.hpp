// Compiles moments to conditions.
#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "query/moments/moment.hpp"
#include "query/motifs.hpp"
#include "query/query.hpp"

namespace dejaboard::engine {

/// Its methods throw `InputError` for a motif or a condition that `motifs` does not define.
class MomentCompiler {
 public:
  /// `motifs` must outlive it.
  explicit MomentCompiler(const Motifs& motifs) : motifs_(motifs) {}

  /// From now on the subject has this colour, so that no condition has to ask the query's `PlayedBy` test.
  void assume_subject(Color color) { subject_ = color; }

  /// The positions that are such a moment: an alternative for each colour that the actor may have, and each
  /// wing.
  std::vector<Alternative> positions_of(const Moment& moment);
  /// That the game has these moments, one after another.
  Condition game_with(std::span<const Moment> moments);

 private:
  std::vector<Color> colors_of(Actor actor) const;
  /// The ways in which a move of that colour can be so judged. Without a name, there is one that asks
  /// nothing.
  std::vector<AllOf> ways_to_be(const std::string& judged, Color color);
  /// All but the motif and the judgement.
  AllOf conditions_for(const Moment& moment, Color color) const;
  /// One for each wing.
  const std::vector<AllOf>& forms_of(const std::string& motif, Color color);

  const Motifs& motifs_;
  std::optional<Color> subject_;
  std::map<std::pair<std::string, Color>, std::vector<AllOf>> forms_;
};

}  // namespace dejaboard::engine
