#include "words/lexing/comment_phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "words/lexing/vocabulary.hpp"

namespace dejaboard::engine {
namespace {

/// What a comment has, and the bytes of the sentence that say so.
struct CommentText {
  std::string words;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The quotation that opens at `begin`. An apostrophe inside a word does not close it.
std::optional<CommentText> quotation_at(std::string_view sentence, std::size_t begin) {
  if (begin >= sentence.size() || !contains("'\"", sentence[begin]) ||
      (begin > 0 && is_alphanumeric(sentence[begin - 1])))
    return std::nullopt;
  std::size_t close = begin + 1;
  while (close < sentence.size() && (sentence[close] != sentence[begin] ||
                                     (close + 1 < sentence.size() && is_alphanumeric(sentence[close + 1]))))
    ++close;
  std::string inside(sentence.substr(begin + 1, close - begin - 1));
  inside.erase(inside.find_last_not_of(".,!?; ") + 1);
  std::erase(inside, '"');
  if (trim(inside).empty()) return std::nullopt;
  // A moment cannot hold a semicolon, so the words on either side of one are separate phrases.
  std::vector<std::string> phrases;
  for (const std::string_view part : split_words(inside, ";")) {
    const std::string_view phrase = trim(part);
    phrases.push_back(contains(phrase, ' ') ? fmt::format("\"{}\"", phrase) : std::string(phrase));
  }
  return CommentText{fmt::to_string(fmt::join(phrases, " ")), begin, std::min(close + 1, sentence.size())};
}

bool is_word_among(const WordTerm& token, std::string_view spaced_list) {
  return token.is("word") && contains(spaced_list, " " + token.value + " ");
}

/// Words that are not quoted go on to the end of their clause. A topic also ends where another clue begins.
CommentText unquoted_text(std::string_view sentence, std::span<const WordTerm> tokens, std::string_view cue) {
  CommentText text;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const WordTerm& token = tokens[place];
    const Phrasebook::Found known = vocabulary().longest(tokens.subspan(place));
    const bool begins_clause = is_word_among(token, " and but ") && place + 1 < tokens.size() &&
                               is_word_among(tokens[place + 1], " i he she we then ");
    if (token.is(",|.|dash") || begins_clause || (known.length > 0 && known.meaning->tag == "variations") ||
        (cue != "says" &&
         is_word_among(token, " in against from where when by or after before that which ")) ||
        (cue == "on" && (token.is("san|square") || is_word_among(token, " move "))))
      break;
    text.end = token.end;
    // These are seldom remembered as they were written.
    if (token.is(":") ||
        is_word_among(token,
                      " that this it is was are were be to of and or my his her something about like how "))
      continue;
    std::string_view typed = sentence.substr(token.begin, token.end - token.begin);
    if (typed.ends_with("'s")) typed.remove_suffix(2);
    if (is_alphanumeric(typed.front()) || !is_ascii(typed.front()))
      text.words.append(text.words.empty() ? "" : " ").append(typed);
  }
  return text;
}

/// The quotation that ends just before `end`, or else the word there.
std::optional<CommentText> text_before(std::string_view sentence, const WordTerm& last, std::size_t end) {
  if (last.is("comment")) return std::nullopt;
  const std::string_view before = sentence.substr(0, end);
  for (std::size_t begin = 0; begin < before.size(); ++begin) {
    std::optional<CommentText> quotation = quotation_at(before, begin);
    if (quotation && quotation->end >= last.end) return quotation;
  }
  if (!last.is("word")) return std::nullopt;
  return CommentText{last.value, last.begin, last.end};
}

/// The whole phrase whose cue takes the `length` tokens from `place`.
std::optional<CommentText> comment_phrase(std::string_view sentence, const WordTerms& tokens,
                                          std::size_t place, std::size_t length,
                                          const Phrasebook::Meaning& cue) {
  const std::size_t begin = tokens[place].begin;
  const std::size_t end = tokens[place + length - 1].end;
  const auto rest = std::span(tokens).subspan(place + length);
  if (const auto quotation = quotation_at(sentence, sentence.find_first_not_of(" :,", end));
      quotation && !term_at(tokens, static_cast<std::ptrdiff_t>(place + length)).is("mark"))
    return CommentText{quotation->words, begin, quotation->end};
  if (cue.tag == "variations" || cue.value == "after") {
    std::optional<CommentText> text =
        place > 0 ? text_before(sentence, tokens[place - 1], begin) : std::nullopt;
    // "Zugzwang in my notes" may be about the board, but a quotation is not.
    if (!text || (cue.tag == "variations" && !contains("'\"", sentence[text->begin]))) return std::nullopt;
    if (cue.tag != "variations") text->end = end;
    return text;
  }
  if (cue.value == "quoted") return std::nullopt;
  const CommentText text = cue.value == "any" ? CommentText() : unquoted_text(sentence, rest, cue.value);
  if (text.words.empty() && cue.value == "says") return std::nullopt;
  return CommentText{text.words.empty() ? "*" : text.words, begin, std::max(end, text.end)};
}

}  // namespace

void join_comment_phrases(std::string_view sentence, WordTerms& tokens) {
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const Phrasebook::Found cue = vocabulary().longest(std::span(tokens).subspan(place));
    if (cue.length == 0) continue;
    const bool is_cue = cue.meaning->tag == "comment_cue" || cue.meaning->tag == "variations";
    std::optional<CommentText> text =
        is_cue ? comment_phrase(sentence, tokens, place, cue.length, *cue.meaning) : std::nullopt;
    if (!text) {
      place += cue.length - 1;
      continue;
    }
    std::erase_if(tokens,
                  [&](const WordTerm& token) { return token.end > text->begin && token.begin < text->end; });
    const auto next = std::find_if(tokens.begin(), tokens.end(),
                                   [&](const WordTerm& token) { return token.begin >= text->end; });
    place = static_cast<std::size_t>(next - tokens.begin());
    tokens.insert(next, {"comment", std::move(text->words), text->begin, text->end});
  }
}

}  // namespace dejaboard::engine
