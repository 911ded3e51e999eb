#include "api/summaries/score.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "query/spec/english.hpp"

namespace dejaboard::engine {
namespace {

std::string subject_name(const SearchSpec& spec, const NameCounts& names) {
  // A text that fits several names, of one person or of more, is the only true name for them all.
  const auto* typed = spec.find<clue::Name<clue::NameOf::player>>();
  if (typed != nullptr && names.size() > 1) return typed->text;
  constexpr std::size_t most_accounts = 3;
  if (names.size() > most_accounts) return "The accounts' owners";
  std::string text;
  for (const auto& [name, games] : names.most_frequent(most_accounts))
    text.append(text.empty() ? "" : " / ").append(name);
  return text;
}

std::string doer_name(const SearchSpec& spec, const Query& query) {
  if (query.doer.color && !query.doer.is_flipped && query.doer.is_drawn)
    return query.doer.color == Color::white ? "The side drawn as White" : "The side drawn as Black";
  const auto with_motif = [](const std::string& name) {
    return fmt::format("The side with “{}”", motif_label(name));
  };
  if (const auto* motif = spec.find<clue::AtMotif>()) return with_motif(motif->name);
  if (const auto* motif = spec.find<clue::WithMotif>()) return with_motif(motif->name);
  if (spec.find<clue::IsMate>() != nullptr) return "The side that mated";
  if (const auto* moves = spec.find<clue::Moves>()) return "The side that played " + moves->text;
  return query.doer.color == Color::black ? "The side drawn as Black" : "The side drawn as White";
}

bool reads_result(const std::vector<Condition>& parts) {
  return std::any_of(parts.begin(), parts.end(), [](const Condition& part) {
    return std::visit(
        []<typename Node>(const Node& node) {
          if constexpr (requires { node.parts; }) {
            return reads_result(node.parts);
          } else {
            return std::is_same_v<Node, HasResult> || std::is_same_v<Node, Mate> ||
                   std::is_same_v<Node, Stalemate>;
          }
        },
        part.node);
  });
}

}  // namespace

Scorer::Scorer(const SearchSpec& spec, const Query& query, const Tallies& tallies)
    : is_subject_(!tallies.subjects.empty()) {
  if (is_subject_) {
    name_ = subject_name(spec, tallies.subjects);
    return;
  }
  const auto* white = spec.find<clue::Name<clue::NameOf::white>>();
  const auto* black = spec.find<clue::Name<clue::NameOf::black>>();
  if (tallies.black_doers == 0) {
    // If nobody did anything, the only player who is named is the one to speak of.
    is_reversed_ = !query.doer.has_play && !query.flip && white == nullptr && black != nullptr;
    color_ = is_reversed_ ? Color::black : Color::white;
  } else if (tallies.black_doers == tallies.outcomes.games()) {
    color_ = Color::black;
  }
  name_ = color_ == Color::white   ? (white != nullptr ? white->text : "White")
          : color_ == Color::black ? (black != nullptr ? black->text : "Black")
                                   : doer_name(spec, query);
  // With no hits there is no name to read, but the score is still the player's.
  if (const auto* typed = spec.find<clue::Name<clue::NameOf::player>>(); typed != nullptr)
    name_ = typed->text;
}

SideScore Scorer::score_of(const Outcomes& outcomes) const {
  const ResultCounts& counts = is_subject_ ? outcomes.subject : outcomes.doer;
  const auto games = [&](Result result) {
    return counts[static_cast<std::size_t>(is_reversed_ ? result_for(Color::black, result) : result)];
  };
  return {name_, games(Result::white_wins), games(Result::draw), games(Result::black_wins)};
}

bool selects_by_result(const Query& query) {
  const auto tests_result = [](const GameTest& test) {
    const auto* played_by = std::get_if<PlayedBy>(&test);
    return std::holds_alternative<ResultIs>(test) || std::holds_alternative<EndedIn>(test) ||
           (played_by != nullptr && played_by->outcome);
  };
  return std::any_of(query.filter.begin(), query.filter.end(), tests_result) ||
         reads_result(query.position.parts) ||
         std::any_of(query.motif.begin(), query.motif.end(),
                     [](const Alternative& form) { return reads_result(form.condition.parts); });
}

}  // namespace dejaboard::engine
