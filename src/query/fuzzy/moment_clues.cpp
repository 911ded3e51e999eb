#include "query/fuzzy/moment_clues.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "notation/move_text.hpp"
#include "notation/piece_list.hpp"
#include "notation/symbols.hpp"
#include "query/fuzzy/note_clues.hpp"
#include "query/moments/moment_english.hpp"
#include "query/move_range.hpp"

namespace dejaboard::engine {
namespace {

/// Without what says nothing about the game.
Moment bare(Moment moment) {
  moment.is_later = moment.is_unsure = false;
  return moment;
}

bool names_a_square(const std::string& move) {
  if (move.empty()) return false;
  const MovePattern pattern = parse_recalled_moves(move).front().pattern;
  return !pattern.to.several() || pattern.kind == MovePattern::Kind::castling;
}

/// Its number may stand apart from it, as in `24. Rxd4`.
std::string first_move_of(const std::string& moves) {
  return moves.substr(0, moves.find(' ', moves.find_first_not_of("0123456789. ")));
}

/// `Nf7` for `24.Nxf7+`. People forget the number, the capture and the check more easily than the square.
std::string piece_and_square(const std::string& move) {
  const RecalledMove first = parse_recalled_moves(move).front();
  const MovePattern& pattern = first.pattern;
  if (pattern.to.several() || pattern.kind != MovePattern::Kind::piece_move) return first_move_of(move);
  std::string letters;
  for (const Role role : all_roles) {
    if (!(pattern.movers & PieceSet::of(role)).empty()) letters += letter_of(role);
  }
  const std::string square = name_of(pattern.to.first());
  if (letters.size() == all_roles.size()) return "*" + square;
  return letters == "P" ? square : letters.size() == 1 ? letters + square : "[" + letters + "]" + square;
}

/// The same with any pawns, or nothing if it already allows them.
std::string with_any_pawns(const std::string& material) {
  if (contains(material, '*')) return "";
  std::string pieces = material;
  std::erase_if(pieces, [](char letter) { return contains("Pp+ ", letter); });
  const std::size_t versus = pieces.find_first_of("vV");
  const std::size_t black = std::min(pieces.find_first_not_of("vVs.", versus), pieces.size());
  return pieces.substr(0, versus) + "P* v " + pieces.substr(black) + "P*";
}

/// The moment with a wider kind of thing in place of its motif, if there is one.
std::optional<Moment> with_wider_motif(Moment moment) {
  const std::string motif = std::exchange(moment.motif, "");
  if (motif.empty() && (moment.judged == "brilliant" || moment.judged == "blunder")) {
    moment.judged = moment.judged == "brilliant" ? "good" : "mistake";
  } else if (motif.ends_with("-sacrifice")) {
    moment.motif = "sacrifice";
  } else if (motif.ends_with("-fork")) {
    moment.motif = motif == "royal-fork" && !moment.move.empty() ? "knight-fork" : "fork";
  } else if (motif.ends_with("-mate")) {
    moment.mate = true;
  } else if (motif.ends_with("-down")) {
    moment.lead = -2;
  } else if (motif == "greek-gift") {
    if (moment.move.empty()) moment.move = "Bx*+";
    moment.motif = "sacrifice";
  } else if (motif == "double-check" || motif == "windmill") {
    moment.motif = "discovered-check";
  } else if (motif == "underpromotion") {
    moment.motif = "promotion";
  } else if (motif == "king-hunt" || motif == "king-walk") {
    moment.motif = motif == "king-hunt" ? "king-walk" : "king-hunt";
    moment.actor = other_actor(moment.actor);
  } else {
    return std::nullopt;
  }
  return moment;
}

template <typename Change>
Moment changed(Moment moment, const Change& change) {
  change(moment);
  return moment;
}

/// The details that are likeliest to be wrong go first, one after another. Returns what is left.
Moment drop_details(Moment moment, std::vector<LooserMoment>& looser) {
  constexpr int moves_off = 5;
  if (moment.moves && moment.parts() > 1) {
    moment.moves = {std::max(0, moment.moves->least - moves_off),
                    std::min(unbounded, moment.moves->most + moves_off)};
    looser.push_back({moment, 0.2});
    moment.moves.reset();
    looser.push_back({moment, 0.08});
  }
  if (moment.final && moment.parts() > 1) {
    moment.final = false;
    if (moment.where.empty())
      looser.push_back({changed(moment, [](Moment& near) { near.where = near_the_end; }), 0.3});
    looser.push_back({moment, 0.08});
  }
  if (!moment.move.empty() && piece_and_square(moment.move) != moment.move) {
    moment.move = piece_and_square(moment.move);
    looser.push_back({moment, 0.12});
  }
  if (const std::string material = moment.material.empty() ? "" : with_any_pawns(moment.material);
      !material.empty()) {
    moment.material = material;
    looser.push_back({moment, 0.25});
  }
  if (moment.has.size() > 2 && moment.has[0] == moment.has[2]) {
    moment.has = moment.has.substr(std::max<std::size_t>(1, moment.has.size() - 3));
    looser.push_back({moment, 0.3});
  }
  return moment;
}

/// Each part of the moment that can stand alone.
std::vector<Moment> parts_alone(const Moment& moment) {
  std::vector<Moment> parts;
  const Actor actor = moment.actor;
  if (names_a_square(moment.move)) parts.push_back({.actor = actor, .move = moment.move});
  for (const std::string_view term : split_words(moment.pieces)) {
    if (!term.starts_with('!')) parts.push_back({.actor = actor, .pieces = std::string(term)});
  }
  if (!moment.motif.empty()) parts.push_back({.actor = actor, .motif = moment.motif});
  if (!moment.judged.empty()) parts.push_back({.actor = actor, .judged = moment.judged});
  if (moment.mate) parts.push_back({.actor = actor, .mate = true});
  if (!moment.material.empty()) parts.push_back({.actor = actor, .material = moment.material});
  return parts;
}

std::vector<LooserMoment> with_looser_play(const Moment& given) {
  constexpr std::size_t most_parts_alone = 4;
  std::vector<LooserMoment> looser;
  const Moment moment = drop_details(given, looser);
  const std::optional<Moment> wider = with_wider_motif(moment);
  if (wider) looser.push_back({*wider, 0.12});
  if (moment.actor != Actor::either) {
    looser.push_back(
        {changed(moment, [](Moment& swapped) { swapped.actor = other_actor(swapped.actor); }), 0.04});
  }
  if (moment.parts() == 1 && !contains(moment.pieces, ' ')) return looser;
  std::vector<Moment> parts = parts_alone(moment);
  parts.resize(std::min(parts.size(), most_parts_alone));
  for (const Moment& part : parts) looser.push_back({part, 0.13});
  if (wider && (!wider->motif.empty() || wider->mate))
    looser.push_back({{.actor = wider->actor, .motif = wider->motif, .mate = wider->mate}, 0.05});
  return looser;
}

/// Every game has an end, so it says something only beside a clock or another note.
bool is_only_the_end(const Moment& play) { return play.final && play.parts() == 1; }

/// The notes may be wrong, or the play, or both.
std::vector<LooserMoment> looser_moments(const Moment& given) {
  const Moment play = without_notes(given);
  if (play == given) return with_looser_play(given);
  std::vector<LooserMoment> looser = with_looser_notes(given);
  if (play.parts() == 0) return looser;
  looser.push_back({with_notes_of(given, {.actor = given.actor}), 0.08});
  if (looser.back().moment.parts() == 0) looser.pop_back();
  looser.push_back({play, 0.04});
  if (is_only_the_end(play)) return looser;
  for (const LooserMoment& each : with_looser_play(play)) {
    looser.push_back({with_notes_of(given, each.moment), each.chance});
    looser.push_back({each.moment, each.chance / 5});
  }
  return looser;
}

/// Whether the indexes can count the games that have it.
bool is_countable(const Moment& moment) {
  if (moment.mate || moment.motif.ends_with("-mate")) return true;
  if (moment.parts() != 1) return false;
  return !moment.motif.empty() || !moment.judged.empty() ||
         (names_a_square(moment.move) && !contains(moment.move, ' ')) ||
         (!moment.pieces.empty() && !contains(moment.pieces, '@') && !contains(moment.pieces, '['));
}

/// A guess at the share of games that have those parts of a moment that `parts_alone` gives no count for.
double uncounted_share(const Moment& noted) {
  const Moment moment = without_notes(noted);
  double share = share_of_notes(noted);
  if (is_only_the_end(moment)) return share;
  if (!moment.move.empty()) {
    const auto later_moves = static_cast<double>(std::count(moment.move.begin(), moment.move.end(), ' '));
    share *= std::pow(0.25, std::min(later_moves, 4.0));
    if (!names_a_square(moment.move)) share *= contains(moment.move, '=') ? 0.03 : 0.4;
  }
  for (const std::string_view term : split_words(moment.pieces)) {
    if (contains(term, '@') || contains(term, '[')) share *= 0.25;
  }
  if (!moment.material.empty()) share *= contains(moment.material, '*') ? 0.02 : 0.004;
  if (!moment.has.empty()) share *= moment.has.size() > 2 || moment.has == "QQ" ? 0.004 : 0.7;
  if (!moment.lacks.empty() || !moment.takes.empty()) share *= 0.4;
  if (moment.lead != 0) share *= 0.5 / std::abs(moment.lead) / std::abs(moment.lead);
  if (!moment.where.empty()) share *= 0.15;
  if (moment.moves) share *= std::clamp((moment.moves->most - moment.moves->least + 1) / 30.0, 0.05, 0.7);
  return moment.final ? share * 0.05 : share;
}

}  // namespace

MomentClues::MomentClues(const Motifs& motifs, std::string_view subject, FuzzyClueList& list)
    : compiler_(motifs), subject_(subject), list_(list) {}

ChecksByColor MomentClues::checks(const std::string& key, bool has_subject, const MakeCheck& make) {
  if (!has_subject) return list_.for_both(key, [&] { return make(compiler_); });
  return list_.by_color(key, [&](Color color) {
    compiler_.assume_subject(color);
    return make(compiler_);
  });
}

ChecksByColor MomentClues::checks_of(const Moment& moment) {
  return checks(to_string(moment), needs_subject(moment.actor), [&](MomentCompiler& compiler) {
    return GameCheck{{}, {{compiler.game_with({&moment, 1})}}, compiler.positions_of(moment)};
  });
}

Fit MomentClues::fit_of(const Moment& moment, double chance) {
  // Two things that a game has are seldom at the same moment, though more often than by chance.
  constexpr double at_once = 0.25;
  Fit fit{checks_of(moment), chance};
  if (is_countable(moment)) {
    fit.factors = {fit.checks};
    return fit;
  }
  fit.share = uncounted_share(moment);
  for (Moment part : parts_alone(without_notes(moment))) {
    if (!part.move.empty()) part.move = first_move_of(part.move);
    if (!is_countable(part)) continue;
    if (!fit.factors.empty()) fit.share *= at_once;
    fit.factors.push_back(checks_of(part));
  }
  return fit;
}

void MomentClues::add(const Moment& moment, std::string_view field) {
  const Moment given = bare(moment);
  const std::string words = describe(given, subject_);
  // A motif is often missing even from a game that players would say has it.
  FuzzyClue clue{std::string(field),
                 {fit_of(given, 0.55)},
                 given.motif.empty() ? 0.1 : 0.16,
                 {"not found: " + words},
                 !is_countable(given)};
  for (const auto& [other_moment, chance, discrepancy] : looser_moments(given)) {
    Fit fit = fit_of(other_moment, chance);
    const auto is_same = [&](const Fit& other) { return other.checks == fit.checks; };
    if (std::any_of(clue.fits.begin(), clue.fits.end(), is_same)) continue;

    fit.discrepancy = discrepancy;
    if (discrepancy.words.empty())
      fit.discrepancy = {fmt::format("found '{}' in place of '{}'", describe(other_moment, subject_), words)};
    clue.fits.push_back(std::move(fit));
  }
  list_.add(std::move(clue), moment.is_unsure);
}

void MomentClues::add_absent(const Moment& moment) {
  const Moment given = bare(moment);
  const ChecksByColor without =
      checks("never " + to_string(given), needs_subject(given.actor), [&](MomentCompiler& compiler) {
        return GameCheck{{}, {{{Not{{compiler.game_with({&given, 1})}}}}}};
      });
  list_.add({"never", {{without, 0.9, 0.5}}, 0.1, {"it did happen: " + describe(given, subject_)}, true},
            moment.is_unsure);
}

void MomentClues::add_order(const Moment& first, const Moment& second) {
  const std::array pair{bare(first), bare(second)};
  const std::array reversed{pair[1], pair[0]};
  const auto fit_for = [&](const std::array<Moment, 2>& moments, bool is_wanted) {
    return checks(fmt::format("{} {} then {}", is_wanted, to_string(moments[0]), to_string(moments[1])),
                  needs_subject(first.actor) || needs_subject(second.actor), [&](MomentCompiler& compiler) {
                    const Condition in_order = compiler.game_with(moments);
                    return GameCheck{{}, {{is_wanted ? in_order : Condition{Not{{in_order}}}}}};
                  });
  };
  // If one of the two is missing, its own clue says so, and this one has nothing to add.
  const std::string words =
      fmt::format("'{}' came before '{}'", describe(pair[1], subject_), describe(pair[0], subject_));
  list_.add(
      {"anytime", {{fit_for(pair, true), 0.6, 0.5}, {fit_for(reversed, false), 0.2, 1}}, 0.2, {words}, true},
      second.is_unsure);
}

}  // namespace dejaboard::engine
