// People's names, which every source writes in its own way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// The words of a name or title, in lower case and without accents. What stands in brackets is left out.
std::vector<std::string> name_words(std::string_view name);

/// A phonetic key for a word from `name_words`. The usual transliterations of a name get the same key:
/// `kortschnoj` and `korchnoi` both become `korhnoi`.
std::string sound_of(std::string_view word);

/// Whether two names may be one player's: `Kortschnoj, V` and `Viktor Korchnoi`, but not two Polgars.
bool are_alike(std::string_view name, std::string_view other);

/// `are_alike` for one name against many, which analyses that name only once.
class AlikeNameTest {
 public:
  explicit AlikeNameTest(std::string_view name);

  bool operator()(std::string_view other) const;

 private:
  std::string name_;
  std::vector<std::string> sounds_;
  std::vector<std::string> stem_;
};

}  // namespace dejaboard::engine
