#include "query/motifs.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {

const std::vector<Motif>& motifs() {
  static const std::vector<Motif> all{
      {"smothered-mate",
       "A knight mates a king that its own men hem in",
       true,
       {"kh8 og8 og7 oh7", "kg8 of8 oh8 of7 og7 oh7", "kf8 oe8 og8 oe7 of7 og7", "ke8 od8 of8 od7 oe7 of7",
        "kh7 og8 oh8 og7 og6 oh6"},
       {{"mate", ""}}},
      {"back-rank-mate",
       "A rook or queen mates along the rank, behind the king's own men",
       true,
       {"kh8 og7 oh7 -g8 [QR]@8", "kg8 of7 og7 oh7 [-QR]f8 [QR]@a8:f8", "kf8 oe7 of7 og7 [-QR]e8 [QR]@a8:e8",
        "ke8 od7 oe7 of7 [-QR]d8 [QR]@a8:d8", "kf8 oe7 of7 og7 [-QR]g8 [QR]@g8:h8",
        "ke8 od7 oe7 of7 [-QR]f8 [QR]@f8:h8"},
       {{"mate", ""}}},
      {"anastasia-mate",
       "A knight guards the exits while a rook or queen mates on the edge",
       true,
       {"kh7 Ne7 og7 -h6 [QR]@h1:h5"},
       {{"mate", ""}}},
      {"arabian-mate",
       "A rook, guarded by a knight, mates in the corner",
       true,
       {"kh8 Nf6 Rh7", "kh8 Nf6 Rg8"},
       {{"mate", ""}}},
      {"boden-mate",
       "Two bishops on crossing diagonals mate a castled king",
       true,
       {"kc8 od8 od7 Ba6 -b7 -c7 B@d2:h6"},
       {{"mate", ""}}},
      {"greek-gift",
       "A bishop is given up on h7, and a knight follows with check from g5",
       true,
       {"Bh7 kg8 pf7 pg7 N@e3:h4"},
       {{"turn", "black"}, {"then", "kh7 pf7 pg7 Ng5"}}},
      {"isolated-queens-pawn",
       "A pawn on d4 with no pawn on either neighbouring file",
       false,
       {"Pd4 !P@c !P@e"},
       {}},
      {"hanging-pawns",
       "Pawns abreast on c4 and d4, on open files and without neighbours",
       false,
       {"Pc4 Pd4 !P@b !P@e !p@c !p@d"},
       {}},
      {"carlsbad", "The pawns of the Exchange Queen's Gambit", false, {"Pd4 Pe3 !P@c pc6 pd5 !p@e"}, {}},
      {"maroczy-bind", "Pawns on c4 and e4 hold down d5", false, {"Pc4 Pe4 !P@d p@d6:d7 p@e6:e7 !p@c"}, {}},
      {"stonewall", "Pawns on c3, d4, e3 and f4", false, {"Pc3 Pd4 Pe3 Pf4"}, {}},
      {"lucena",
       "Rook and pawn against rook, the king in front of its pawn on the seventh",
       true,
       {"Kb8 Pb7 k@d6:h8", "Kc8 Pc7 k@e6:h8", "Kd8 Pd7 k@f6:h8", "Ke8 Pe7 k@g6:h8"},
       {{"material", "KRP v KR"}}},
      {"philidor",
       "Rook and pawn against rook, held from the sixth rank",
       true,
       {"Pe5 k@e7:e8 r@6", "Pf5 k@f7:f8 r@6", "Pg5 k@g7:g8 r@6"},
       {{"material", "KRP v KR"}}},
  };
  return all;
}

std::vector<std::string> Motif::definitions() const {
  std::string rest;
  for (const auto& [option, value] : options) {
    rest += value.empty() ? fmt::format(" --{}", option) : fmt::format(" --{} '{}'", option, value);
  }
  std::vector<std::string> texts;
  texts.reserve(patterns.size());
  for (const std::string_view pattern : patterns) {
    texts.push_back(fmt::format("'{}'{} --flip{}", pattern, rest, either_wing ? " --mirror" : ""));
  }
  return texts;
}

const Motif& find_motif(std::string_view name) {
  const auto letters = [](std::string_view text) {
    std::string kept = fold(text);
    std::erase_if(kept, [](char c) { return !is_letter(c); });
    return kept == "iqp" ? "isolated" : kept;
  };
  std::vector<const Motif*> fitting;
  std::string names;
  for (const Motif& motif : motifs()) {
    if (letters(motif.name).starts_with(letters(name))) fitting.push_back(&motif);
    names.append(names.empty() ? "" : ", ").append(motif.name);
  }
  if (fitting.size() != 1) throw InputError(fmt::format("'{}' is not one of {}", excerpt(name), names));
  return *fitting.front();
}

}  // namespace dejaboard::engine
