#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "browser/kept_library.hpp"
#include "browser/published_library.hpp"
#include "dejaboard/service.hpp"

namespace dejaboard {

/// The games of a page: its visitor's own and the site's. An import or a sync is only checked here, and
/// returns a queued job, which the page then runs as a `BrowserJob`.
class BrowserGames : public GameSource {
 public:
  /// `published` is the catalogue of the site's games, or empty. `page` must outlive this.
  BrowserGames(engine::Page& page, std::string_view published)
      : page_(page), kept_(page), published_(page, published) {}

  engine::KeptLibrary& kept() const { return kept_; }
  engine::PublishedLibrary& published() const { return published_; }

  Games games(const Names& names, const Stop& stop) const override;
  std::vector<CollectionSummary> collections(const Names& named, const Stop& stop) const override;
  std::vector<MotifInfo> motifs() const override;
  void remove(const std::string& collection, const Stop& stop) const override;
  std::shared_ptr<PendingImport> begin_import(const ImportRequest& request) const override;
  Job sync(const std::string& account) const override;

  /// Every record of the visitor's own games.
  Games all_kept_copies() const;

 private:
  using SharedSnapshot = std::shared_ptr<const engine::Snapshot>;

  SharedSnapshot snapshot(const Names& names) const;
  Job queued(Job job) const;

  engine::Page& page_;
  mutable engine::KeptLibrary kept_;
  mutable engine::PublishedLibrary published_;
  /// The last snapshot of both libraries, which takes long to make.
  mutable SharedSnapshot both_;
};

}  // namespace dejaboard
