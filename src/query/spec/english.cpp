#include "query/spec/english.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "notation/game_terms.hpp"
#include "notation/piece_list.hpp"
#include "notation/symbols.hpp"
#include "query/spec/printing.hpp"

namespace dejaboard::engine {
namespace {

std::string capitalised(std::string_view words) {
  std::string text(words);
  if (!text.empty()) text.front() = to_upper(text.front());
  return text;
}

std::string any_of(const std::vector<std::string>& choices) {
  return fmt::to_string(fmt::join(choices, " or "));
}

std::string contents_in_words(PieceSet pieces) {
  if (pieces == PieceSet::any_piece()) return "any piece";
  std::vector<std::string> choices;
  for (const Color color : both_colors) {
    if ((pieces & PieceSet::of(color)) == PieceSet::of(color)) {
      choices.push_back(fmt::format("any {} piece", name_of(color)));
      continue;
    }
    for (const Role role : {Role::king, Role::queen, Role::rook, Role::bishop, Role::knight, Role::pawn}) {
      if (pieces.contains(make_piece(color, role))) choices.push_back(name_of(make_piece(color, role)));
    }
  }
  if (pieces.contains(Piece::none)) choices.emplace_back("nothing");
  return any_of(choices);
}

/// Says what is ruled out where that is shorter, as for `!Pe4`.
std::string pieces_in_words(PieceSet pieces) {
  const std::string allowed = contents_in_words(pieces);
  const std::string others = contents_in_words(~pieces);
  const bool is_negated = pieces.contains(Piece::none) && !others.empty() && others.size() < allowed.size();
  return is_negated ? "no " + (others.starts_with("any ") ? others.substr(4) : others) : allowed;
}

std::string place_in_words(Bitboard squares) {
  const Square first = squares.first();
  if (squares == Bitboard::file(first.file()))
    return fmt::format("on the {}-file", file_letter(first.file()));
  if (squares == Bitboard::rank(first.rank())) return fmt::format("on rank {}", rank_digit(first.rank()));
  return fmt::format("between {} and {}", name_of(first), name_of(squares.last()));
}

struct ClueDescriber {
  /// From `values_of`.
  std::vector<std::string> values;

  std::string labelled(std::string_view label) const { return fmt::format("{}: {}", label, any_of(values)); }

  std::string operator()(const clue::OnSquare& on) const {
    return fmt::format("{} on {}", pieces_in_words(on.pieces), name_of(on.square));
  }
  std::string operator()(const clue::InZone& in) const {
    return pieces_in_words(in.zone.pieces) + " " + place_in_words(in.zone.squares);
  }
  std::string operator()(const clue::Turn& /*turn*/) const {
    return capitalised(values.front()) + " to move";
  }
  std::string operator()(const clue::WithMaterial& /*material*/) const { return labelled("Material"); }
  std::string operator()(const clue::MoveNumbers& moves) const {
    const auto [least, most] = moves.numbers;
    if (most == clue::MoveNumbers::unbounded) return fmt::format("From move {}", least);
    if (least == most) return fmt::format("At move {}", least);
    return least == 0 ? fmt::format("By move {}", most) : fmt::format("Moves {} to {}", least, most);
  }
  std::string operator()(const clue::IsMate& /*mate*/) const { return "Checkmate"; }
  std::string operator()(const clue::IsFinal& /*final*/) const { return "Final position"; }
  std::string operator()(const clue::Moves& /*moves*/) const { return labelled("Move"); }
  std::string operator()(const clue::Where& /*where*/) const { return labelled("Condition"); }
  std::string operator()(const clue::FollowedBy& /*later*/) const { return labelled("Followed by"); }
  std::string operator()(const clue::AtMotif& motif) const { return motif_label(motif.name); }
  std::string operator()(const clue::WithMotif& motif) const { return motif_label(motif.name); }
  std::string operator()(const clue::Ended& ended) const {
    constexpr std::array ways{"",
                              "by checkmate",
                              "by stalemate",
                              "on time",
                              "by resignation",
                              "in an agreed draw",
                              "by repetition",
                              "with too little material",
                              "by the fifty-move rule",
                              "by abandonment"};
    std::vector<std::string> choices;
    for (const Ending ending : ended.endings) choices.emplace_back(ways.at(static_cast<std::size_t>(ending)));
    return "Ended " + any_of(choices);
  }
  std::string operator()(const clue::Side& side) const {
    return side.is_mine ? "Played by me" : "Played by my opponent";
  }
  std::string operator()(const clue::By& by) const {
    return by.color ? fmt::format("By the {} pieces", name_of(*by.color)) : "By either colour";
  }
  std::string operator()(const clue::WonBy& /*won*/) const {
    return capitalised(values.front()) + " won, as drawn";
  }
  template <clue::NameOf of>
  std::string operator()(const clue::Name<of>& name) const {
    return labelled(capitalised(name.option));
  }
  std::string operator()(const clue::Round& round) const { return "Round " + round.text; }
  std::string operator()(const clue::Length& length) const {
    const auto [least, most] = length.moves;
    if (most == clue::MoveNumbers::unbounded) return fmt::format("At least {} moves long", least);
    if (least == most) return counted(static_cast<std::size_t>(least), "move") + " long";
    return least == 0 ? fmt::format("At most {} moves long", most)
                      : fmt::format("{} to {} moves long", least, most);
  }
  std::string operator()(const clue::GameResult& game) const {
    if (const auto* outcome = std::get_if<PlayedBy::Outcome>(&game.result))
      return *outcome == PlayedBy::Outcome::win ? "Result: won" : "Result: lost";
    constexpr std::array<std::pair<Result, const char*>, 3> results{
        {{Result::white_wins, "White won"}, {Result::black_wins, "Black won"}, {Result::draw, "Drawn"}}};
    for (const auto& [result, words] : results) {
      if (result == std::get<Result>(game.result)) return words;
    }
    return "No result";
  }
  std::string operator()(const clue::PlayedAs& /*as*/) const {
    return "Playing as " + capitalised(values.front());
  }
  std::string operator()(const clue::Since& /*since*/) const { return "Since " + values.front(); }
  std::string operator()(const clue::Until& /*until*/) const { return "Until " + values.front(); }
  std::string operator()(const clue::MinElo& /*least*/) const { return "Rated at least " + values.front(); }
  std::string operator()(const clue::MaxElo& /*most*/) const { return "Rated at most " + values.front(); }
  std::string operator()(const clue::EcoCodes& /*codes*/) const { return labelled("Opening code"); }
  std::string operator()(const clue::Speeds& /*speeds*/) const { return labelled("Speed"); }
  std::string operator()(const clue::Variants& any) const {
    std::vector<std::string> choices;
    for (const Variant variant : any.variants) choices.emplace_back(tag_value(variant));
    return "Variant: " + any_of(choices);
  }
  std::string operator()(const clue::Around& /*around*/) const { return "Around " + values.front(); }
};

}  // namespace

std::string describe(const SearchClue& each) { return std::visit(ClueDescriber{values_of(each)}, each); }

std::string describe(const SearchSpec& spec) {
  std::vector<std::string> parts;
  for (const SearchClue& each : spec.clues) parts.push_back(describe(each));
  if (parts.empty()) parts.emplace_back("Any game");
  for (const auto& [words, is_set] : {std::pair{"either colour", spec.flip},
                                      {"either wing", spec.mirror},
                                      {"anywhere on the board", spec.shift},
                                      {"allowing for mistakes", spec.near}}) {
    if (is_set) parts.emplace_back(words);
  }
  return capitalised(fmt::to_string(fmt::join(parts, "; ")));
}

std::string motif_label(std::string_view name) {
  std::string label(name);
  std::replace(label.begin(), label.end(), '-', ' ');
  // A motif's name cannot hold an apostrophe.
  replace_all(label, "queens pawn", "queen’s pawn");
  return capitalised(label);
}

}  // namespace dejaboard::engine
