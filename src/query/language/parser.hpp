// Reads the language of `--where`, which docs/conditions.md defines.
#pragma once

#include <string_view>

#include "query/condition.hpp"
#include "query/motifs.hpp"

namespace dejaboard::engine {

/// Throws `InputError`, which shows the place and says what would fit there.
AllOf parse_condition(std::string_view text, const Motifs& motifs);

/// Throws `InputError`, naming the file and line, unless every definition can be read.
void check_definitions(const Motifs& motifs);
/// `motifs` with a file's definitions, which are checked likewise.
inline Motifs extended(Motifs motifs, const MotifFile& file) {
  motifs.add(file.text, file.name);
  check_definitions(motifs);
  return motifs;
}

}  // namespace dejaboard::engine
