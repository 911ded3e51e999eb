#include "words/lexing/tokens.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "notation/move_text.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

bool is_all_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

bool is_among(std::string_view word, std::string_view list) {
  const std::vector<std::string_view> words = split_words(list);
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// The move as the option `move` takes it, if the text is one: `Nxf7+` for `nxf7+!!`.
std::optional<std::string> as_move(std::string text) {
  std::erase_if(text, [](char c) { return c == '!' || c == '?'; });
  const bool is_castling = contains(to_lower(text), "o-o") || contains(text, "0-0");
  if (is_castling) std::transform(text.begin(), text.end(), text.begin(), to_upper);
  const std::size_t start = text.find_first_not_of("0123456789.");
  if (!is_castling) {
    if (start == std::string::npos || (start > 0 && text[start - 1] != '.')) return std::nullopt;
    const std::string_view move = std::string_view(text).substr(start);
    const std::size_t rank = move.find_last_of("12345678");
    if (move.size() < 2 || rank == std::string_view::npos || rank == 0) return std::nullopt;
    // A b-pawn reaches only the a, b and c files, and its own needs no letter.
    const bool is_bishop = move[0] == 'b' && rank > 1 && !(move[1] == 'x' && contains("ac", move[rank - 1]));
    if (contains("kqrn", move[0]) || is_bishop) text[start] = to_upper(move[0]);
    if (rank == 1) text[start] = to_lower(move[0]);
  }
  try {
    parse_recalled_moves(text);
    return text;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool is_eco(std::string_view text) {
  return text.size() == 3 && contains("abcde", to_lower(text[0])) && is_all_digits(text.substr(1));
}

/// `3+0` is blitz. The estimate of a game's length is the one that Lichess uses.
std::string_view speed_of_clock(int minutes, int increment) {
  const int seconds = 60 * minutes + 40 * increment;
  return seconds < 180 ? "bullet" : seconds < 600 ? "blitz" : seconds < 1800 ? "rapid" : "classical";
}

class Tokeniser {
 public:
  explicit Tokeniser(std::string_view sentence) : sentence_(sentence) {}

  WordTerms run() && {
    const std::vector<std::string_view> chunks = split_words(sentence_);
    for (std::size_t number = 0; number < chunks.size(); ++number) {
      std::string_view chunk = chunks[number];
      // The number of a move may stand apart from it: `1. e4`.
      if (number + 1 < chunks.size() && is_move_number(chunk) &&
          as_move(std::string(chunk) + std::string(without_stops(chunks[number + 1])))) {
        ++number;
        chunk =
            sentence_.substr(offset(chunk), offset(chunks[number]) + chunks[number].size() - offset(chunk));
      }
      if (!add_mark(chunk, number + 1 < chunks.size() ? chunks[number + 1] : "")) add_chunk(chunk);
    }
    find_piece_lists();
    return std::move(terms_);
  }

 private:
  /// `Nf7 kh8` is a piece list and not two moves, since it has both a capital and a small letter.
  void find_piece_lists() {
    const auto typed = [&](const WordTerm& term) {
      return sentence_.substr(term.begin, term.end - term.begin);
    };
    const auto is_piece = [&](const WordTerm& term) {
      return typed(term).size() == 3 && parse_piece(typed(term)[0]) && parse_square(typed(term).substr(1));
    };
    const auto is_white = [&](const WordTerm& term) { return parse_role(typed(term)[0]).has_value(); };
    for (auto first = terms_.begin(); first != terms_.end();) {
      const auto end = std::find_if_not(first, terms_.end(), is_piece);
      if (std::any_of(first, end, is_white) && !std::all_of(first, end, is_white)) {
        for (; first != end; ++first) {
          first->tag = "placed";
          first->value = typed(*first);
        }
      }
      first = end == terms_.end() ? end : end + 1;
    }
  }

  static bool is_move_number(std::string_view chunk) {
    const std::string_view digits = chunk.substr(0, chunk.find('.'));
    return chunk.ends_with('.') && digits.size() <= 2 && is_all_digits(digits) &&
           chunk.find_first_not_of('.', digits.size()) == std::string_view::npos;
  }
  static std::string_view without_stops(std::string_view chunk) {
    return chunk.substr(0, chunk.find_last_not_of(".,;:)\"'") + 1);
  }
  std::size_t offset(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - sentence_.data());
  }

  WordTerm& add(std::string_view part, std::string tag, std::string value = "") {
    const bool starts_sentence = article_.empty() && (terms_.empty() || terms_.back().tag == ".");
    terms_.push_back({.tag = std::move(tag),
                      .value = std::move(value),
                      .begin = offset(part),
                      .end = offset(part) + part.size(),
                      .article = std::exchange(article_, ""),
                      .is_capitalised = !starts_sentence && to_lower(part[0]) != part[0]});
    return terms_.back();
  }
  void add_number(std::string_view digits, std::string tag = "num") {
    const int number = std::min(parse_number(digits).value_or(unreadable), unreadable);
    add(digits, std::move(tag), std::string(digits)).numbers = {number, number};
  }

  /// `!!` is a move's mark only beside such words as "marked" and "move". Elsewhere it is punctuation.
  bool add_mark(std::string_view chunk, std::string_view next) {
    const std::string_view core = without_stops(chunk);
    const std::string_view mark = core.substr(std::min(core.find_first_not_of("*(\"'"), core.size()));
    if (!is_among(mark, "! ? !! ?? !? ?!")) return false;
    const std::string_view before = terms_.empty() ? "" : std::string_view(terms_.back().value);
    const bool is_wrapped = mark.size() < core.size() && core.front() != '(';
    if (!is_wrapped && article_.empty() &&
        !is_among(before, "marked annotated given got with as my his her") &&
        !is_among(to_lower(without_stops(next)), "move moves mark"))
      return false;
    add(core, "mark", std::string(mark));
    if (core.size() < chunk.size()) add_chunk(chunk.substr(core.size()));
    return true;
  }

  /// Adds `0.3` or `1:05` with its tenths of a second, and parts a number from its unit in `5sec` and `0.3s`.
  bool add_time(std::string_view core) {
    const std::string_view number = core.substr(0, core.find_first_not_of("0123456789.:"));
    const std::string unit = to_lower(core.substr(number.size()));
    const std::vector<std::string_view> parts = split(number, contains(number, ':') ? ':' : '.');
    if (parts.size() > 2 || parts[0].size() > 2 || !std::all_of(parts.begin(), parts.end(), is_all_digits))
      return false;
    const bool is_reading = contains(number, ':');
    const bool has_unit = is_among(unit, "sec secs min mins") || (unit == "s" && parts.size() == 2);
    if ((!has_unit && (!unit.empty() || parts.size() == 1)) ||
        (parts.size() == 2 && parts[1].size() != (is_reading ? 2U : 1U)))
      return false;
    if (parts.size() == 1) {
      add_number(number);
    } else {
      const int first = *parse_number(parts[0]), second = *parse_number(parts[1]);
      const int tenths = is_reading ? 600 * first + 10 * second : 10 * first + second;
      add(number, is_reading ? "clock_reading" : "decimal").numbers = {tenths, tenths};
    }
    if (has_unit) add(core.substr(number.size()), "word", unit.starts_with('m') ? "minutes" : "seconds");
    return true;
  }

  void add_chunk(std::string_view chunk) {
    for (; chunk.size() > 1 && contains("(\"[", chunk[0]); chunk.remove_prefix(1))
      add_run(chunk.substr(0, 1));
    const std::string_view core = without_stops(chunk);
    const std::string_view unmarked = core.substr(0, core.find_last_not_of("!?") + 1);
    if (!unmarked.empty() && add_whole(unmarked)) {
      // `Nf7?` is a bad move, and not a doubt.
      chunk.remove_prefix(terms_.back().tag == "san" ? core.size() : unmarked.size());
    }
    while (!chunk.empty()) {
      const auto is_in_word = [](char c) { return is_alphanumeric(c) || c == '_' || !is_ascii(c); };
      const auto length =
          static_cast<std::size_t>(std::find_if_not(chunk.begin(), chunk.end(), is_in_word) - chunk.begin());
      const std::string_view run = chunk.substr(0, std::max<std::size_t>(length, 1));
      add_run(run);
      chunk.remove_prefix(run.size());
    }
  }

  /// Adds a chunk whose punctuation is part of it, as in `1/2-1/2` and `Bxh7+`.
  bool add_whole(std::string_view core) {
    const std::vector<std::string_view> parts = split_words(core, "-./+|");
    const bool has_only_digits = !parts.empty() && std::all_of(parts.begin(), parts.end(), is_all_digits);
    if (is_among(core, "1-0 1:0 0-1 0:1 1/2-1/2 1/2 ½-½ ½")) {
      add(core, "score", core.starts_with('0') ? "0-1" : core.ends_with('0') ? "1-0" : "draw");
    } else if (has_only_digits && parts[0].size() == 4 &&
               (parts.size() == 3 || (parts.size() == 2 && parts[1].size() == 2 && parts[1] <= "12" &&
                                      parse_number(parts[1]) != (*parse_number(parts[0]) + 1) % 100))) {
      add(core, "iso", std::string(core));
    } else if (has_only_digits && parts.size() == 2 && core.find_first_of("+|") != std::string_view::npos &&
               core.size() <= 5) {
      add(core, "speed", std::string(speed_of_clock(*parse_number(parts[0]), *parse_number(parts[1]))));
    } else if (!parts.empty() && parts.size() <= 2 && std::all_of(parts.begin(), parts.end(), is_eco)) {
      std::string codes(core);
      std::transform(codes.begin(), codes.end(), codes.begin(), to_upper);
      add(core, "eco", std::move(codes));
    } else if (!add_time(core)) {
      std::string joined(core);
      std::erase_if(joined, is_space);
      return add_move(core, joined);
    }
    return true;
  }

  bool add_move(std::string_view part, const std::string& text) {
    const std::optional<std::string> move = as_move(text);
    if (move) add(part, parse_square(*move) ? "square" : "san", *move);
    return move.has_value();
  }

  /// `run` is letters and digits, or one other character.
  void add_run(std::string_view run) {
    const char before = offset(run) > 0 ? sentence_[offset(run) - 1] : ' ';
    const std::string word = fold(run);
    const std::string_view digits = run.substr(0, run.find_first_not_of("0123456789"));
    const std::string suffix = word.substr(std::min(digits.size(), word.size()));
    if (run.size() == 1 && is_ascii(run[0]) && !is_alphanumeric(run[0])) {
      add_sign(run, before);
    } else if (before == '\'' && !terms_.empty() && terms_.back().end + 1 == offset(run) &&
               is_among(word, "s t m d ll ve re")) {
      add_contraction(word, offset(run) + run.size());
    } else if (!digits.empty() && is_among(suffix.empty() ? "-" : suffix, "- s st nd rd th ish")) {
      add_number(digits, suffix == "s"                       ? "decade"
                         : suffix.size() == 2                ? "nth"
                         : before == '\'' && run.size() == 2 ? "yy"
                                                             : "num");
      terms_.back().end = offset(run) + run.size();
      terms_.back().is_rough = suffix == "ish";
    } else if (is_article(word, offset(run) + run.size())) {
      article_ = word == "the" ? "the" : "a";
    } else if (!add_move(run, std::string(run))) {
      add(run, "word", word);
    }
  }

  /// The `a` of `the a-file` is none.
  bool is_article(const std::string& word, std::size_t end) const {
    if (word != "a") return word == "an" || word == "the";
    const std::string next = to_lower(sentence_.substr(end, 5));
    return article_.empty() && next != " file" && !next.starts_with('-') && !next.starts_with('.');
  }

  void add_contraction(const std::string& ending, std::size_t end) {
    WordTerm& last = terms_.back();
    last.end = end;
    if (ending == "t") {
      last.value = is_among(last.value, "can couldn wouldn shouldn won") ? "cannot" : "not";
    } else if (ending == "s" && last.tag == "num") {
      last.tag = "decade";
    } else if (ending == "s") {
      last.is_possessive = !is_among(last.value, "it he she that there what who let here");
    }
  }

  void add_sign(std::string_view sign, char before) {
    const std::size_t end = offset(sign) + 1;
    const char after = end < sentence_.size() ? sentence_[end] : ' ';
    const bool follows_number = is_digit(before) && !terms_.empty() && terms_.back().is("num|nth");
    const bool follows_initial = !terms_.empty() && terms_.back().is("word") &&
                                 (terms_.back().value.size() == 1 || is_among(terms_.back().value, "vs st"));
    switch (sign[0]) {
      case '-':
      case '/':
        if (follows_number && is_digit(after)) add(sign, "word", "to");
        if (sign == "/" && is_letter(before) && is_letter(after)) add(sign, "word", "or");
        if (before == ' ' && after == ' ') add(sign, "dash");
        break;
      case '\'':
        if (before == 's' && !terms_.empty()) terms_.back().is_possessive = true;
        break;
      case '+': add(sign, follows_number ? "or_more" : "and"); break;
      case '&': add(sign, "and"); break;
      case '<': add(sign, after == '=' ? "at_most" : "under"); break;
      case '>': add(sign, after == '=' ? "at_least" : "over"); break;
      case '~': add(sign, "about"); break;
      case ':': add(sign, ":"); break;
      case '?': add(sign, ".", "?"); break;
      case '.':
      case '!':
        if (!follows_initial && !term_at(terms_, std::ssize(terms_) - 1).is(".")) add(sign, ".");
        break;
      default:
        if (contains(",;()[]", sign[0])) add(sign, ",");
    }
  }

  /// Larger numbers mean nothing here, and could overflow.
  static constexpr int unreadable = 99'999;

  std::string_view sentence_;
  WordTerms terms_;
  std::string_view article_;
};

}  // namespace

std::string plainly_typed(std::string_view sentence) {
  constexpr auto replacements = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"’", "'"}, {"‘", "'"}, {"´", "'"},   {"`", "'"},   {"“", "\""},     {"”", "\""},
       {"–", "-"}, {"‑", "-"}, {"—", " - "}, {"…", "..."}, {"\u00a0", " "}, {"×", "x"},
       {"♔", "K"}, {"♕", "Q"}, {"♖", "R"},   {"♗", "B"},   {"♘", "N"},      {"♚", "K"},
       {"♛", "Q"}, {"♜", "R"}, {"♝", "B"},   {"♞", "N"}});
  std::string text = to_utf8(sentence);
  for (const auto& [typeset, typed] : replacements) replace_all(text, typeset, typed);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return is_ascii(c) && (c < ' ' || c == '\x7f'); }, ' ');
  return text;
}

WordTerms tokens_of(std::string_view sentence) { return Tokeniser(sentence).run(); }

}  // namespace dejaboard::engine
