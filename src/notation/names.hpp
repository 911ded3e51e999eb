// People's names, which every source writes in its own way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// The words of a name or title, in lower case and without accents. What stands in brackets is left out.
std::vector<std::string> name_words(std::string_view name);

/// A folded word as it sounds, so that the usual spellings of a name from another alphabet come out the same.
std::string sound_of(std::string_view word);

/// Whether two names may be one player's: `Kortschnoj, V` and `Viktor Korchnoi`, but not two Polgars.
bool are_alike(std::string_view name, std::string_view other);

}  // namespace dejaboard::engine
