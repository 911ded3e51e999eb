#include "query/language/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "chess/game.hpp"
#include "dejaboard/error.hpp"
#include "query/language/clock_sums.hpp"
#include "query/language/lowering.hpp"
#include "query/language/tokens.hpp"
#include "query/language/words.hpp"

namespace dejaboard::engine {
namespace {

using Op = Term::Op;
using Direction = Within::Direction;

constexpr std::size_t longest_condition = 4'000;
constexpr std::size_t most_parts = 4'000;
/// A built-in motif counts for no more, so that a condition can name many of even the largest.
constexpr std::size_t most_parts_of_built_in = 200;
constexpr std::size_t deepest = 100;
constexpr int furthest_elsewhen = 20;

enum class Type : std::uint8_t { set, number, truth };

/// What a stretch of the text means.
struct Value {
  Type type = Type::truth;
  /// Where the stretch begins.
  std::size_t place = 0;
  std::size_t depth = 1;
  Term term{};
  Condition condition{};
  /// In place of `term`, for a number that reads a clock.
  std::optional<Clocked> clocks{};
};

/// How much of the limits on size and depth a text has used, with the definitions that it names.
struct Spent {
  std::size_t parts = 0;
  std::size_t nesting = 0;
};

/// One function for each level of precedence, from the loosest.
class Parser {
 public:
  Parser(std::string_view text, const Motifs& motifs, Spent& spent)
      : tokens_(text), motifs_(motifs), words_(motifs), spent_(spent) {}
  /// A built-in definition sees only the built-in words, so that a user's word cannot change it by chance.
  Parser(const Motif& defined, const Motifs& motifs, Spent& spent)
      : tokens_(defined.condition),
        motifs_(motifs),
        words_(defined.is_built_in ? Motifs::built_in() : motifs),
        spent_(spent) {}

  Value whole() {
    Value value = alternatives();
    if (!tokens_.peek().empty()) tokens_.reject_next(operators_after(value.type));
    return value;
  }

  Condition truth(Value value) const {
    if (value.type == Type::number)
      tokens_.reject(value.place, "a number must be compared, as in count(Q) > 1");
    return value.type == Type::set ? truth_of(std::move(value.term)) : std::move(value.condition);
  }

 private:
  static std::string_view operators_after(Type type) {
    return type == Type::set      ? "'attacks', 'attacked by', '&', '|', 'and' or 'or'"
           : type == Type::number ? "'+', '-' or a comparison"
                                  : "'and' or 'or'";
  }

  Term term(Value value, Type wanted) const {
    if (value.type == wanted) return std::move(value.term);
    tokens_.reject(value.place,
                   wanted == Type::number ? "a number should stand here, such as 2, count(N) or value(white)"
                   : value.type == Type::truth
                       ? "a set of squares should stand here; truths are joined by 'and', 'or' and 'not'"
                       : "a set of squares should stand here, not a number");
  }

  Clocked clock_sum(Value value) const {
    if (value.clocks) return std::move(*value.clocks);
    const std::size_t place = value.place;
    std::optional<Clocked> sum = as_clock_sum(term(std::move(value), Type::number));
    if (!sum) tokens_.reject(place, "a time goes only with seconds and clocks, as in clock(white) < 10");
    return std::move(*sum);
  }

  Value counted_in(Value value) {
    if (++spent_.parts > most_parts)
      tokens_.reject(value.place,
                     fmt::format("a condition can have up to {} parts, those of its motifs included",
                                 with_commas(most_parts)));
    reject_if_deep(value.depth, value.place);
    return value;
  }

  void reject_if_deep(std::size_t depth, std::size_t place) const {
    if (depth > deepest)
      tokens_.reject(place, fmt::format("a condition can be nested up to {} deep", deepest));
  }

  Value apply(Op op, Type result, Type operand_type, std::vector<Value> operands) {
    Value value{result, operands.front().place, 0, {op}};
    for (Value& operand : operands) {
      value.depth = std::max(value.depth, operand.depth + 1);
      value.term.operands.push_back(term(std::move(operand), operand_type));
    }
    return counted_in(std::move(value));
  }

  Value apply(Op op, Type type, Value left, Value right) {
    std::vector<Value> operands(2);
    operands[0] = std::move(left);
    operands[1] = std::move(right);
    return apply(op, type, type, std::move(operands));
  }

  Value truth_at(std::size_t place, std::size_t depth, Condition condition) {
    return counted_in({Type::truth, place, depth, {}, std::move(condition)});
  }

  Value chain(std::string_view word, Value (Parser::*operand)(), Condition (*join)(Condition, Condition)) {
    Value left = (this->*operand)();
    while (tokens_.accept(word)) {
      Value right = (this->*operand)();
      const std::size_t place = left.place;
      const std::size_t depth = std::max(left.depth, right.depth + 1);
      Condition first = truth(std::move(left));
      left = truth_at(place, depth, join(std::move(first), truth(std::move(right))));
    }
    return left;
  }

  /// Calls a recursive rule, within the limit on depth.
  Value nested(Value (Parser::*rule)()) {
    reject_if_deep(++spent_.nesting, tokens_.place());
    Value value = (this->*rule)();
    --spent_.nesting;
    return value;
  }

  Value alternatives() { return chain("or", &Parser::conjunction, disjunction_of); }
  Value conjunction() { return chain("and", &Parser::negation, conjunction_of); }

  Value negation() {
    const std::size_t place = tokens_.place();
    if (!tokens_.accept("not")) return comparison();
    Value inner = nested(&Parser::negation);
    const std::size_t depth = inner.depth + 1;
    return truth_at(place, depth, negation_of(truth(std::move(inner))));
  }

  Value comparison() {
    Value left = total();
    const std::string_view sign = tokens_.peek();
    if (sign.empty() || !contains("<>!=", sign.front()) || sign == "!") return left;
    tokens_.take();
    const bool is_equality = sign.front() == '=' || sign.front() == '!';
    Value right = total();
    if (left.clocks || right.clocks) {
      const std::size_t place = left.place;
      const Clocked first = clock_sum(std::move(left));
      Clocked test = engine::compared(first, sign, clock_sum(std::move(right)));
      if (test.clocks.empty())
        tokens_.reject(place, "tenths and minutes go only with a clock, as in clock(white) < 0.5");
      return truth_at(place, 1, {std::move(test)});
    }
    Value compared =
        apply(is_equality ? Op::equal : Op::less, Type::number, std::move(left), std::move(right));
    if (sign == ">" || sign == "<=") std::swap(compared.term.operands[0], compared.term.operands[1]);
    if (sign == "!=" || sign == "<=" || sign == ">=")
      compared.term = {Op::complement, {std::move(compared.term)}};
    return truth_at(compared.place, compared.depth + 1, truth_of(std::move(compared.term)));
  }

  Value total() {
    Value left = united();
    while (tokens_.peek() == "+" || tokens_.peek() == "-") {
      const Op op = tokens_.take() == "+" ? Op::sum : Op::difference;
      Value right = united();
      if (left.clocks || right.clocks) {
        const std::size_t place = left.place;
        const Clocked first = clock_sum(std::move(left));
        left = {.type = Type::number,
                .place = place,
                .clocks = combined(first, clock_sum(std::move(right)), op != Op::sum)};
      } else {
        left = apply(op, Type::number, std::move(left), std::move(right));
      }
    }
    return left;
  }

  Value united() {
    Value left = intersection();
    while (tokens_.accept("|")) left = apply(Op::either, Type::set, std::move(left), intersection());
    return left;
  }

  Value intersection() {
    Value left = attack();
    while (tokens_.accept("&")) left = apply(Op::both, Type::set, std::move(left), attack());
    return left;
  }

  Value attack() {
    Value left = complement();
    while (true) {
      const bool is_passive = tokens_.accept("attacked");
      if (is_passive) tokens_.expect("by");
      if (!is_passive && !tokens_.accept("attacks")) return left;
      left = apply(is_passive ? Op::attacked_by : Op::attacks, Type::set, std::move(left), complement());
    }
  }

  Value complement() {
    if (!tokens_.accept("~")) return primary();
    return apply(Op::complement, Type::set, Type::set, {nested(&Parser::complement)});
  }

  Value primary() {
    const std::size_t place = tokens_.place();
    const std::string_view word = tokens_.peek();
    if (tokens_.accept("(")) {
      Value inner = nested(&Parser::alternatives);
      close(inner.type);
      inner.place = place;
      return inner;
    }
    if (word.empty() || contains(")&|+-,<>=!", word.front()))
      tokens_.reject_next("a piece, a square, a number or a word such as check");
    tokens_.take();
    if (const std::optional<Clocked> time = clock_reading(word))
      return counted_in({.type = Type::number, .place = place, .clocks = time});
    const std::string name = to_lower(word);
    const Motif* defined = words_.word(word);
    if (is_function(name) && (defined == nullptr || tokens_.peek() == "(")) {
      tokens_.expect("(");
      Value value = call(name, place);
      value.place = place;
      return value;
    }
    if (std::optional<Condition> condition = truth_named(name))
      return truth_at(place, 1, std::move(*condition));
    if (defined != nullptr) return defined_at(place, *defined);
    Term named = with_errors_at(place, [&] { return term_named(word); });
    return counted_in({named.op == Op::literal ? Type::number : Type::set, place, 1, std::move(named)});
  }

  void close(Type last) {
    if (!tokens_.accept(")")) tokens_.reject_next(fmt::format("')', {}", operators_after(last)));
  }

  template <typename Read>
  auto with_errors_at(std::size_t place, const Read& read) const -> decltype(read()) {
    try {
      return read();
    } catch (const InputError& error) {
      tokens_.reject(place, error.what());
    }
  }

  /// Parses a word or motif that the text names. An error points at that name: the definition itself was
  /// checked when it was loaded.
  Value defined_at(std::size_t place, const Motif& defined) {
    reject_if_deep(++spent_.nesting, place);
    try {
      Value value = Parser(defined, motifs_, spent_).whole();
      --spent_.nesting;
      value.place = place;
      return value;
    } catch (const InputError&) {
      if (spent_.parts > most_parts) counted_in({.place = place});
      reject_if_deep(spent_.nesting, place);
      tokens_.reject(place,
                     fmt::format("the definition of {} at {} cannot be read", defined.name, defined.source));
    }
  }

  std::size_t plies(std::size_t most) {
    tokens_.expect(",");
    const std::size_t count = parse_number<std::size_t>(tokens_.peek()).value_or(0);
    if (count < 1 || count > most)
      tokens_.reject_next(fmt::format("a number of plies from 1 to {}", with_commas(most)));
    tokens_.take();
    return count;
  }

  /// From after the opening bracket.
  Value call(const std::string& name, std::size_t place) {
    if (name == "turn" || name == "won" || name == "clock") return call_on_side(name);
    if (name == "move" || name == "motif" || name == "comment") return call_on_text(name);
    Value first = nested(&Parser::alternatives);
    const Type last = first.type;
    Value value = call_on(name, std::move(first), place);
    close(last);
    return value;
  }

  Value call_on(const std::string& name, Value first, std::size_t place) {
    const std::size_t depth = first.depth + 3;
    if (const SetFunction* function = set_function(name)) {
      std::vector<Value> operands;
      for (operands.push_back(std::move(first)); operands.size() < function->operands;) {
        tokens_.expect(",");
        operands.push_back(nested(&Parser::alternatives));
      }
      return apply(function->op, function->gives_number ? Type::number : Type::set, Type::set,
                   std::move(operands));
    }
    if (name == "captured") return truth_at(place, depth, capture_of(term(std::move(first), Type::set)));
    if (name == "after" || name == "before") {
      if (first.type == Type::truth)
        tokens_.reject(first.place, "a set or a number should stand here; a truth takes next or previous");
      if (first.clocks) {
        const int offset = static_cast<int>(plies(furthest_elsewhen)) * (name == "after" ? 1 : -1);
        for (Clocked::Clock& clock : first.clocks->clocks) clock.plies += offset;
        return first;
      }
      const Type type = first.type;
      Value moved = apply(Op::elsewhen, type, type, {std::move(first)});
      moved.term.number = static_cast<int>(plies(furthest_elsewhen)) * (name == "after" ? 1 : -1);
      return moved;
    }
    Condition inner = truth(std::move(first));
    if (name == "lasts" || name == "stays")
      return truth_at(place, depth, {Lasts{plies(max_plies), name == "stays", {std::move(inner)}}});
    const bool is_adjacent = name == "next" || name == "previous";
    const std::size_t reach = is_adjacent ? 1 : tokens_.peek() == "," ? plies(max_plies) : Within::unlimited;
    return truth_at(place, depth,
                    within(name == "next" || name == "later" ? Direction::later : Direction::earlier,
                           std::move(inner), reach));
  }

  Value call_on_side(const std::string& name) {
    const std::size_t place = tokens_.place();
    const std::string side = to_lower(tokens_.take_argument());
    tokens_.expect(")");
    if (side != "white" && side != "black") tokens_.reject(place, "white or black should stand here");
    const Color color = side == "white" ? Color::white : Color::black;
    if (name == "clock")
      return counted_in({.type = Type::number, .place = place, .clocks = Clocked{{{color}}}});
    return truth_at(place, 1,
                    name == "turn" ? Condition{ToMove{color}} : Condition{HasResult::win_for(color)});
  }

  Value call_on_text(const std::string& name) {
    const std::size_t place = tokens_.place();
    const std::string_view text = tokens_.take_argument();
    tokens_.expect(")");
    if (name == "comment")
      return truth_at(place, 1, {Commented{with_errors_at(place, [&] { return CommentQuery(text); })}});
    if (name == "move") {
      const std::vector<RecalledMove> moves =
          with_errors_at(place, [&] { return parse_recalled_moves(text); });
      spent_.parts += 3 * moves.size();
      return truth_at(place, moves.size(), sequence_of(moves));
    }
    const Motif& motif = *with_errors_at(place, [&] { return &motifs_.find(text); });
    const std::size_t before = spent_.parts;
    Value form = defined_at(place, motif);
    if (motif.is_built_in) spent_.parts = std::min(spent_.parts, before + most_parts_of_built_in);
    const std::size_t depth = form.depth + 2;
    const AllOf own{{truth(std::move(form))}};
    const AllOf mirrored = motif.either_wing ? transformed(own, Transform::mirror()) : own;
    if (mirrored == own) return truth_at(place, depth, {Unshifted{own.parts}});
    spent_.parts += spent_.parts - before;
    return truth_at(place, depth, {Unshifted{{{AnyOf{{own.parts.front(), mirrored.parts.front()}}}}}});
  }

  Tokens tokens_;
  const Motifs& motifs_;
  const Motifs& words_;
  Spent& spent_;
};

}  // namespace

AllOf parse_condition(std::string_view text, const Motifs& motifs) {
  if (text.size() > longest_condition)
    throw InputError(fmt::format("a condition can have up to {} characters", with_commas(longest_condition)));
  Spent spent;
  Parser parser(text, motifs, spent);
  return std::get<AllOf>(conjunction_of({AllOf()}, parser.truth(parser.whole())).node);
}

void check_definitions(const Motifs& motifs) {
  for (const Motif& defined : motifs.definitions()) {
    try {
      Spent spent;
      Parser parser(defined, motifs, spent);
      Value value = parser.whole();
      if (!defined.is_word) parser.truth(std::move(value));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}: {}", defined.source, defined.name, error.what()));
    }
  }
}

}  // namespace dejaboard::engine
