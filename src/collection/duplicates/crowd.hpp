#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "collection/duplicates/facets.hpp"

namespace dejaboard::engine {

/// The records under a key that many share, such as a long line of theory or a well-known short draw. They
/// are indexed in memory by all their moves and then by their headers, so that a new record is compared with
/// only a few.
class Crowd {
 public:
  void add(GameId id, const Game& game);

  /// Appends the ids of the records whose moves begin with the game's, or the reverse. With `by_header`, it
  /// leaves out those whose facets do not match.
  void find(const Game& game, bool by_header, std::vector<GameId>& ids) const;

 private:
  /// The records that have exactly the same moves.
  class Line {
   public:
    void add(GameId id, Facets facets);
    /// `facets` is null to find all.
    void find(const Facets* facets, bool is_short, std::vector<GameId>& ids) const;

    std::size_t plies = 0;

   private:
    using Numbers = std::vector<std::uint32_t>;
    struct Member {
      GameId id;
      Facets facets;
    };
    struct Lists {
      /// Each member is listed under each of its values, mixed with its key in that value's scope.
      std::unordered_map<std::uint64_t, Numbers> by_value;
      /// For each scope, the members by their key in it.
      std::array<std::unordered_map<std::uint64_t, Numbers>, Facets::no_pair> by_scope;
    };

    void list(std::uint32_t number);
    std::vector<const Numbers*> shortest_lists(const Facets& facets, bool is_short) const;

    std::vector<Member> members_;
    /// Null while there are few members.
    std::unique_ptr<Lists> lists_;
  };

  /// By their steps, so a line comes just before its continuations.
  std::map<std::u16string, Line, std::less<>> lines_;
  std::set<std::size_t> lengths_;
};

}  // namespace dejaboard::engine
