#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// A named pattern, defined in the query language from White's side. It is always tried for both colours.
struct Motif {
  std::string_view name;
  std::string_view description;
  /// False where the files are part of the name, as in a queen's pawn.
  bool either_wing;
  /// Any one of them will do.
  std::vector<std::string_view> patterns;
  /// Options that go with each pattern, as names and values.
  std::vector<std::pair<std::string_view, std::string_view>> options;

  /// The arguments of `find` that each pattern stands for.
  std::vector<std::string> definitions() const;
};

const std::vector<Motif>& motifs();

/// Ignores case and punctuation, and takes any unambiguous beginning. Throws `InputError`.
const Motif& find_motif(std::string_view name);

}  // namespace dejaboard::engine
