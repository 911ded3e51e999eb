// The client's side of a search.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cluster/search/messages.hpp"
#include "collection/corpus.hpp"

namespace dejaboard::engine {

/// Has the workers answer a request between them, for each of those shards once, and returns their replies.
using Exchange = std::function<std::vector<std::string>(
    const std::string& request, const std::vector<std::uint32_t>& shards, const Stop& stop)>;

/// Games that are spread over the workers of a cluster.
class SpreadCorpus : public Corpus {
 public:
  SpreadCorpus(std::shared_ptr<const Manifest> manifest, Selection selection, Exchange exchange);

  std::size_t games() const override { return games_; }
  std::size_t plies() const override;
  std::vector<std::string> collections() const override;
  const Snapshot* whole() const override { return nullptr; }
  Search search(const Query& query, const ExecutionOptions& execution, const Stop& stop) const override;
  NameCounts names(const NameSearch& search, const Stop& stop) const override;
  Window window(const Search& search, std::span<const Found> found, Text text,
                const Stop& stop) const override;
  std::shared_ptr<const Snapshot> around(GameId id, const Stop& stop) const override;

  Plan plan(const Query& query, const Stop& stop) const;
  /// Has the workers do a scan. It must not outlive this object.
  Runner on_workers() const;
  /// Returns the shards in which a game may pass the filter.
  std::vector<std::uint32_t> shards_for(const GameFilter& filter) const;

 private:
  std::vector<std::uint32_t> shards_with_variations() const;
  /// Throws `LibraryError` unless the replies cover exactly those shards.
  std::vector<Reply> ask(const Request& request, const std::vector<std::uint32_t>& shards,
                         const Stop& stop) const;
  std::vector<std::size_t> counts(const Request& request, std::size_t how_many, const Stop& stop) const;
  std::vector<Excerpt> excerpts(const Request& request, const std::vector<std::uint32_t>& shards,
                                const Stop& stop) const;
  std::shared_ptr<const Snapshot> assembled(const std::vector<Excerpt>& excerpts) const;

  std::shared_ptr<const Manifest> manifest_;
  Selection selection_;
  Exchange exchange_;
  /// Those of the selection, and those of them that show any game.
  std::vector<std::uint32_t> all_shards_;
  std::vector<std::uint32_t> shards_;
  std::size_t games_ = 0;
};

}  // namespace dejaboard::engine
