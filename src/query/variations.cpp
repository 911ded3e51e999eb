#include "query/variations.hpp"

#include <type_traits>

#include <string_view>
#include <variant>

#include "dejaboard/error.hpp"
#include "notation/piece_list.hpp"
#include "query/options.hpp"

namespace dejaboard::engine {
namespace {

void add_without_options(const Query& query, const Motifs& motifs, std::vector<Loosening>& all) {
  for (const char* field : {"motif",   "with",    "ended",   "side",  "won_by",   "player", "white",
                            "black",   "event",   "result",  "color", "opponent", "since",  "until",
                            "min_elo", "max_elo", "opening", "eco",   "speed",    "variant"}) {
    OptionValues values = query.typed_options;
    if (values.erase(field) == 0) continue;
    std::erase_if(all, [&](const Loosening& each) { return each.field == field; });
    all.push_back({field, "", parse_query(query.typed_pattern, values, motifs)});
  }
}

}  // namespace

std::vector<Loosening> loosenings_of(const Query& query, const Motifs& motifs) {
  std::vector<Loosening> all;
  for (std::size_t number = 0; number < query.position.parts.size(); ++number) {
    const auto parts_without = [&](std::string_view field,
                                   const std::string& term) -> std::vector<Condition>& {
      return all.emplace_back(Loosening{std::string(field), term, query}).query.position.parts;
    };
    const auto loosen = [&]<typename Node>(const Node& node) {
      if constexpr (std::is_same_v<Node, Squares>) {
        const auto squares_without = [&](const std::string& term) -> Squares& {
          return std::get<Squares>(parts_without(Node::field, term)[number].node);
        };
        for (const Square square : node.pattern.constrained())
          squares_without(to_term(node.pattern[square], square)).pattern[square] = PieceSet::anything();
        for (const Zone& zone : node.zones) std::erase(squares_without(to_term(zone)).zones, zone);
      } else if constexpr (requires { node.field; }) {
        std::vector<Condition>& parts = parts_without(node.field, "");
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(number));
      }
    };
    std::visit(loosen, query.position.parts[number].node);
  }
  add_without_options(query, motifs, all);
  return all;
}

std::optional<Query> nearest_instead(const Query& query, std::size_t count) {
  if (!query.has_clues()) return std::nullopt;
  Query near = query;
  near.near = true;
  near.shift = false;
  near.order = Order::newest;
  near.summary = SummaryDepth::none;
  near.offset = 0;
  near.limit = count;
  return near;
}

std::vector<std::pair<Lacks::What, Query>> unknowns_of(const Query& query) {
  using What = Lacks::What;
  std::vector<std::pair<What, Query>> all;
  for (std::size_t number = 0; number < query.filter.size(); ++number) {
    const GameTest& test = query.filter[number];
    const std::optional<What> what = std::holds_alternative<RatedIn>(test)    ? What::rating
                                     : std::holds_alternative<PlayedIn>(test) ? What::date
                                     : std::holds_alternative<SpeedIn>(test)  ? What::speed
                                     : std::holds_alternative<EndedIn>(test)  ? std::optional(What::ending)
                                                                              : std::nullopt;
    if (what) all.emplace_back(*what, query).second.filter[number] = Lacks{*what};
  }
  return all;
}

}  // namespace dejaboard::engine
