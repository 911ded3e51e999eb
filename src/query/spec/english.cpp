#include "query/spec/english.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/piece_list.hpp"
#include "notation/symbols.hpp"
#include "query/moments/moment_english.hpp"
#include "query/spec/printing.hpp"

namespace dejaboard::engine {
namespace {

std::string any_of(const std::vector<std::string>& choices) {
  return fmt::to_string(fmt::join(choices, " or "));
}

struct ClueDescriber {
  /// From `values_of`.
  std::vector<std::string> values;
  std::string_view subject;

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
    return move_numbers_in_words(moves.numbers);
  }
  std::string operator()(const clue::IsMate& /*mate*/) const { return "Checkmate"; }
  std::string operator()(const clue::IsFinal& /*final*/) const { return "Final position"; }
  std::string operator()(const clue::Moves& /*moves*/) const { return labelled("Move"); }
  std::string operator()(const clue::Comment& /*comment*/) const { return labelled("Comment"); }
  std::string operator()(const clue::Where& /*where*/) const { return labelled("Condition"); }
  std::string operator()(const clue::FollowedBy& /*later*/) const { return labelled("Followed by"); }
  std::string operator()(const clue::AtMotif& motif) const { return motif_label(motif.name); }
  std::string operator()(const clue::WithMotif& motif) const { return motif_label(motif.name); }
  std::string operator()(const clue::Anytime& anytime) const {
    const Moment& moment = anytime.moment;
    const std::string words = describe(moment, subject);
    if (moment.is_later) return "Then " + words;
    // A pawn's move would become a bishop's with a capital.
    return words.starts_with(moment.move) && !moment.move.empty() ? "Move " + words : capitalised(words);
  }
  std::string operator()(const clue::Never& never) const {
    return "Never: " + describe(never.moment, subject);
  }
  std::string operator()(const clue::OpponentElo& rated) const {
    const auto [least, most] = rated.elo;
    if (most == unbounded) return fmt::format("Opponent rated at least {}", least);
    return least == 0 ? fmt::format("Opponent rated at most {}", most)
                      : fmt::format("Opponent rated {} to {}", least, most);
  }
  std::string operator()(const clue::Except& except) const {
    return fmt::format("Not {}: {}", except.name, except.value);
  }
  std::string operator()(const clue::GameIs& /*game*/) const { return "The game " + values.front(); }
  std::string operator()(const clue::Ended& ended) const {
    std::vector<std::string> choices;
    for (const Ending ending : ended.endings) choices.emplace_back(ending_in_words(ending));
    return "Ended " + any_of(choices);
  }
  std::string operator()(const clue::Side& side) const {
    if (!subject.empty()) return fmt::format("Played by {}{}", subject, side.is_mine ? "" : "’s opponent");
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
    if (most == unbounded) return fmt::format("At least {} moves long", least);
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

std::string describe(const SearchClue& each, std::string_view subject) {
  return std::visit(ClueDescriber{values_of(each), subject}, each);
}

std::string describe(const SearchSpec& spec) {
  std::vector<std::string> parts;
  const std::optional<Board> board = spec.whole_board();
  if (board) parts.push_back("The position " + to_fen(*board));
  for (const SearchClue& each : spec.clues) {
    if (!board || !is_one_of<clue::OnSquare>(each))
      parts.push_back(describe(each, spec.subject()) + (spec.doubts(each) ? " (unsure)" : ""));
  }
  if (spec.picture) parts.emplace_back("The board in a picture");
  if (!spec.words.empty()) parts.push_back("Words: " + spec.words);
  if (parts.empty()) parts.emplace_back("Any game");
  for (const auto& [words, is_set] : {std::pair{"either colour", spec.flip},
                                      {"either wing", spec.mirror},
                                      {"anywhere on the board", spec.shift},
                                      {"also in variations", spec.variations},
                                      {"allowing for mistakes", spec.near || spec.fuzzy}}) {
    if (is_set) parts.emplace_back(words);
  }
  return capitalised(fmt::to_string(fmt::join(parts, "; ")));
}

}  // namespace dejaboard::engine
