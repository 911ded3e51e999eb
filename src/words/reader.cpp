#include "words/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "words/cast.hpp"
#include "words/clauses.hpp"
#include "words/grammar/grammar.hpp"
#include "words/lexing/tagging.hpp"
#include "words/lexing/tokens.hpp"
#include "words/notations.hpp"
#include "words/request_builder.hpp"

namespace dejaboard::engine {
namespace {

/// Whether the term only holds a sentence together, so that nothing is lost if no clue comes of it.
bool is_glue(const WordTerm& term) {
  if (term.is("who|whose")) return term.party != Party::none || !term.is("who:me|whose:me");
  return term.is(
      ",|.|:|dash|glue|and|or|but|of|on|at|in|to|from|with|as|by|for|against|be|have|play|while|game|then|"
      "this|"
      "both|about|after|between|finish|answer|hedge|correction|named|colour_noun|suffer");
}

/// Joins the unused terms that stand together into phrases of the sentence.
std::vector<std::string> phrases_left(std::string_view sentence, const TaggedSentence& tagged,
                                      const std::vector<std::size_t>& used) {
  struct Span {
    std::size_t begin;
    std::size_t end;
    bool is_lost;
    bool may_be_inside;
  };
  std::vector<Span> spans;
  for (std::size_t place = 0; place < tagged.terms.size(); ++place) {
    const WordTerm& term = tagged.terms[place];
    const WordTerm& next = term_at(tagged.terms, static_cast<std::ptrdiff_t>(place) + 1);
    const bool is_used = std::find(used.begin(), used.end(), place) != used.end();
    // "I" is worth a mention only if it played, and nobody knows who that is.
    const bool is_asker = term.is("who:me|whose:me") && !next.is("act|won|lost|beat|draw|game");
    const bool is_a_title = term.is("title") && next.is("who:name|whose:name");
    const bool leads_on = is_a_title || (term.is("over|give|go|let") && !next.is("unknown|common|group|.|,"));
    const bool is_lost = !is_used && !is_glue(term) && !is_asker && !leads_on;
    spans.push_back({term.begin, term.end, is_lost, !is_used && !term.is(",|.|dash|who:name|whose:name")});
  }
  for (const WordTerm& term : tagged.terms) {
    for (const auto& [begin, end] : term.left_out) spans.push_back({begin, end, true, true});
  }
  for (const WordTerm& aside : tagged.asides) spans.push_back({aside.begin, aside.end, true, true});
  std::stable_sort(spans.begin(), spans.end(),
                   [](const Span& a, const Span& b) { return a.begin < b.begin; });

  std::vector<std::string> phrases;
  std::size_t begin = 0;
  std::size_t covered = 0;
  bool is_open = false;
  for (const Span& span : spans) {
    // An aside may lie inside a phrase that was understood, as in "sacrificed his beautiful queen".
    const bool is_inside = span.begin < covered;
    covered = std::max(covered, span.end);
    if (!span.is_lost) {
      is_open = is_open && span.may_be_inside;
      continue;
    }
    if (is_inside && is_open) continue;
    if (!is_open) phrases.emplace_back();
    if (!is_open) begin = span.begin;
    phrases.back() = sentence.substr(begin, span.end - begin);
    is_open = !is_inside;
  }
  return phrases;
}

}  // namespace

UnderstoodWords read_words(SearchSpec spec, const LibraryView& library) {
  const std::string sentence(trim(plainly_typed(std::exchange(spec.words, ""))));
  if (add_notation(sentence, library, spec)) return {std::move(spec), {}, true};

  TaggedSentence tagged = tag_sentence(sentence, library);
  const Cast cast = cast_of(tagged.terms, library, spec.subject());
  for (const auto read :
       {read_numbers, read_dates, read_groups, read_play, join_acts, read_marks, read_material, read_headers})
    read(library, tagged.terms);
  const std::size_t clues_before = spec.clues.size();
  const bool had_order = spec.order.has_value();
  const std::vector<std::size_t> used = add_facts(facts_in(tagged.terms, cast), cast, library, spec);
  std::vector<std::string> ignored = phrases_left(sentence, tagged, used);
  if (clues_before == 0 && spec.clues.empty() && spec.order.has_value() == had_order && !ignored.empty()) {
    throw InputError(
        fmt::format("nothing in '{}' was understood; try a player, a year, an opening, a move or a "
                    "tactic, as in 'Tal sacrificed his queen in the sixties'",
                    excerpt(sentence, 80)))
        .in("words");
  }
  return {std::move(spec), std::move(ignored)};
}

}  // namespace dejaboard::engine
