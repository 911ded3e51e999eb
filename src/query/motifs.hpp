#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dejaboard::engine {

/// A named condition, written from White's side. src/query/motifs.txt shows how.
struct Motif {
  std::string name;
  std::string description{};
  std::string group{};
  std::string condition{};
  /// The file and line, for messages.
  std::string source{};
  /// False for a motif that belongs to certain files, such as the isolated queen's pawn.
  bool either_wing = true;
  /// True for a definition `word = meaning`, which conditions can use but `--motif` cannot.
  bool is_word = false;
  bool is_built_in = false;

  /// The arguments of `find` that it stands for.
  std::string definition() const;
};

/// The text of a file of definitions, and what messages call it.
struct MotifFile {
  std::string name;
  std::string text;
};

/// The motifs and words that a query can name. It holds their texts, and reads none of the conditions.
class Motifs {
 public:
  static const Motifs& built_in();

  /// Adds a file's definitions, each in place of any of the same name. Throws `InputError`.
  void add(std::string_view text, std::string_view file_name);

  const std::vector<Motif>& definitions() const { return definitions_; }
  /// Ignores case and punctuation, and takes any unambiguous beginning. Throws `InputError`.
  const Motif& find(std::string_view name) const;
  /// Null if there is none.
  const Motif* word(std::string_view name) const;

 private:
  Motif& define(Motif motif);

  std::vector<Motif> definitions_;
};

}  // namespace dejaboard::engine
