#include "search/random_language.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <string_view>

namespace dejaboard::engine {
namespace {

std::string square_text(Random& random) {
  return fmt::format("{}{}", static_cast<char>('a' + random.below(8)), 1 + random.below(8));
}

/// Replaces each `$S`, `$N`, `$T`, `$Q` and `$M` by a set, a number, a truth, a square and a move.
std::string filled(std::string_view form, Random& random, int depth);

std::string set_text(Random& random, int depth) {
  if (depth <= 0 || random.one_in(4)) {
    return filled(random.pick({"N",     "q",      "k",        "K",       "P",      "p",     "[BRQ]",
                               "[nbr]", "[Rr]",   "[Bq]",     "white",   "black",  "empty", "$Q",
                               "c3:f6", "@d",     "@7",       "light",   "B@dark", "P$Q",   "R@1",
                               "[Kk]",  "passed", "isolated", "doubled", "from",   "to",    "taken"}),
                  random, 0);
  }
  return filled(
      random.pick({"($S attacks $S)", "($S attacked by $S)", "xray($S, $S, $S)", "xray(white, black, black)",
                   "around($S)", "between($S, [Kk])", "up($S)", "down($S)", "left($S)", "right($S)",
                   "above($S)", "below($S)", "~$S", "($S & $S)", "($S | $S)", "after($S, 2)", "before($S, 1)",
                   "legal(to)", "hanging($S & c3:f6)"}),
      random, depth - 1);
}

std::string number_text(Random& random, int depth) {
  return filled(depth <= 0 ? random.pick({"count($S)", "value($S)", "1", "3"})
                           : random.pick({"count($S)", "value($S)", "$N + $N", "$N - 2", "after($N, 3)", "2",
                                          "exchange($S, to)"}),
                random, depth - 1);
}

std::string filled(std::string_view form, Random& random, int depth) {
  std::string text;
  for (std::size_t i = 0; i < form.size(); ++i) {
    if (form[i] != '$') {
      text += form[i];
      continue;
    }
    switch (form[++i]) {
      case 'S': text += set_text(random, depth); break;
      case 'N': text += number_text(random, depth); break;
      case 'T': text += random_truth_text(random, depth); break;
      case 'M': text += random_move_text(random); break;
      default: text += square_text(random);
    }
  }
  return text;
}

}  // namespace

std::string random_move_text(Random& random) {
  return filled(random.pick({"N$Q", "$Q",     "*$Q",     "*x$Q",     "Q$Q",  "Rx$Q",  "K$Q",   "Bx*",
                             "P*",  "Px*",    "K*",      "*",        "*+",   "*#",    "R*+",   "Ra*",
                             "N1*", "ex*",    "exd5",    "*=N",      "*=*",  "*x*=Q", "a8=Q",  "Qa8",
                             "Ra1", "O-O",    "O-O-O",   "...O-O",   "e.p.", "3.N*",  "...Q*", "2...*",
                             "N@*", "[RB]x*", "*x* *x*", "P* P* N*", "g1f3", "e1g1",  "e8a8",  "Ke8g8"}),
                random, 0);
}

std::string random_truth_text(Random& random, int depth) {
  if (depth <= 0 || random.one_in(3)) {
    return filled(random.pick({"$S",
                               "$S",
                               "$S",
                               "$N < $N",
                               "$N = $N",
                               "$N >= $N",
                               "$N != $N",
                               "move($M)",
                               "move($M)",
                               "captured($S)",
                               "check",
                               "mate",
                               "stalemate",
                               "final",
                               "turn(white)",
                               "won(black)",
                               "drawn",
                               "motif(en-passant)",
                               "motif(discovered-check)",
                               "(check and gain($S, to) > 0)"}),
                  random, 2);
  }
  return filled(random.pick({"($T and $T)", "($T and $T)", "($T or $T)", "not $T", "next($T)", "previous($T)",
                             "later($T, 3)", "earlier($T, 5)", "(turn(black) and later(move($M)))",
                             "(check and earlier($T))", "lasts($T, 4)", "stays($T, 3)"}),
                random, depth - 1);
}

}  // namespace dejaboard::engine
