#include "words/recorded_notes.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "query/moments/judgements.hpp"
#include "words/grammar/acts.hpp"

namespace dejaboard::engine {
namespace {

/// What the records have, among the games that a sentence may be about.
class RecordedNotes {
 public:
  RecordedNotes(const SearchSpec& spec, const LibraryView& library) : library_(library), scope_(spec) {
    std::erase_if(scope_.clues, is_about_position);
    scope_.fuzzy = scope_.summary = scope_.near = false;
    scope_.offset.reset();
  }

  bool has_clocks() { return games_with("clock 0-") > 0; }
  bool has_comments() { return games_with("comment *") > 0; }
  bool has_mark_of(const std::string& judged) { return games_with("judged " + judged) > 0; }
  bool is_mostly_marked() {
    const std::size_t marked =
        games_with("where move(*!) or move(*?) or move(*!!) or move(*?\?) or move(*!?) or move(*?!)");
    return 2 * marked > games();
  }

 private:
  /// If no game fits the other clues, one of those is wrong, and any game may be meant.
  std::size_t games() {
    if (!games_) games_ = library_.count(scope_);
    if (games_ == 0) {
      scope_.clues.clear();
      games_ = library_.games;
    }
    return *games_;
  }

  std::size_t games_with(const std::string& moment) {
    const auto [known, is_new] = counts_.try_emplace(moment);
    if (is_new && games() > 0) {
      SearchSpec spec = scope_;
      spec.add(clue::Anytime{parse_moment(moment)});
      known->second = library_.count(spec);
    }
    return known->second;
  }

  const LibraryView& library_;
  SearchSpec scope_;
  std::optional<std::size_t> games_;
  std::map<std::string, std::size_t> counts_;
};

bool names_its_move(const Moment& moment) {
  return !moment.move.starts_with('*') && !moment.move.starts_with("1.") &&
         std::any_of(moment.move.begin(), moment.move.end(), is_digit);
}

/// Whether `other` may be the very thing that is called brilliant, or a blunder.
bool may_spell_out(const Moment& judged, const Moment& other) {
  if (!other.judged.empty() && !names_its_move(other)) return false;
  if (names_its_move(other) || other.lead < 0) return true;
  const bool is_sacrifice = other.motif.ends_with("sacrifice") || other.motif == "greek-gift";
  if (judged.judged == "brilliant")
    return is_sacrifice && (other.actor == Actor::either || other.actor != other_actor(judged.actor));
  return !is_sacrifice && (is_done_by_a_move(other) || other.motif == "stalemate");
}

bool keeps_judgement(const StatedFact& fact, const std::vector<StatedFact>& moments, RecordedNotes& notes) {
  const std::string& name = fact.moment.judged;
  if (name == "dubious") return notes.has_mark_of(name);
  if (judgement_named(name).motifs.empty()) return notes.is_mostly_marked();
  const bool is_spelt_out = std::any_of(moments.begin(), moments.end(), [&](const StatedFact& other) {
    return !other.is_negated && !other.moment.is_later && may_spell_out(fact.moment, other.moment);
  });
  return fact.is_negated || !is_spelt_out || notes.is_mostly_marked();
}

}  // namespace

std::vector<StatedFact> fit_to_records(const std::vector<StatedFact>& moments, const SearchSpec& spec,
                                       const LibraryView& library) {
  RecordedNotes notes(spec, library);
  std::vector<StatedFact> kept;
  for (StatedFact fact : moments) {
    Moment& moment = fact.moment;
    const int parts = moment.parts();
    // A move that is named is found whatever anybody thought of it.
    if (names_its_move(moment)) moment.judged.clear();
    if (!moment.judged.empty() && !keeps_judgement(fact, moments, notes)) {
      moment.judged.clear();
      fact.terms.clear();
    }
    if (moment.comment == "*" && !notes.has_comments()) moment.comment.clear();
    if ((moment.clock || moment.other_clock || moment.thought) && !notes.has_clocks()) {
      moment.clock = moment.other_clock = moment.thought = std::nullopt;
      fact.clock_terms.clear();
    }
    if (moment.where.starts_with("clock(") && !notes.has_clocks()) moment.where.clear();
    const int left = moment.parts() - (moment.final ? 1 : 0) - (moment.moves ? 1 : 0);
    if (moment.parts() < parts && left == 0) continue;
    if (kept.empty()) moment.is_later = false;
    kept.push_back(std::move(fact));
  }
  // If nothing else was asked, the search can say that the games have no clocks or marks.
  return kept.empty() && spec.clues.empty() ? moments : kept;
}

}  // namespace dejaboard::engine
