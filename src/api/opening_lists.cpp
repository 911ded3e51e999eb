#include "api/opening_lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>

#include "api/most_frequent.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "notation/game_terms.hpp"
#include "query/openings/matcher.hpp"

namespace dejaboard::engine {
namespace {

/// How many games each opening of the book has, with its parts. A game counts once for each opening that its
/// moves or its tag are within.
class OpeningCounts {
 public:
  OpeningCounts(const NameCounts& stored, const Stop& stop) : games_(book_.size()) {
    for (const auto& [text, games] : stored.most_frequent(stored.size())) {
      stop.check();
      const OpeningNames names{std::string(text)};
      const Opening by_moves = opening_named(names.by_moves());
      for (Opening part = by_moves; part != Opening::none; part = book_.parent(part))
        games_[index(part)] += games;
      for (Opening part = opening_named(names.tagged()); !book_.is_within(by_moves, part);
           part = book_.parent(part))
        games_[index(part)] += games;
    }
  }

  std::size_t operator[](Opening opening) const { return games_[index(opening)]; }

  std::vector<Opening> parts_of(Opening opening) const {
    std::vector<Opening> parts;
    for (const Opening part : book_.openings()) {
      if (games_[index(part)] > 0 && book_.parent(part) == opening) parts.push_back(part);
    }
    return parts;
  }

 private:
  const OpeningBook& book_ = OpeningBook::built_in();
  std::vector<std::size_t> games_;
};

void list_opening(Opening opening, const OpeningCounts& counts, std::size_t total, NameCounts& list) {
  const OpeningBook& book = OpeningBook::built_in();
  const std::vector<Opening> parts = counts.parts_of(opening);
  std::size_t in_families = 0;
  bool has_equal_part = false;
  for (const Opening part : parts) {
    if (book.is_family(part)) in_families += counts[part];
    has_equal_part |= counts[part] == counts[opening];
  }
  // A narrower name for the same games says more, and so do the Slav and the Queen's Gambit Declined.
  if (!has_equal_part && 2 * in_families <= counts[opening]) list.add(book.name(opening), counts[opening]);
  for (const Opening part : parts) {
    if (book.is_family(part) || counts[part] == counts[opening] || 2 * counts[opening] > total)
      list_opening(part, counts, total, list);
  }
}

std::size_t games_fitting(const OpeningMatcher& matcher, const NameCounts& stored, const Stop& stop) {
  std::size_t fitting = 0;
  for (const auto& [text, games] : stored.most_frequent(stored.size())) {
    stop.check();
    if (matcher.fits(OpeningNames(std::string(text)))) fitting += games;
  }
  return fitting;
}

/// `French Defense (12); Dutch Defense (3)`, the most frequent first.
std::string openings_text(std::vector<Opening> openings, const OpeningCounts& counts) {
  constexpr std::size_t most_listed = 5;
  std::stable_sort(openings.begin(), openings.end(),
                   [&](Opening a, Opening b) { return counts[a] > counts[b]; });
  std::string text;
  for (const Opening opening : std::span(openings).first(std::min(openings.size(), most_listed))) {
    text += fmt::format("{}{}", text.empty() ? "" : "; ", OpeningBook::built_in().name(opening));
    if (counts[opening] > 0) text += fmt::format(" ({})", with_commas(counts[opening]));
  }
  return openings.size() > most_listed ? fmt::format("{}; and {} more", text, openings.size() - most_listed)
                                       : text;
}

std::string unknown_opening_advice(std::string_view text, const OpeningCounts& counts) {
  if (parse_eco(text) != Eco()) return " To search by an opening code, use the option for codes, eco.";
  if (text.starts_with("1.")) return " To search by opening moves, give them as the pattern.";
  std::vector<Opening> alike = openings_alike(text);
  return alike.empty() ? " Try the name of its family, such as Sicilian, or give its moves as the pattern."
                       : fmt::format(" Did you mean {}?", openings_text(std::move(alike), counts));
}

}  // namespace

std::vector<Counted> openings_of_hits(const NameCounts& stored, std::size_t total, const GameFilter& filter,
                                      const Stop& stop) {
  if (stored.empty()) return {};
  const OpeningCounts counts(stored, stop);
  std::vector<Opening> widest = counts.parts_of(Opening::none);
  NameCounts list;
  for (const GameTest& test : filter) {
    const auto* asked = std::get_if<OpeningIs>(&test);
    if (asked == nullptr) continue;
    // A name from the list replaces the one that was asked for, so a wider one would find more than these
    // hits.
    widest = resolve_opening(asked->text, asked->whole_words).openings;
    std::erase_if(widest, [&](Opening opening) { return counts[opening] == 0; });
    if (widest.empty()) list.add(asked->text, total);
  }
  for (const Opening opening : widest) list_opening(opening, counts, total, list);
  return most_frequent(list, Summary::most_names);
}

std::vector<Counted> openings_fitting(const OpeningIs& typed, const NameCounts& stored, std::size_t limit,
                                      const Stop& stop) {
  const OpeningBook& book = OpeningBook::built_in();
  const OpeningCounts counts(stored, stop);
  const OpeningMatcher matcher(typed.text, typed.whole_words);
  const auto is_meant = [&](Opening opening) { return typed.text.empty() || matcher.covers(opening); };
  NameCounts list;
  for (const Opening opening : book.openings()) {
    if (counts[opening] == 0 || !is_meant(opening)) continue;
    // A variation that has all the games of a wider name in the list would narrow nothing.
    const Opening wider = book.parent(opening);
    if (book.is_family(opening) || !is_meant(wider) || counts[opening] < counts[wider])
      list.add(book.name(opening), counts[opening]);
  }
  NameCounts tags;
  for (const auto& [text, games] : stored.most_frequent(stored.size())) {
    stop.check();
    const OpeningNames names{std::string(text)};
    const Opening opening = opening_named(names.tagged());
    if (typed.text.empty() ? opening == Opening::none
                           : !matcher.covers(opening) && matcher.fits_name(names.tagged()))
      tags.add(names.tagged(), games);
  }
  // Counting a tag takes a pass over all the names.
  constexpr std::size_t most_tags = 20;
  for (const auto& [tag, games] : tags.most_frequent(std::min(limit, most_tags)))
    list.add(tag, games_fitting(OpeningMatcher(tag), stored, stop));
  return most_frequent(list, limit);
}

std::string opening_note(const OpeningIs& typed, const NameCounts& stored, const Stop& stop) {
  const OpeningMatcher matcher(typed.text, typed.whole_words);
  const OpeningCounts counts(stored, stop);
  const std::string quoted = printable(excerpt(typed.text));
  const std::vector<Opening>& meant = matcher.resolved().openings;
  std::vector<Opening> played = meant;
  std::erase_if(played, [&](Opening opening) { return counts[opening] == 0; });
  if (played.size() > 1)
    return fmt::format("'{}' fits {}: {}.", quoted, counted(played.size(), "opening"),
                       openings_text(played, counts));
  if (!played.empty() || games_fitting(matcher, stored, stop) > 0) return "";
  if (!meant.empty())
    return fmt::format("None of the games has this opening: {}.", openings_text(meant, counts));
  return fmt::format("No opening's name fits '{}'.{}", quoted,
                     unknown_opening_advice(trim(typed.text), counts));
}

}  // namespace dejaboard::engine
