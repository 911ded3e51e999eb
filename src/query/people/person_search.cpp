#include "query/people/person_search.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "base/stop_meter.hpp"
#include "query/people/name_fit.hpp"

namespace dejaboard::engine {
namespace {

/// How a typed name fits a well-known player. The closest comes first.
enum class KnownFit : std::uint8_t { named, included, alike, none };

bool is_nickname(const PersonName& typed, const PersonName& nickname) {
  if (typed.words.size() == 1 || nickname.words.size() == 1)
    return typed.mark.empty() && !typed.is_username() &&
           run_together(typed.words) == run_together(nickname.words);
  const std::optional<NameFit> fit = fit_of(typed, nickname);
  return fit && fit->given == NameFit::Given::same && fit->words_found == typed.words.size();
}

KnownFit known_fit_of(const PersonName& typed, const KnownPlayer& player) {
  using Given = NameFit::Given;
  for (const PersonName& username : player.usernames) {
    if (username.text == typed.text) return KnownFit::named;
  }
  for (const PersonName& nickname : player.nicknames) {
    if (is_nickname(typed, nickname)) return KnownFit::named;
  }
  KnownFit closest = KnownFit::none;
  for (const PersonName& spelling : player.spellings) {
    const std::optional<NameFit> fit = fit_of(typed, spelling);
    if (!fit || fit->given == Given::begun || fit->given == Given::written_short) continue;
    // `Michael J Adams` is somebody else, and `Yi, Wei` may be.
    const bool has_other_initial = fit->given == Given::same && typed.words.size() > spelling.words.size() &&
                                   std::any_of(typed.words.begin(), typed.words.end(),
                                               [](const NameWord& word) { return word.is_initial(); });
    if (has_other_initial) continue;
    closest = std::min(closest, fit->surname == NameFit::Surname::alike || fit->given == Given::one_letter_off
                                    ? KnownFit::alike
                                : fit->given == Given::same ? KnownFit::named
                                                            : KnownFit::included);
  }
  return closest;
}

bool is_well_known(const PersonName& name) {
  const std::vector<KnownPlayer> players = known_players_like(name);
  return std::any_of(players.begin(), players.end(), [&](const KnownPlayer& player) {
    return known_fit_of(name, player) == KnownFit::named;
  });
}

/// Some of the candidates, by their numbers, each with the way that it fits.
using NameFits = std::map<std::size_t, NameFit>;

/// The candidates of one search, and the steps that choose among them.
class NameChooser {
 public:
  using Given = NameFit::Given;
  using Surname = NameFit::Surname;

  NameChooser(std::span<const CountedName> counted, const Stop& stop) : counted_(counted), meter_(stop, 64) {
    names_.reserve(counted.size());
    for (const CountedName& each : counted) {
      meter_.add();
      names_.emplace_back(each.first);
    }
  }

  std::size_t games_of(const NameFits& fits) const {
    std::size_t games = 0;
    for (const auto& each : fits) games += counted_[each.first].second;
    return games;
  }

  NameFits written_as(const PersonName& typed) const {
    NameFits fits;
    for (std::size_t number = 0; number < names_.size(); ++number) {
      if (names_[number].text == typed.text) fits[number] = {};
    }
    return fits;
  }

  NameFits all_that_fit(const PersonName& typed) {
    SurnamePrefilter prefilter;
    prefilter.add(typed);
    NameFits fits;
    for (std::size_t number = 0; number < names_.size(); ++number) {
      if (!prefilter.passes(counted_[number].first)) continue;
      if (const std::optional<NameFit> fit = compare(typed, names_[number])) fits[number] = *fit;
    }
    return fits;
  }

  /// The people who have the typed name. `has_known` says that players.txt has found some of them too.
  NameFits those_named(const PersonName& typed, NameFits fits, bool whole_words, bool has_known) {
    const bool is_written_in_full = !only(fits, [](const NameFit& fit) {
                                       return fit.given == Given::same && fit.surname != Surname::alike;
                                     }).empty();
    fits = only(std::move(fits), [&](const NameFit& fit) {
      return fit.surname != Surname::alike &&
             (fit.given <= Given::written_short ||
              (fit.given == Given::begun && !is_written_in_full && !whole_words));
    });
    keep_best_order(typed, fits);
    if (!only(fits, [](const NameFit& fit) { return fit.given == Given::not_typed; }).empty())
      return family(typed, fits, has_known);
    drop_namesakes(fits, false);
    return fits;
  }

  NameFits names_of(const std::vector<KnownPlayer>& players) {
    NameFits all;
    for (const KnownPlayer& player : players) {
      NameFits fits;
      for (const PersonName& spelling : player.spellings) {
        fits.merge(only(all_that_fit(spelling), [](const NameFit& fit) {
          return fit.surname != Surname::alike && fit.given <= Given::one_letter_off;
        }));
      }
      // `Fischer, B` is not Bobby.
      for (const PersonName& nickname : player.nicknames) {
        if (nickname.words.size() == 1) continue;
        fits.merge(only(all_that_fit(nickname), [&](const NameFit& fit) {
          return fit.surname != Surname::alike && fit.given == Given::same &&
                 fit.words_found == nickname.words.size();
        }));
      }
      drop_namesakes(fits, true);
      for (const PersonName& username : player.usernames) fits.merge(written_as(username));
      all.merge(fits);
    }
    return all;
  }

  template <typename Keeps>
  static NameFits only(NameFits fits, const Keeps& keeps) {
    std::erase_if(fits, [&](const auto& each) { return !keeps(each.second); });
    return fits;
  }

 private:
  /// Only this many of the most frequent names are compared with each other, which bounds the work.
  static constexpr std::size_t most_compared = 32;

  std::optional<NameFit> compare(const PersonName& typed, const PersonName& written) {
    meter_.add();
    return fit_of(typed, written);
  }

  /// `Peter Leko` fits `Leko,P` and `Peter,L`, but only one of the words is the surname. The order in which
  /// most words are found wins. An Indian name may be written both ways, as `Dronavalli,Harika` and
  /// `Harika,D` are, so initials in another order stay if they have most of the games.
  void keep_best_order(const PersonName& typed, NameFits& fits) const {
    const std::size_t all_words = typed.words.size(), all_games = games_of(fits);
    // A full name without a comma is kept in any order, and only suggests which word is the surname.
    const auto has_no_order = [&](const NameFits::value_type& each) {
      return names_[each.first].form != PersonName::Form::with_comma && each.second.words_found == all_words;
    };
    std::set<std::size_t> suggested;
    std::map<std::size_t, std::tuple<std::size_t, bool, std::size_t>> orders;
    for (const auto& each : fits) {
      if (has_no_order(each)) {
        suggested.insert(each.second.surname_at);
        continue;
      }
      auto& [words, is_usual, games] = orders[each.second.surname_at];
      words = std::max(words, each.second.words_found);
      is_usual = each.second.is_in_usual_order;
      games += counted_[each.first].second;
    }
    const auto best = std::max_element(orders.begin(), orders.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    std::erase_if(fits, [&](const auto& each) {
      if (has_no_order(each)) return false;
      const std::size_t order = each.second.surname_at;
      const auto& [words, is_usual, games] = orders.at(order);
      if (all_words == 2 && words < all_words && 2 * games > all_games) return false;
      if (suggested.empty() || std::get<0>(best->second) == all_words) return order != best->first;
      return !is_usual && !suggested.contains(order);
    });
  }

  /// The people with a surname. Another spelling of it counts if it is one of those people's. Unless a
  /// well-known player has been found, it also counts if it has more games than they all have.
  NameFits family(const PersonName& typed, const NameFits& fits, bool has_known) {
    NameFits chosen = only(fits, [](const NameFit& fit) {
      return fit.surname == Surname::same && fit.given <= Given::not_typed;
    });
    if (chosen.empty()) return has_known ? chosen : fits;
    std::vector<std::size_t> members;
    for (const auto& each : chosen) {
      if (members.size() < most_compared && names_[each.first].words.size() > typed.words.size())
        members.push_back(each.first);
    }
    const std::size_t games = games_of(chosen);
    const NameWord& surname = typed.words[chosen.begin()->second.surname_at];
    for (std::size_t number = 0; number < names_.size(); ++number) {
      const PersonName& name = names_[number];
      if (chosen.contains(number) ||
          std::none_of(name.words.begin(), name.words.end(), [&](const NameWord& word) {
            return surname_fit(surname, word).value_or(Surname::alike) != Surname::alike;
          }))
        continue;
      const auto is_that_member = [&](std::size_t member) {
        const std::optional<NameFit> fit = compare(names_[member], name);
        return fit && names_[member].words[fit->surname_at].plain == surname.plain &&
               fit->surname != Surname::alike && fit->given != Given::not_typed &&
               fit->given <= (name.form == PersonName::Form::with_comma ? Given::written_short : Given::same);
      };
      const auto own = fits.find(number);
      if ((!has_known && own != fits.end() && own->second.given == Given::not_typed &&
           counted_[number].second > games) ||
          std::any_of(members.begin(), members.end(), is_that_member))
        chosen[number] = {};
    }
    return chosen;
  }

  /// Drops the names that fit a full name, but are more likely somebody else's.
  void drop_namesakes(NameFits& fits, bool is_known) {
    // A database marks a namesake, as in `Anand,V2`. It may mark the famous one too, who then has many games.
    constexpr std::size_t namesake_share = 50;
    const std::size_t games = games_of(fits);
    const std::size_t games_in_full =
        games_of(only(fits, [](const NameFit& fit) { return fit.given == Given::same; }));
    NameFits kept;
    std::size_t compared = 0;
    for (const auto& [number, fit] : fits) {
      const PersonName& name = names_[number];
      const bool is_short = fit.given == Given::written_short;
      const bool is_marked =
          fit.given != Given::typed_short && !name.mark.empty() && (is_short || name.mark.front() <= '9');
      if (is_marked && counted_[number].second * namesake_share < games) continue;
      if (is_short && !is_known && ++compared <= most_compared &&
          has_likelier_owner(name, fits, games_in_full))
        continue;
      kept[number] = fit;
    }
    fits = std::move(kept);
  }

  /// `Kasparov,G` is not Georgy's if the games also have Garry, who is well known or has far more games.
  bool has_likelier_owner(const PersonName& short_name, const NameFits& own, std::size_t own_games) {
    constexpr std::size_t far_more = 4;
    for (std::size_t number = 0, rivals = 0; number < names_.size() && rivals < most_compared; ++number) {
      if (own.contains(number)) continue;
      const std::optional<NameFit> fit = compare(names_[number], short_name);
      if (!fit || fit->surname != Surname::same || fit->given != Given::written_short) continue;
      ++rivals;
      if ((own_games > 0 && counted_[number].second > far_more * own_games) || is_well_known(names_[number]))
        return true;
    }
    return false;
  }

  std::span<const CountedName> counted_;
  std::vector<PersonName> names_;
  StopMeter meter_;
};

}  // namespace

PersonSearch::PersonSearch(std::string_view typed, bool whole_words)
    : typed_(typed), whole_words_(whole_words) {
  prefilter_.add(typed_);
  for (KnownPlayer& player : known_players_like(typed_)) {
    const KnownFit how = known_fit_of(typed_, player);
    if (how == KnownFit::none) continue;
    for (const PersonName& name : player.spellings) prefilter_.add(name);
    for (const PersonName& name : player.usernames) prefilter_.add(name);
    for (const PersonName& name : player.nicknames) {
      if (name.words.size() > 1) prefilter_.add(name);
    }
    (how == KnownFit::named      ? named_
     : how == KnownFit::included ? included_
                                 : alike_)
        .push_back(std::move(player));
  }
}

NameChoice PersonSearch::choose(std::span<const CountedName> names, const Stop& stop) const {
  using Given = NameFit::Given;
  NameChooser chooser(names, stop);
  const NameFits fitting = chooser.all_that_fit(typed_);
  NameFits included = chooser.names_of(included_);
  NameFits with_the_name = chooser.those_named(typed_, fitting, whole_words_, !included.empty());
  NameFits chosen = chooser.names_of(named_);
  // Where somebody whose surname is Magnus has more games than Carlsen, `Magnus` is no nickname.
  if (chosen.empty() ||
      (typed_.words.size() == 1 && chooser.games_of(chosen) < chooser.games_of(with_the_name))) {
    // `Fischer, B` does not become Bobby because he is absent.
    if (is_known_in_full())
      with_the_name =
          NameChooser::only(with_the_name, [](const NameFit& fit) { return fit.given == Given::same; });
    chosen = with_the_name;
    chosen.merge(included);
  }
  chosen.merge(chooser.written_as(typed_));
  NameChoice choice;
  choice.is_guess = chosen.empty();
  if (chosen.empty()) chosen = chooser.names_of(alike_);
  if (chosen.empty()) {
    chosen = NameChooser::only(fitting, [](const NameFit& fit) {
      return fit.given == Given::same ||
             (fit.given == Given::not_written && fit.surname != NameFit::Surname::alike);
    });
  }

  for (const auto& each : chosen) choice.chosen.push_back(names[each.first]);
  for (const auto& [number, fit] : fitting) {
    const bool is_close = fit.surname != NameFit::Surname::alike && fit.given <= Given::written_short &&
                          (fit.is_in_usual_order || fit.given == Given::same);
    if (is_close && !chosen.contains(number)) choice.left_out.push_back(names[number]);
  }
  return choice;
}

}  // namespace dejaboard::engine
