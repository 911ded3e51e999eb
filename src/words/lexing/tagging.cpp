#include "words/lexing/tagging.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "query/openings/resolve.hpp"
#include "words/lexing/comment_phrases.hpp"
#include "words/lexing/library_names.hpp"
#include "words/lexing/opening_phrases.hpp"
#include "words/lexing/tokens.hpp"
#include "words/lexing/vocabulary.hpp"

namespace dejaboard::engine {
namespace {

/// A phrase, with what else it may be: `Najdorf` is an opening and a player, and `London` an opening and a
/// place.
struct Candidate {
  WordTerm term;
  std::string as_name{};
  std::string as_opening{};
};

bool is_known_word(const std::string& word, const Phrasebook& own_motifs) {
  return vocabulary().has_word(word) || own_motifs.has_word(word) || player_names().has_word(word) ||
         nicknames().has_word(word) || is_opening_word(word);
}

/// Corrects the spelling of chess words and of openings. Players' names are left for later.
void correct_spelling(WordTerms& tokens, const Phrasebook& own_motifs) {
  constexpr std::size_t shortest = 6;
  constexpr std::size_t long_word = 10;
  for (WordTerm& token : tokens) {
    const std::string& word = token.value;
    if (!token.is("word") || word.size() < shortest || !std::all_of(word.begin(), word.end(), is_letter) ||
        is_known_word(word, own_motifs) || player_names().respelt(word, 1))
      continue;
    const std::size_t mistakes = word.size() >= long_word ? 2 : 1;
    if (std::string opening = respelt_opening(word); !opening.empty()) {
      token.value = std::move(opening);
    } else if (const auto known =
                   token.is_capitalised ? std::nullopt : vocabulary().respelt(word, mistakes)) {
      token.value = *known;
    } else if (const auto nickname = nicknames().respelt(word, 1); nickname && !token.is_capitalised) {
      token.value = *nickname;
    }
  }
}

/// The longest phrase that the tokens begin with, and how many it takes.
std::pair<Candidate, std::size_t> phrase_at(std::span<const WordTerm> tokens, const Phrasebook& own_motifs,
                                            std::string_view sentence, const LibraryView& library) {
  const Phrasebook::Found own = own_motifs.longest(tokens);
  const Phrasebook::Found nickname =
      library.has_only_accounts ? Phrasebook::Found() : nicknames().longest(tokens);
  const Phrasebook::Found usual = vocabulary().longest(tokens);
  const Phrasebook::Found name = player_names().longest(tokens);
  const OpeningPhrase opening = opening_at(tokens, sentence);
  const std::size_t length =
      std::max({own.length, nickname.length, usual.length, name.length, opening.length, std::size_t{1}});

  Candidate candidate{tokens.front()};
  WordTerm& term = candidate.term;
  term.end = tokens[length - 1].end;
  term.is_possessive = tokens[length - 1].is_possessive;
  const bool is_token = length == 1 && !term.is("word");
  if (is_token) return {candidate, 1};
  if (name.length == length && name.meaning->tag == "name") candidate.as_name = name.meaning->value;
  if (opening.length == length) candidate.as_opening = opening.text;
  for (const Phrasebook::Found& found : {own, nickname, usual, name}) {
    if (found.length != length || (found.meaning->tag == "given" && opening.length == length)) continue;
    term.tag = found.meaning->tag;
    term.value = found.meaning->value;
    const std::string& last_word = tokens[length - 1].value;
    term.is_participle = last_word.ends_with("ed") || last_word.ends_with("en") || last_word == "beat";
    term.is_verb = term.is("beat|flag");
    return {candidate, length};
  }
  term.tag = opening.length == length ? "opening" : "unknown";
  if (opening.length == length) term.value = opening.text;
  const bool is_army =
      term.value.starts_with('k') && term.value.find_first_not_of("qrbnp", 1) == std::string::npos;
  if (is_army && term.is("unknown")) term.tag = "army";
  return {candidate, length};
}

bool begins_with_variations(std::span<const WordTerm> tokens) {
  const Phrasebook::Found found = vocabulary().longest(tokens);
  return found.length > 0 && found.meaning->tag == "variations";
}

void choose_reading(const Candidate& candidate, WordTerms& terms, std::ptrdiff_t place, bool is_own_library) {
  WordTerm& term = terms[static_cast<std::size_t>(place)];
  const WordTerm& before = term_at(terms, place - 1);
  const WordTerm& after = term_at(terms, place + 1);
  const auto become = [&](const char* tag, const std::string& value) {
    term.tag = tag;
    term.value = value;
  };
  const bool may_be_opening = !candidate.as_opening.empty();
  const bool is_owned = before.is_possessive || before.is("whose");
  if (term.is("name") && after.is("event_noun:memorial|event_noun:cup")) {
    term.tag = "event";
  } else if (term.is("name") && may_be_opening) {
    if ((!term.article.empty() && !term.is_possessive && !after.is("game|event|name")) || is_owned ||
        (is_own_library && !before.is("against|beat|to")))
      become("opening", candidate.as_opening);
  } else if (term.is("opening") && !candidate.as_name.empty()) {
    const bool has_rival =
        (before.is("against") && term_at(terms, place - 2).is("name") && term.article.empty()) ||
        (after.is("against") && term_at(terms, place + 2).is("name") && !before.is("name|in"));
    const bool acts = term.article.empty() && !is_owned && !before.is("name|in|opening") &&
                      (after.is("beat|lost|sacrifice|play|take|give|act|did|piece") || term.is_possessive);
    // "Nimzo, advance French" has one opening.
    const bool has_other_opening =
        !before.is("opening") && term.article.empty() && after.is("opening|nation") &&
        resolve_opening(term.value + " " + after.value, true).by < ResolvedOpening::By::variation;
    if (!is_own_library && (has_rival || acts || has_other_opening || before.is("beat|by")))
      become("name", candidate.as_name);
  } else if (term.is("place|opening_place")) {
    const bool has_year = after.is("num|yy|decade|event|event_noun") ||
                          (after.is(",") && term_at(terms, place + 2).is("decade"));
    const bool is_place = (before.is("in|at|from") && term.article.empty()) || has_year;
    const bool is_opening =
        may_be_opening &&
        (is_own_library || is_owned || (!is_place && (!term.article.empty() || term.is("opening_place"))));
    is_opening ? become("opening", candidate.as_opening) : become("event", term.value);
  } else if (term.is("nation")) {
    if (may_be_opening &&
        (is_own_library || !after.is("event|event_noun|open|title|who:opponent|who:anyone")))
      become("opening", candidate.as_opening);
  } else if (!candidate.as_name.empty() && !term.is("name|nickname|event|month|who")) {
    // An ordinary word that is also a surname, such as Short.
    const bool is_named = term.is_capitalised || term.is_possessive || before.is("against|beat") ||
                          after.is("against|beat|sacrifice|walk|play");
    if (is_named && term.article.empty() && !after.is("game|draw|unknown")) become("name", candidate.as_name);
  }
}

}  // namespace

TaggedSentence tag_sentence(std::string_view sentence, const LibraryView& library) {
  const Phrasebook own_motifs = motif_names(*library.motifs);
  WordTerms tokens = tokens_of(sentence);
  join_comment_phrases(sentence, tokens);
  correct_spelling(tokens, own_motifs);

  TaggedSentence tagged;
  std::vector<Candidate> candidates;
  std::string_view article;
  for (std::size_t start = 0; start < tokens.size();) {
    std::span<const WordTerm> rest = std::span(tokens).subspan(start);
    // "I thought" is a doubt, but "I thought for a minute" is none.
    if (rest.size() > 2 && rest[0].is("word:i") && rest[1].is("word:thought") && rest[2].is("word:for"))
      rest = rest.first(1);
    auto [candidate, length] = phrase_at(rest, own_motifs, sentence, library);
    start += length;
    WordTerm& term = candidate.term;
    if (term.is("comment_cue")) term.tag = "common";
    // Players on chess.com say "I got a brilliant".
    if (rest[0].is("word:brilliant") && term.article == "a" &&
        (rest.size() == 1 || rest[1].is(",|.|word:in|word:on|word:against|word:and|word:but|word:with"))) {
      term.tag = "act";
      term.value = "judged brilliant";
    }
    // Somebody else's brilliancy is a whole game.
    if (term.is("brilliancy")) {
      const WordTerm& before = term_at(tagged.terms, std::ssize(tagged.terms) - 1);
      term.tag = library.has_only_accounts || before.is("whose:me|play|have") ? "act" : "filler";
    }
    // No search leaves out the played moves, so here "only" must be reported.
    if (rest[0].is("word:only") && ((!tagged.terms.empty() && tagged.terms.back().is("variations")) ||
                                    begins_with_variations(rest.subspan(1))))
      term.tag = "aside";
    if (term.article.empty()) term.article = article;
    const bool may_be_name = !candidate.as_name.empty() && (term.is_capitalised || term.is_possessive);
    const bool is_skipped = term.is("filler|aside") && !may_be_name;
    article = is_skipped ? term.article : "";
    if (is_skipped && term.is("aside")) tagged.asides.push_back(term);
    if (is_skipped) continue;
    tagged.terms.push_back(term);
    candidates.push_back(std::move(candidate));
  }
  for (std::ptrdiff_t place = 0; place < std::ssize(candidates); ++place)
    choose_reading(candidates[static_cast<std::size_t>(place)], tagged.terms, place,
                   library.has_only_accounts);
  find_library_names(sentence, library, tagged.terms);
  return tagged;
}

}  // namespace dejaboard::engine
