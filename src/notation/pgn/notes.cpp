#include "notation/pgn/notes.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

/// A sign comes before any shorter one that it ends with.
constexpr std::array<std::pair<std::string_view, std::string_view>, 37> nags{{
    {"!!", "$3"},   {"??", "$4"},   {"!?", "$5"},  {"?!", "$6"},   {"!", "$1"},    {"?", "$2"},
    {"□", "$7"},    {"=/∞", "$44"}, {"∞", "$13"},  {"+/=", "$14"}, {"+=", "$14"},  {"⩲", "$14"},
    {"=/+", "$15"}, {"=+", "$15"},  {"⩱", "$15"},  {"+/-", "$16"}, {"±", "$16"},   {"-/+", "$17"},
    {"∓", "$17"},   {"+-", "$18"},  {"+−", "$18"}, {"+–", "$18"},  {"-+", "$19"},  {"−+", "$19"},
    {"–+", "$19"},  {"=", "$10"},   {"⨀", "$22"},  {"⟳", "$32"},   {"↑", "$36"},   {"→", "$40"},
    {"⇆", "$132"},  {"⊕", "$138"},  {"∆", "$140"}, {"⌓", "$142"},  {"TN", "$146"}, {"N", "$146"},
    {"D", "$201"},
}};

Notes notes_in_comment(std::string_view words) {
  if (words.empty() || is_own_mark(words)) return Notes::none;
  while (consume(words, "[%clk") || consume(words, "[%eval") || consume(words, "[%emt") ||
         consume(words, "[%timestamp")) {
    words = trim(words.substr(words.find(']') + 1));
  }
  return words.empty() ? Notes::automatic : Notes::written;
}

}  // namespace

std::string_view comment_words(std::string_view comment) {
  const bool braced = comment.starts_with('{') && comment.ends_with('}');
  return trim(comment.substr(1, comment.size() - (braced ? 2 : 1)));
}

bool is_own_mark(std::string_view words) {
  // The space after the first word may have become a line end, when the PGN was wrapped.
  if (!consume(words, trim(own_mark)) || leading_space(words) == 0) return false;
  words = trim(words);
  return words.starts_with("match") || words.starts_with("near");
}

std::string_view nag_of(std::string_view sign) {
  for (const auto& [written, nag] : nags) {
    if (sign == written) return nag;
  }
  return {};
}

std::optional<Nag> parse_nag(std::string_view text) {
  if (!text.starts_with('$')) text = nag_of(text);
  const std::optional<Nag> nag = consume(text, "$") ? parse_number<Nag>(text) : std::nullopt;
  return nag == 0 ? std::nullopt : nag;
}

std::string sign_of(Nag nag) {
  // Most signs have two codes, one for each side.
  constexpr std::array<std::pair<Nag, std::string_view>, 35> signs{{
      {1, "!"},   {2, "?"},   {3, "!!"},  {4, "??"},  {5, "!?"},  {6, "?!"},   {7, "□"},
      {8, "□"},   {10, "="},  {11, "="},  {12, "="},  {13, "∞"},  {14, "⩲"},   {15, "⩱"},
      {16, "±"},  {17, "∓"},  {18, "+−"}, {19, "−+"}, {22, "⨀"},  {23, "⨀"},   {32, "⟳"},
      {33, "⟳"},  {36, "↑"},  {37, "↑"},  {40, "→"},  {41, "→"},  {44, "=/∞"}, {45, "=/∞"},
      {132, "⇆"}, {133, "⇆"}, {138, "⊕"}, {139, "⊕"}, {140, "∆"}, {142, "⌓"},  {146, "N"},
  }};
  for (const auto& [code, sign] : signs) {
    if (code == nag) return std::string(sign);
  }
  return "$" + std::to_string(nag);
}

std::string_view glued_evaluation(std::string_view word) {
  if (word.empty() || is_alphanumeric(word.back()) || contains("!?", word.back())) return {};
  for (const auto& [sign, nag] : nags) {
    if (word.size() > sign.size() && word.ends_with(sign)) return sign;
  }
  return {};
}

Notes notes_in(const PgnToken& token) {
  switch (token.kind) {
    case PgnToken::Kind::comment: return notes_in_comment(comment_words(token.text));
    case PgnToken::Kind::open_variation: return Notes::written;
    case PgnToken::Kind::annotation:
      if (token.text == ".") return Notes::none;
      if (token.text.starts_with('[')) return notes_in_comment(token.text);
      return contains("$!?", token.text.front()) || !nag_of(token.text).empty() ? Notes::written
                                                                                : Notes::none;
    case PgnToken::Kind::word:
      return contains("!?", token.text.back()) || !glued_evaluation(token.text).empty() ? Notes::written
                                                                                        : Notes::none;
    default: return Notes::none;
  }
}

}  // namespace dejaboard::engine
