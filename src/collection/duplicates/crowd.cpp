#include "collection/duplicates/crowd.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "collection/duplicates/fingerprints.hpp"

namespace dejaboard::engine {
namespace {

std::u16string steps_as_text(const Game& game) {
  std::u16string text;
  text.reserve(game.steps.size());
  for (const Step step : game.steps) text += static_cast<char16_t>(step.bits());
  return text;
}

}  // namespace

void Crowd::add(GameId id, const Game& game) {
  Line& line = lines_[steps_as_text(game)];
  line.plies = game.plies;
  line.add(id, Facets(game));
  lengths_.insert(game.steps.size());
}

void Crowd::find(const Game& game, bool by_header, std::vector<GameId>& ids) const {
  const std::u16string steps = steps_as_text(game);
  const Facets facets(game);
  const std::size_t distinctive =
      game.header.result == Result::draw ? distinctive_plies_of_a_draw : distinctive_plies;
  const auto look_in = [&](const Line& line) {
    line.find(by_header ? &facets : nullptr, std::min<std::size_t>(line.plies, game.plies) < distinctive,
              ids);
  };
  for (auto length = lengths_.begin(); length != lengths_.end() && *length < steps.size(); ++length) {
    const auto beginning = lines_.find(std::u16string_view(steps).substr(0, *length));
    if (beginning != lines_.end()) look_in(beginning->second);
  }
  for (auto line = lines_.lower_bound(steps); line != lines_.end() && line->first.starts_with(steps);
       ++line) {
    // Only a record from the same source can continue a finished game.
    if (by_header && is_finished(game) && line->first.size() > steps.size()) break;
    look_in(line->second);
  }
}

void Crowd::Line::add(GameId id, Facets facets) {
  constexpr std::size_t most_unlisted = 8;
  if (!members_.empty() && members_.back().id == id && members_.back().facets == facets) return;
  members_.push_back({id, std::move(facets)});
  if (lists_) return list(static_cast<std::uint32_t>(members_.size() - 1));
  if (members_.size() <= most_unlisted) return;
  lists_ = std::make_unique<Lists>();
  for (std::uint32_t number = 0; number < members_.size(); ++number) list(number);
}

void Crowd::Line::list(std::uint32_t number) {
  const Facets& facets = members_[number].facets;
  for (const Facets::Scope scope : {Facets::all_pairs, Facets::same_title, Facets::same_players})
    lists_->by_scope[scope][facets.key_in(scope)].push_back(number);
  for (const Facets::Value value : facets.values()) {
    const Facets::Scope if_short = Facets::scope_of(Facets::kind_of(value), true);
    const Facets::Scope if_long = Facets::scope_of(Facets::kind_of(value), false);
    lists_->by_value[value ^ facets.key_in(if_short)].push_back(number);
    if (if_long != if_short && if_long != Facets::no_pair)
      lists_->by_value[value ^ facets.key_in(if_long)].push_back(number);
  }
}

/// Returns lists that together have every member that may match. They are those of the most selective facet,
/// and the members outside its scope.
std::vector<const Crowd::Line::Numbers*> Crowd::Line::shortest_lists(const Facets& facets,
                                                                     bool is_short) const {
  std::vector<const Numbers*> best{&lists_->by_scope[Facets::all_pairs].begin()->second};
  std::size_t least = members_.size();
  Facets::Scope best_scope = Facets::all_pairs;

  std::vector<const Numbers*> lists;
  for (unsigned number = 0; number < Facets::kinds; ++number) {
    const auto kind = static_cast<Facets::Kind>(number);
    const Facets::Scope scope = Facets::scope_of(kind, is_short);
    if (!facets.knows(kind) || scope == Facets::no_pair) continue;
    const auto in_scope = lists_->by_scope[scope].find(facets.key_in(scope));
    if (in_scope == lists_->by_scope[scope].end()) continue;
    std::size_t size = members_.size() - in_scope->second.size();
    const auto take = [&](Facets::Value value) {
      const auto found = lists_->by_value.find(value ^ facets.key_in(scope));
      if (found != lists_->by_value.end()) size += lists.emplace_back(&found->second)->size();
    };
    lists.clear();
    take(Facets::unknown(kind));
    for (const Facets::Value value : facets.values()) {
      if (Facets::kind_of(value) == kind) take(value);
    }
    if (size >= least) continue;
    least = size;
    best = lists;
    best_scope = scope;
  }
  for (const auto& [key, numbers] : lists_->by_scope[best_scope]) {
    if (key != facets.key_in(best_scope)) best.push_back(&numbers);
  }
  return best;
}

void Crowd::Line::find(const Facets* facets, bool is_short, std::vector<GameId>& ids) const {
  const auto consider = [&](const Member& member) {
    if (facets == nullptr || facets->may_match(member.facets, is_short)) ids.push_back(member.id);
  };
  if (facets == nullptr || !lists_) {
    std::for_each(members_.begin(), members_.end(), consider);
    return;
  }
  for (const Numbers* numbers : shortest_lists(*facets, is_short)) {
    for (const std::uint32_t number : *numbers) consider(members_[number]);
  }
}

}  // namespace dejaboard::engine
