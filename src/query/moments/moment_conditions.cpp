#include "query/moments/moment_conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "notation/pgn/notes.hpp"
#include "notation/piece_list.hpp"
#include "query/language/lowering.hpp"
#include "query/language/parser.hpp"
#include "query/moments/judgements.hpp"
#include "query/move_range.hpp"
#include "query/story.hpp"

namespace dejaboard::engine {
namespace {

Transform turned_for(Color color) { return color == Color::white ? Transform() : Transform::flip(); }

/// The parts of a moment that the language of conditions can say, for White.
std::string conditions_text(const Moment& moment) {
  // A lead for two moves is more than the middle of a trade.
  constexpr int plies_of_a_lead = 4;
  std::vector<std::string> parts;
  if (!moment.takes.empty())
    parts.push_back(fmt::format("turn(black) and captured([{}])", to_lower(moment.takes)));
  if (moment.lead > 0) parts.push_back(fmt::format("stays(balance >= {}, {})", moment.lead, plies_of_a_lead));
  if (moment.lead < 0)
    parts.push_back(fmt::format("stays(balance + {} <= 0, {})", -moment.lead, plies_of_a_lead));
  if (!moment.where.empty()) parts.push_back("(" + moment.where + ")");
  return fmt::to_string(fmt::join(parts, " and "));
}

/// What `has` and `lacks` allow.
Material material_having(const Moment& moment) {
  Material material;
  material.most.fill(Material::unlimited);
  const auto place = [](char letter) { return std::string_view("-PNBRQKpnbrqk").find(letter); };
  for (const char letter : moment.has) ++material.least.at(place(letter));
  for (const char letter : moment.lacks) material.most.at(place(letter)) = 0;
  return material;
}

/// Adds that a sum of clocks lies in a range.
void add_time(std::vector<Clocked::Clock> clocks, Range<int> tenths, AllOf& all) {
  using enum Clocked::Relation;
  if (tenths.most != unbounded) all.parts.push_back({Clocked{clocks, -tenths.most, at_most}});
  if (tenths.least == 0 && tenths.most != unbounded) return;
  for (Clocked::Clock& clock : clocks) clock.is_subtracted = !clock.is_subtracted;
  all.parts.push_back({Clocked{std::move(clocks), tenths.least, at_most}});
}

void add_notes(const Moment& moment, Color color, AllOf& all) {
  if (moment.clock) add_time({{color}}, *moment.clock, all);
  if (moment.other_clock) add_time({{opposite(color)}}, *moment.other_clock, all);
  if (moment.thought) add_time({{color, -2}, {color, 0, true}}, *moment.thought, all);
  if (!moment.comment.empty()) all.parts.push_back({Commented{CommentQuery(moment.comment)}});
  // Any other part may say whose move it is.
  if (moment.thought || (!moment.comment.empty() && moment.parts() == 1))
    all.parts.push_back({ToMove{opposite(color)}});
}

Condition any_mark_of(std::string_view marks) {
  AnyOf any;
  for (const std::string_view mark : split_words(marks))
    any.parts.push_back({Marked{parse_nag(mark).value_or(0)}});
  return {std::move(any)};
}

}  // namespace

std::vector<Color> MomentCompiler::colors_of(Actor actor) const {
  if (actor == Actor::white || actor == Actor::black)
    return {actor == Actor::white ? Color::white : Color::black};
  if (needs_subject(actor) && subject_) return {actor == Actor::mine ? *subject_ : opposite(*subject_)};
  return {Color::white, Color::black};
}

const std::vector<AllOf>& MomentCompiler::forms_of(const std::string& motif, Color color) {
  if (const auto known = forms_.find({motif, color}); known != forms_.end()) return known->second;
  std::vector<AllOf> forms =
      color == Color::white ? motif_forms(motifs_.find(motif), motifs_) : forms_of(motif, Color::white);
  if (color == Color::black) {
    for (AllOf& form : forms) form = transformed(std::move(form), Transform::flip());
  }
  return forms_[{motif, color}] = std::move(forms);
}

std::vector<AllOf> MomentCompiler::ways_to_be(const std::string& judged, Color color) {
  if (judged.empty()) return {AllOf()};
  const Judgement& judgement = judgement_named(judged);
  std::vector<AllOf> ways;
  for (const std::string_view motif : split_words(judgement.motifs)) {
    for (const AllOf& form : forms_of(std::string(motif), color))
      ways.push_back({{{NamedMotif{form.parts}}}});
  }
  if (!judgement.condition.empty())
    ways.push_back(transformed(parse_condition(judgement.condition, motifs_), turned_for(color)));
  for (AllOf& way : ways) way.parts.push_back({Not{{any_mark_of(judgement.other_marks)}}});
  ways.insert(ways.begin(), AllOf{{any_mark_of(judgement.marks), {ToMove{opposite(color)}}}});
  return ways;
}

AllOf MomentCompiler::conditions_for(const Moment& moment, Color color) const {
  AllOf own;
  if (!moment.pieces.empty()) own = AllOf::of(parse_piece_list(moment.pieces));
  if (!moment.material.empty()) own.add({HasMaterial{parse_material(moment.material)}});
  if (!moment.has.empty() || !moment.lacks.empty()) own.add({HasMaterial{material_having(moment)}});
  AllOf all = transformed(std::move(own), {.swap_colors = color == Color::black});

  if (!moment.move.empty()) {
    std::vector<RecalledMove> moves = parse_recalled_moves(moment.move);
    moves.front().pattern.movers = moves.front().pattern.movers & PieceSet::of(color);
    all.parts.push_back(sequence_of(moves));
  }
  if (moment.mate) all.parts.push_back({AllOf{{{Mate()}, {ToMove{opposite(color)}}}}});
  if (moment.final) all.parts.push_back({Final()});
  if (moment.moves) all.parts.push_back({MoveNumber{*moment.moves}});
  if (const std::string text = conditions_text(moment); !text.empty())
    all.parts.push_back({transformed(parse_condition(text, motifs_), turned_for(color))});
  add_notes(moment, color, all);

  if (needs_subject(moment.actor) && !subject_)
    all.parts.push_back({Seated{moment.actor == Actor::mine ? color : opposite(color)}});
  if (moment.actor == Actor::winner || moment.actor == Actor::loser)
    all.parts.push_back({HasResult::win_for(moment.actor == Actor::winner ? color : opposite(color))});
  return all;
}

std::vector<Alternative> MomentCompiler::positions_of(const Moment& moment) {
  std::vector<Alternative> positions;
  for (const Color color : colors_of(moment.actor)) {
    const AllOf common = conditions_for(moment, color);
    for (const AllOf& way : ways_to_be(moment.judged, color)) {
      AllOf rest = common;
      rest.parts.insert(rest.parts.end(), way.parts.begin(), way.parts.end());
      if (moment.motif.empty()) {
        positions.push_back({.transform = {}, .condition = rest, .doer = color});
        continue;
      }
      for (const AllOf& form : forms_of(moment.motif, color)) {
        positions.push_back({.transform = {}, .condition = rest, .doer = color});
        positions.back().condition.parts.push_back({NamedMotif{form.parts}});
      }
    }
  }
  return positions;
}

Condition MomentCompiler::game_with(std::span<const Moment> moments) {
  std::vector<Condition> later;
  for (std::size_t number = moments.size(); number-- > 0;) {
    std::vector<Condition> ways;
    for (Alternative& position : positions_of(moments[number])) {
      AllOf way = std::move(position.condition);
      if (!later.empty()) way.parts.push_back(within(Within::Direction::later, {AnyOf{later}}));
      ways.push_back({std::move(way)});
    }
    later = std::move(ways);
  }
  return {Ever{std::move(later)}};
}

}  // namespace dejaboard::engine
