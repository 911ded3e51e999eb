#include "collection/corpus.hpp"

#include <algorithm>
#include <utility>

namespace dejaboard::engine {
namespace {

class LocalCorpus : public Corpus {
 public:
  explicit LocalCorpus(std::shared_ptr<const Snapshot> snapshot) : snapshot_(std::move(snapshot)) {}

  std::size_t games() const override { return snapshot_->games(); }
  std::size_t plies() const override { return snapshot_->plies(); }
  std::vector<std::string> collections() const override {
    std::vector<std::string> names;
    for (const Part& part : snapshot_->parts) names.push_back(part.collection);
    return names;
  }
  const Snapshot* whole() const override { return snapshot_.get(); }

  Search search(const Query& query, const ExecutionOptions& execution, const Stop& stop) const override {
    return {snapshot_->parts, query, execution, stop};
  }

  NameCounts names(const NameSearch& search, const Stop& stop) const override {
    return count_names(search, snapshot_->parts, stop);
  }

  Window window(const Search& /*search*/, std::span<const Found> found, Text /*text*/,
                const Stop& /*stop*/) const override {
    Window window{snapshot_, {}};
    window.places.reserve(found.size());
    for (const Found& game : found) window.places.push_back({snapshot_.get(), game.part, game.slot});
    return window;
  }

  std::shared_ptr<const Snapshot> around(GameId /*id*/, const Stop& /*stop*/) const override {
    return snapshot_;
  }

 private:
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace

std::shared_ptr<const Corpus> corpus_of(std::shared_ptr<const Snapshot> snapshot) {
  return std::make_shared<LocalCorpus>(std::move(snapshot));
}

NameCounts stored_openings(const Corpus& corpus, const Stop& stop) {
  return corpus.names({{NameQuery::Kind::opening}}, stop);
}

NameCounts players_alike(const NameQuery& query, const Corpus& corpus, const Stop& stop) {
  NameCounts whole = corpus.names({query, NameSearch::Test::is_alike}, stop);
  return !whole.empty() ? whole : corpus.names({query, NameSearch::Test::has_alike_surname}, stop);
}

}  // namespace dejaboard::engine
