// Numbers, and the lengths, move numbers, ratings and rounds that they count.
#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "notation/symbols.hpp"
#include "query/move_range.hpp"
#include "words/grammar/grammar.hpp"
#include "words/grammar/rules.hpp"

namespace dejaboard::engine {
namespace {

bool is_single(const WordTerm& number) { return number.numbers.least == number.numbers.most; }
bool is_spelt_out(const WordTerm& number) { return number.value.empty(); }

bool set_numbers(T made, int least, int most) {
  made.numbers = {std::max(0, least), std::min(most, unbounded)};
  return made.numbers.least <= made.numbers.most;
}

/// `twenty five`, `two hundred`, `a hundred and ten`.
bool add_up(M m, T made) {
  const int first = m['x'].numbers.least;
  const int second = m['b'].numbers.least;
  if (!is_spelt_out(m['x']) || !is_spelt_out(m['b'])) return false;
  made.tag = m['b'].tag;
  if (second == 100 && first < 40 && !m.has('c')) return set_numbers(made, first * 100, first * 100);
  const bool adds =
      first % 100 == 0 ? second < 100 : first % 10 == 0 && first >= 20 && second < 10 && !m.has('c');
  return adds && set_numbers(made, first + second, first + second);
}

/// `20 to 30`, `1984-85`, `1990 or 1991`.
bool make_range(M m, T made) {
  const int least = m['x'].numbers.least;
  int most = m['b'].numbers.least;
  if (least >= 1000 && most < 100) most += least / 100 * 100;
  made.value = m['x'].value;
  return is_single(m['x']) && is_single(m['b']) && least < most && set_numbers(made, least, most) &&
         (!m.has('o') || most - least <= std::max(2, least / 3 % 20));
}

/// Applies `under`, `or more`, `about` and so on.
bool apply_bound(M m, T made) {
  const auto [least, most] = made.numbers;
  const WordTerm& bound = m['b'];
  if (bound.is("about|or_so")) return made.is_rough = true;
  if (bound.is("something")) return set_numbers(made, least, most + (least >= 500 ? 99 : 9));
  if (bound.is("almost")) return set_numbers(made, least - std::max(2, least / 10), most);
  // Nobody who asks for players over 2700 means to leave out 2700.
  if (bound.is("over|after|last:past")) return set_numbers(made, least >= 500 ? least : most + 1, unbounded);
  if (bound.is("under|before")) return set_numbers(made, 0, least - 1);
  if (bound.is("at_least|or_more|or_later|since|reach|to")) return set_numbers(made, least, unbounded);
  return set_numbers(made, 0, most);
}

bool widen_if_rough(T made, int by) {
  if (!made.is_rough) return true;
  made.is_rough = false;
  made.is_unsure = true;
  return set_numbers(made, made.numbers.least - by, made.numbers.most + by);
}

bool make_length(M /*m*/, T made) {
  const int size = made.numbers.most == unbounded ? made.numbers.least : made.numbers.most;
  return size < 1000 && widen_if_rough(made, std::max(2, size / 8));
}

bool make_rating(M m, T made) {
  const auto [least, most] = made.numbers;
  const int size = least == 0 ? most : least;
  if (size < 100 || size > 4000 || m.after().is("moves|unit")) return false;
  const bool is_opponents = m.has('o') || m.before().is("against|beat|to|who:opponent|who:anyone") ||
                            m['x'].article == "a" || m.library.has_only_accounts;
  const WordTerm& person = m.before().is("be|while|with") ? m.before(2) : m.before();
  const bool is_of_one = !m.has('o') &&
                         person.is("who:me|whose:me|who:name|whose:name|who:white|who:black") &&
                         (m.before().is("be|whose") || m.after(1 - m.length()).is("rated"));
  made.value = m.has('w')                                   ? "both"
               : is_of_one && person.party != Party::theirs ? "own"
               : is_opponents || is_of_one                  ? "opponent"
                                                            : "both";
  // "A 2400" is anyone from a little below that to 2499.
  if (least == most) set_numbers(made, least - 50, least + (least % 100 == 0 ? 99 : 50));
  return widen_if_rough(made, 50);
}

bool may_be_year(M m, int number) {
  return number >= 1450 && number <= static_cast<int>(m.library.today.year()) + 1;
}

/// A number alone is a rating if it cannot be a year, or stands where a player would.
bool make_bare_rating(M m, T made) {
  const auto [least, most] = made.numbers;
  const bool is_open = least == 0 || most == unbounded;
  const bool is_person = (m['x'].article == "a" || m.before().is("against|who:opponent|who:anyone")) &&
                         least % 50 == 0 && !m.after().is("event|game|opening|speed");
  // "2015+" is a period, but "2000+" and "under 2000" are ratings.
  const int size = least == 0 ? most : least;
  const bool is_no_year =
      size >= 500 && (!may_be_year(m, size) || (is_open && (least == 0 || size % 50 == 0)));
  return (is_no_year || is_person) && make_rating(m, made);
}

/// `f seven`, as speech is written down.
bool make_square(M m, T made) {
  const int rank = m['n'].numbers.least;
  made.value = m['l'].value + std::to_string(rank);
  return parse_square(made.value) && !m.after().is("moves");
}

/// The vocabulary gives a number word its digits as a value.
bool make_spelt_number(M /*m*/, T made) {
  const int number = *parse_number(made.value);
  made.value.clear();
  return set_numbers(made, number, number);
}

constexpr auto number_rules = std::to_array<WordRule>({
    {"x=number", "num", make_spelt_number},
    {"x=ordinal", "nth", make_spelt_number},
});

constexpr auto compound_rules = std::to_array<WordRule>({
    {"x=num c=and? b=num|nth", "num", add_up},
    {"l=letter n=num", "square", make_square},
});

constexpr auto range_rules = std::to_array<WordRule>({
    {"between x=num and b=num", "num", make_range},
    {"from? x=num to|until|dash b=num", "num", make_range},
    {"x=num o=or b=num", "num", make_range},
    {"between moves x=num and moves? b=num", "move_number", make_range},
    {"from moves x=num to|until moves b=num", "move_number", make_range},
});

constexpr auto bound_rules = std::to_array<WordRule>({
    {"b=about|almost|under|over|at_least|at_most|within x=num", "num",
     [](M m, T made) {
       return (!m['b'].is("at_most:time") || !may_be_year(m, made.numbers.least)) && apply_bound(m, made);
     }},
    {"x=num b=or_so|something|or_more|or_less", "num", apply_bound},
});

constexpr auto measure_rules = std::to_array<WordRule>({
    {"x=num moves long?", "length", make_length},
    // "Two moves later" and "for five moves" are no game's length.
    {"num moves then|before|after|ago", "common",
     [](M m, T) { return !m.after().is("date|num|decade") && m.after(-2).numbers.most < 12; }},
    {"for n=num moves", "common", [](M m, T) { return m['n'].numbers.most < 12; }},
    {"x=long_game", "length",
     [](M, T made) {
       made.numbers = parse_move_range(made.value);
       made.is_unsure = true;
       return true;
     }},
    {"x=length_word", "length",
     [](M, T made) {
       made.numbers = parse_move_range(made.value);
       return true;
     }},
    {"long game|won|lost|draw?", "length",
     [](M m, T made) {
       made.is_unsure = true;
       // "A long win" is also a win.
       const bool is_of_game =
           m.length() == 1 ? m.after().is("won|lost|draw|speed|ending") : m.after(0).is("game");
       return is_of_game && set_numbers(made, 55, unbounded);
     }},
    {"short", "length",
     [](M m, T made) {
       made.is_unsure = true;
       return m.after().is("game|won|lost|draw") && set_numbers(made, 0, 30);
     }},
    {"on|at|in|go? b=about|before|after|by|until|since|reach|over|under|last:past|to|at_most? moves x=num",
     "move_number",
     [](M m, T made) {
       if (m['b'].is("reach|over|last:past|to")) made.tag = "length";
       return made.numbers.least < 1000 && (!m.has('b') || apply_bound(m, made)) && widen_if_rough(made, 3);
     }},
    {"on|at? b=before|after|by? x=nth moves", "move_number",
     [](M m, T made) { return (m.has('b') ? apply_bound(m, made) : made.numbers.least > 1); }},
    {"in|within? f=nth x=num moves", "move_number",
     [](M m, T made) { return m['f'].numbers.least == 1 && set_numbers(made, 0, made.numbers.most); }},
    {"mate in n=num", "common",
     [](M m, T made) {
       made.value = m['n'].numbers.most == 1 ? "mate_in_one" : "mate_in_more";
       return m['n'].numbers.most <= 6 && !m.after().is("moves");
     }},
    {"in x=num", "length",
     [](M m, T made) {
       return m.before().is("won|lost|mate|mated|san|who") && m.after().is(".|,") &&
              made.numbers.most <= 60 && make_length(m, made);
     }},
    {"round x=num", "round_number"},
    {"x=nth round", "round_number"},
    {"f=nth x=num round", "round_number",
     [](M m, T made) { return m['f'].numbers.least == 1 && set_numbers(made, 1, made.numbers.most); }},
    {"game x=num", "round_number",
     [](M m, T made) {
       return made.numbers.most <= 48 && !m.after().is("moves|unit|month") && !m.library.has_only_accounts;
     }},
    {"x=nth game", "round_number",
     [](M m, T made) {
       return !m.library.has_only_accounts && (made.numbers.least > 1 || m.after().is("of|in"));
     }},
    {"w=both be? rated? be? x=num rated?", "rating", make_rating},
    {"o=who:opponent be? rated? x=num rated?", "rating", make_rating},
    {"rated be|of? x=num", "rating", make_rating},
    {"x=num rated", "rating", make_rating},
    {"x=num|decade", "rating",
     [](M m, T made) {
       return (m['x'].is("num") || made.numbers.least > 2100) && make_bare_rating(m, made);
     }},
    {"x=length|move_number b=or_more|or_less|or_later|at_most|at_least", "",
     [](M m, T made) {
       made.tag = m['x'].tag;
       return !m.after().is("num") && apply_bound(m, made);
     }},
    {"x=length|move_number or_so", "",
     [](M m, T made) {
       made.tag = m['x'].tag;
       made.is_rough = true;
       return make_length(m, made);
     }},
});

}  // namespace

void read_numbers(const LibraryView& library, WordTerms& terms) {
  apply_rules(number_rules, library, terms);
  apply_rules(compound_rules, library, terms);
  apply_rules(range_rules, library, terms);
  read_clocks(library, terms);
  apply_rules(bound_rules, library, terms);
  apply_rules(measure_rules, library, terms);
}

}  // namespace dejaboard::engine
