#include "words/lexing/library_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/names.hpp"
#include "query/terms_in_words.hpp"
#include "query/word_test.hpp"
#include "words/lexing/vocabulary.hpp"

namespace dejaboard::engine {
namespace {

using Names = std::vector<LibraryView::Name>;
using Words = std::vector<std::string>;

/// What the library's players have to do with one word. Each number counts games.
struct NameEvidence {
  std::size_t as_surname = 0;
  std::size_t as_given_name = 0;
  std::size_t as_username = 0;
  std::size_t in_username = 0;
  /// The commonest surname or username that is a letter or two away.
  std::string respelt{};
};

/// The words before the comma. Without one, any word may be the surname.
Words surname_words(std::string_view name) { return name_words(name.substr(0, name.find(','))); }
bool is_one_word(std::string_view name) { return name.find_first_of(" ,") == std::string_view::npos; }
bool has(const Words& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

NameEvidence evidence_for(const std::string& word, const Names& players) {
  NameEvidence evidence;
  for (const auto& [name, games] : players) {
    const std::string folded = fold(name);
    const Words surname = is_one_word(name) ? Words{folded} : surname_words(name);
    if (has(surname, word)) {
      (is_one_word(name) ? evidence.as_username : evidence.as_surname) += games;
    } else if (is_one_word(name) && contains(folded, word)) {
      evidence.in_username += games;
    } else if (has(name_words(name), word)) {
      evidence.as_given_name += games;
    } else if (evidence.respelt.empty()) {
      for (const std::string& other : surname) {
        if (is_misspelling(word, other)) evidence.respelt = is_one_word(name) ? name : capitalised(other);
      }
    }
  }
  return evidence;
}

/// The player whose name has all the words, or has one of them and the other's initial.
const LibraryView::Name* player_with_all(const Words& words, const Names& players) {
  const auto found = std::find_if(players.begin(), players.end(), [&](const LibraryView::Name& player) {
    const std::string folded = fold(player.text);
    const Words own = name_words(player.text);
    const bool has_surname = has(surname_words(player.text), words.back());
    return std::all_of(words.begin(), words.end(), [&](const std::string& word) {
      if (is_one_word(player.text)) return contains(folded, word);
      const bool is_shortened =
          has_surname && own.size() > 1 && own.back().size() <= 2 && word.starts_with(own.back());
      return has(own, word) || is_shortened;
    });
  });
  return found == players.end() ? nullptr : &*found;
}

class NameFinder {
 public:
  NameFinder(std::string_view sentence, const LibraryView& library, WordTerms& terms)
      : sentence_(sentence), library_(library), terms_(terms) {}

  void run() {
    Words wanted;
    for (std::ptrdiff_t place = 0; place < std::ssize(terms_); ++place) {
      if (is_open(place) && wanted.size() < WordTest::most_words) wanted.push_back(word_at(place));
    }
    words_ = fmt::to_string(fmt::join(wanted, " "));
    for (std::ptrdiff_t place = 0; place < std::ssize(terms_); ++place) {
      if (is_open(place) || at(place).is("name")) join_full_name(place);
      if (is_open(place)) read_word(place);
      if (at(place).is("name")) join_initial(place);
      if (at(place).is("name")) settle(place);
    }
  }

 private:
  const WordTerm& at(std::ptrdiff_t place) const { return term_at(terms_, place); }
  std::string typed(std::ptrdiff_t first, std::ptrdiff_t last) const {
    std::string_view text = sentence_.substr(at(first).begin, at(last).end - at(first).begin);
    if (text.ends_with("'s")) text.remove_suffix(2);
    return std::string(text);
  }
  std::string word_at(std::ptrdiff_t place) const { return fold(typed(place, place)); }
  bool has_capital(std::ptrdiff_t place) const {
    return to_lower(sentence_[at(place).begin]) != sentence_[at(place).begin];
  }
  /// A few words are a list of things to search for, and not a story.
  bool is_terse() const { return terms_.size() <= 6; }

  /// Whether the word may be a name that only the library knows. Most words of a story cannot.
  bool is_open(std::ptrdiff_t place) const {
    const WordTerm& term = at(place);
    if (term.is("common"))
      return (term.is_capitalised && !at(place - 1).is("in|at")) ||
             (library_.has_only_accounts && at(place - 1).is("against"));
    return term.is("unknown|given") && (has_capital(place) || is_terse() || library_.has_only_accounts ||
                                        is_in_name_slot(terms_, place) || is_in_place_slot(place) ||
                                        at(place - 1).is(",|name") || at(place + 1).is("name"));
  }
  bool is_in_place_slot(std::ptrdiff_t place) const {
    return at(place - 1).is("in|at|from|event") || at(place + 1).is("event|event_noun") ||
           (at(place + 1).is("num|yy|decade") && at(place).article.empty());
  }

  const Names& players() {
    if (!players_) players_ = words_.empty() ? Names() : library_.names_with(NameQuery::Kind::player, words_);
    return *players_;
  }
  /// Events have all sorts of words in their names. Unless the sentence shows that it speaks of one, the word
  /// must be about all of the name.
  std::size_t games_at_event(const std::string& word, bool is_surely_an_event) {
    if (library_.has_only_accounts) return 0;
    if (!events_) events_ = library_.names_with(NameQuery::Kind::event, words_);
    std::size_t sum = 0;
    for (const auto& [name, games] : *events_) {
      const Words words = name_words(name);
      const bool is_all = !words.empty() && words[0] == word &&
                          (words.size() == 1 || (words.size() == 2 && words[1].size() <= 3));
      sum += is_all || (is_surely_an_event && has(words, word)) ? games : 0;
    }
    return sum;
  }
  std::size_t games_of(const std::string& name) const {
    SearchSpec spec;
    spec.add(clue::Name<clue::NameOf::player>{name});
    return library_.count(spec);
  }

  void become(std::ptrdiff_t first, std::ptrdiff_t last, const char* tag, std::string value) {
    WordTerm& term = terms_[static_cast<std::size_t>(first)];
    term.tag = tag;
    term.value = std::move(value);
    term.end = at(last).end;
    term.is_possessive = at(last).is_possessive;
    terms_.erase(terms_.begin() + first + 1, terms_.begin() + last + 1);
  }

  /// Joins up to three words that are one player's name. Two well-known names stay two players.
  void join_full_name(std::ptrdiff_t first) {
    for (std::ptrdiff_t last = first + 2; last > first; --last) {
      Words words;
      bool has_open = false;
      for (std::ptrdiff_t place = first; place <= last; ++place) {
        if (!at(place).is("unknown|given|name|common|letter") || (place < last && at(place).is_possessive))
          break;
        has_open = has_open || is_open(place) || at(place).is("letter");
        words.push_back(word_at(place));
      }
      if (std::ssize(words) != last - first + 1 || !has_open) continue;
      const bool has_initial = words.front().size() == 1 && has_capital(first) && at(last).is("name");
      const LibraryView::Name* const player = has_initial ? nullptr : player_with_all(words, players());
      if (!has_initial && player == nullptr) continue;
      become(first, last, "name",
             player != nullptr && is_one_word(player->text) ? player->text : typed(first, last));
      return;
    }
  }

  /// `Carlsen,M`, as databases write it.
  void join_initial(std::ptrdiff_t place) {
    const WordTerm& initial = at(place + 2);
    if (at(place + 1).is(",") && initial.is("unknown|letter|against") && initial.end == initial.begin + 1 &&
        has_capital(place + 2) && !at(place + 3).is("file|piece|and|name"))
      become(place, place + 2, "name", typed(place, place + 2));
  }

  /// The well-known player whom the word would name if it were spelt as usual.
  static std::string known_player_like(const std::string& word) {
    constexpr std::size_t shortest = 5;
    constexpr std::size_t long_name = 8;
    if (word.size() < shortest) return "";
    const WordTerm token{"word", player_names().respelt(word, word.size() >= long_name ? 2 : 1).value_or("")};
    const Phrasebook::Found found = player_names().longest({&token, 1});
    return found.length == 1 && found.meaning->tag == "name" ? found.meaning->value : "";
  }

  void read_word(std::ptrdiff_t place) {
    constexpr std::size_t many_games = 30;
    const WordTerm& term = at(place);
    const std::string word = word_at(place);
    const bool is_in_slot = is_in_name_slot(terms_, place);
    const bool stands_out = has_capital(place) || is_terse();
    const bool is_own = library_.has_only_accounts;
    const NameEvidence player = evidence_for(word, players());
    const std::size_t as_player = player.as_surname + player.as_username;

    if (term.is("given") && (stands_out || is_in_slot) && player.as_surname < many_games)
      return become(place, place, "name", player.as_username > 0 && is_own ? word : term.value);
    const bool may_be_event = !(is_in_slot && as_player > 0) && (stands_out || is_in_place_slot(place)) &&
                              !term.is("common") && word.size() > 2;
    const bool is_surely_an_event = (has_capital(place) && term.article != "a") ||
                                    (is_in_place_slot(place) && !at(place - 1).is("in|from"));
    const std::size_t as_event = may_be_event ? games_at_event(word, is_surely_an_event) : 0;
    if (as_event > (is_in_place_slot(place) ? 0 : 3 * as_player) && as_player < 10 * as_event)
      return become(place, place, "event", typed(place, place));

    const bool is_part = player.in_username > 0 && !term.is("common") &&
                         word.size() >= (is_in_slot   ? 3
                                         : stands_out ? 4
                                                      : 7);
    const std::size_t needed = is_in_slot || is_own ? 1 : many_games;
    if (std::string known = as_player < many_games && !is_part ? known_player_like(word) : "";
        !known.empty() && !term.is("common") && (as_player == 0 || !is_own))
      return become(place, place, "name", std::move(known));
    if ((as_player >= needed &&
         (stands_out || is_in_slot || is_own || at(place - 1).is("name|,") || at(place + 1).is("name"))) ||
        (is_part && (is_own || is_in_slot)) || (is_in_slot && has_capital(place) && player.as_given_name > 0))
      return become(place, place, "name", typed(place, place));
    if (term.is("common")) return;
    if (!player.respelt.empty() && is_in_slot && (stands_out || is_own || at(place - 1).is("against")))
      return become(place, place, "name", player.respelt);
    // A name that nobody has is still a clue, and the answer will say that nobody has it.
    const bool is_surely_a_name =
        term.is_capitalised && term.article.empty() && at(place - 1).is("against|beat|by");
    if (is_surely_a_name || (has_capital(place) && is_in_slot && games_of(word) > 0))
      become(place, place, "name", typed(place, place));
  }

  /// In an account's games, a player's real name may be only partly in their username.
  void settle(std::ptrdiff_t place) {
    if (!library_.has_only_accounts || games_of(at(place).value) > 0) return;
    Words words = name_words(at(place).value);
    std::reverse(words.begin(), words.end());
    const auto found = std::find_if(words.begin(), words.end(), [&](const std::string& word) {
      return word.size() > 2 && games_of(word) > 0;
    });
    if (found != words.end()) become(place, place, "name", capitalised(*found));
  }

  std::string_view sentence_;
  const LibraryView& library_;
  WordTerms& terms_;
  /// The words that may be names, and the library's names that have any of them, once they are needed.
  std::string words_;
  std::optional<Names> players_;
  std::optional<Names> events_;
};

}  // namespace

bool is_in_name_slot(const WordTerms& terms, std::ptrdiff_t place) {
  const WordTerm& term = term_at(terms, place);
  const WordTerm& before = term_at(terms, place - 1);
  if (!term.article.empty()) return term_at(terms, place + 1).is("game|who:opponent");
  const bool follows_loss =
      before.is("to|over|with|on") && term_at(terms, place - 2).is("lost|won|draw|game|flag|mate|act");
  return term.is_possessive || follows_loss || before.is("against|beat|by|flag|mated|dash|named") ||
         term_at(terms, place + 1)
             .is("against|beat|won|lost|sacrifice|give|play|mated|flag|did|have|take|hunt|put|blunder|think|"
                 "dash|who:me");
}

void find_library_names(std::string_view sentence, const LibraryView& library, WordTerms& terms) {
  NameFinder(sentence, library, terms).run();
}

}  // namespace dejaboard::engine
