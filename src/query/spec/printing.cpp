#include "query/spec/printing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "notation/dates.hpp"
#include "notation/endings.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/symbols.hpp"

namespace dejaboard::engine {
namespace {

using Values = std::vector<std::string>;

/// The FEN that would be read as this sketch, if there is one.
std::optional<std::string> fen_of(const Sketch& sketch, bool pieces_only) {
  if (!sketch.zones.empty() || (pieces_only && !sketch.turn)) return std::nullopt;
  Board board;
  for (const Square square : all_squares) {
    const PieceSet allowed = sketch.pattern[square];
    if (pieces_only && allowed == PieceSet::anything()) continue;
    if (!allowed.single() || (pieces_only && allowed.single() == Piece::none)) return std::nullopt;
    board[square] = *allowed.single();
  }
  return to_fen(board) + (!sketch.turn ? "" : sketch.turn == Color::white ? " w" : " b");
}

/// A piece list that begins with `first_listed`. Without one it is a PPN, unless a list would have no first
/// piece either. Neither can hold a side to move.
std::string squares_text(Sketch sketch, std::optional<Square> first_listed) {
  if (!first_listed) {
    std::string terms = to_piece_list(sketch);
    return sketch.zones.empty() && first_listed_piece(terms) ? to_ppn(sketch.pattern) : terms;
  }
  const std::string first =
      to_term(std::exchange(sketch.pattern[*first_listed], PieceSet::anything()), *first_listed);
  return std::string(trim(first + " " + to_piece_list(sketch)));
}

template <typename Item>
Values names_of(const std::vector<Item>& items) {
  Values names;
  for (const Item item : items) names.emplace_back(to_string(item));
  return names;
}

struct CluePrinter {
  Values operator()(const clue::OnSquare& on) const { return {to_term(on.pieces, on.square)}; }
  Values operator()(const clue::InZone& in) const { return {to_term(in.zone)}; }
  Values operator()(const clue::Turn& turn) const { return {std::string(name_of(turn.color))}; }
  Values operator()(const clue::WithMaterial& with) const { return {with.text}; }
  Values operator()(const clue::MoveNumbers& moves) const { return {move_range_text(moves.numbers)}; }
  Values operator()(const clue::IsMate& /*mate*/) const { return {""}; }
  Values operator()(const clue::IsFinal& /*final*/) const { return {""}; }
  Values operator()(const clue::Moves& played) const { return {played.text}; }
  Values operator()(const clue::Comment& comment) const { return {comment.text}; }
  Values operator()(const clue::Where& where) const { return {where.condition}; }
  Values operator()(const clue::FollowedBy& later) const {
    // A side to move came with a whole board, whose empty squares are unknown only under `pieces_only`.
    const bool pieces_only = later.sketch.pattern.constrained() != Bitboard::all();
    const std::optional<std::string> fen =
        later.sketch.turn ? fen_of(later.sketch, pieces_only) : std::nullopt;
    return {fen ? *fen : to_piece_list(later.sketch)};
  }
  Values operator()(const clue::AtMotif& motif) const { return {motif.name}; }
  Values operator()(const clue::WithMotif& motif) const { return {motif.name}; }
  Values operator()(const clue::Anytime& anytime) const { return {to_string(anytime.moment)}; }
  Values operator()(const clue::Never& never) const { return {to_string(never.moment)}; }
  Values operator()(const clue::OpponentElo& rated) const { return {move_range_text(rated.elo)}; }
  Values operator()(const clue::Except& except) const { return {except.name + "=" + except.value}; }
  Values operator()(const clue::GameIs& game) const { return {to_string(game.id)}; }
  Values operator()(const clue::Ended& ended) const { return names_of(ended.endings); }
  Values operator()(const clue::Side& side) const { return {side.is_mine ? "mine" : "theirs"}; }
  Values operator()(const clue::By& by) const {
    return {std::string(by.color ? name_of(*by.color) : "either")};
  }
  Values operator()(const clue::WonBy& won) const { return {std::string(name_of(won.color))}; }
  template <clue::NameOf of>
  Values operator()(const clue::Name<of>& name) const {
    return {name.text};
  }
  Values operator()(const clue::Round& round) const { return {round.text}; }
  Values operator()(const clue::Length& length) const { return {move_range_text(length.moves)}; }
  Values operator()(const clue::GameResult& game) const {
    if (const auto* outcome = std::get_if<PlayedBy::Outcome>(&game.result))
      return {*outcome == PlayedBy::Outcome::win ? "win" : "loss"};
    const Result result = std::get<Result>(game.result);
    return {std::string(result == Result::draw ? "draw" : to_string(result))};
  }
  Values operator()(const clue::PlayedAs& as) const { return {std::string(name_of(as.color))}; }
  Values operator()(const clue::Since& since) const { return {date_text(since.date)}; }
  Values operator()(const clue::Until& until) const { return {date_text(until.date)}; }
  Values operator()(const clue::MinElo& least) const { return {std::to_string(least.elo)}; }
  Values operator()(const clue::MaxElo& most) const { return {std::to_string(most.elo)}; }
  Values operator()(const clue::EcoCodes& codes) const {
    Values ranges;
    for (const auto& [least, most] : codes.ranges)
      ranges.push_back(to_string(least) + (least == most ? "" : "-" + to_string(most)));
    return ranges;
  }
  Values operator()(const clue::Speeds& any) const { return names_of(any.speeds); }
  Values operator()(const clue::Variants& any) const { return names_of(any.variants); }
  Values operator()(const clue::Around& around) const { return {std::to_string(around.year)}; }
};

const PrintedOption* option_named(const PrintedOptions& options, std::string_view name) {
  const auto found = std::find_if(options.begin(), options.end(),
                                  [&](const PrintedOption& each) { return each.name == name; });
  return found == options.end() ? nullptr : &*found;
}

void add_settings(const SearchSpec& spec, PrintedOptions& options) {
  for (const auto& [name, is_set] : {std::pair{"pieces_only", spec.pieces_only},
                                     {"flip", spec.flip},
                                     {"mirror", spec.mirror},
                                     {"shift", spec.shift},
                                     {"variations", spec.variations},
                                     {"whole_words", spec.whole_words},
                                     {"near", spec.near},
                                     {"fuzzy", spec.fuzzy && spec.words.empty()},
                                     {"browse", spec.browse},
                                     {"saved", spec.saved},
                                     {"before", spec.before},
                                     {"from_match", spec.from_match},
                                     {"summary", spec.summary}}) {
    if (is_set) options.push_back({name, {""}});
  }
  if (!spec.words.empty()) options.push_back({"words", {spec.words}});
  if (spec.picture) options.push_back({"picture", {*spec.picture}});
  if (spec.picture_board) options.push_back({"picture_board", {std::to_string(*spec.picture_board)}});
  if (!spec.unsure.empty()) options.push_back({"unsure", spec.unsure});
  if (spec.order)
    options.push_back({"sort", {std::string(order_names.at(static_cast<std::size_t>(*spec.order)))}});
  if (spec.limit) options.push_back({"limit", {std::to_string(*spec.limit)}});
  if (spec.offset) options.push_back({"offset", {std::to_string(*spec.offset)}});
  if (spec.timeout) options.push_back({"timeout", {fmt::to_string(spec.timeout->count())}});
}

}  // namespace

std::vector<std::string> values_of(const SearchClue& each) { return std::visit(CluePrinter(), each); }

PrintedOptions options_of(const SearchSpec& spec) {
  const Sketch sketch = spec.pattern();
  const std::optional<std::string> fen = spec.first_listed ? std::nullopt : fen_of(sketch, spec.pieces_only);
  PrintedOptions options{{"pattern", {fen ? *fen : squares_text(sketch, spec.first_listed)}}};
  for (const SearchClue& each : spec.clues) {
    const auto* turn = std::get_if<clue::Turn>(&each);
    if (is_on_board(each) || (turn != nullptr && turn->is_in_pattern && fen)) continue;
    if (const auto* moves = std::get_if<clue::Moves>(&each); moves != nullptr && moves->is_in_pattern) {
      options.front().values = {moves->text};
    } else if (options.back().name != option_of(each)) {
      options.push_back({option_of(each), values_of(each)});
    } else if (turn == nullptr) {  // a second turn can only repeat the first
      options.back().values.push_back(values_of(each).front());
    }
  }
  add_settings(spec, options);
  return options;
}

PrintedOptions changes_between(const PrintedOptions& from, const PrintedOptions& to) {
  PrintedOptions changes;
  for (const PrintedOption& option : to) {
    if (std::find(from.begin(), from.end(), option) == from.end()) changes.push_back(option);
  }
  for (const PrintedOption& option : from) {
    if (option_named(to, option.name) == nullptr) changes.push_back({option.name, {}});
  }
  return changes;
}

}  // namespace dejaboard::engine
