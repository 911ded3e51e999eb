#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/unicode.hpp"
#include "collection/corpus.hpp"
#include "dejaboard/visitors.hpp"
#include "library/library_reader.hpp"
#include "sites/site_lock.hpp"
#include "sites/sync.hpp"
#include "visitors/visitor_downloads.hpp"

namespace dejaboard {
namespace {

std::vector<engine::Account> accounts_among(const std::vector<std::string>& names) {
  std::vector<engine::Account> accounts;
  for (const std::string& name : names) {
    const std::optional<engine::Account> account = engine::Account::of_collection(name);
    if (!account || std::find(accounts.begin(), accounts.end(), *account) != accounts.end()) continue;
    accounts.push_back(*account);
    if (accounts.size() > Visitors::most_accounts_named)
      throw InputError(
          {Field{"in"}, fmt::format(" can name up to {} accounts", Visitors::most_accounts_named)});
  }
  return accounts;
}

InputError not_cached(const std::string& message) {
  return InputError(ErrorCode::unknown_collection, message).in("in");
}

}  // namespace

struct Visitors::Parts {
  Parts(const std::filesystem::path& root, SiteSettings sites, const VisitorSettings& settings, Log log)
      : cache(root, settings.most_bytes, settings.kept_for_search, log),
        downloads(cache, root, std::move(sites), std::move(log)) {}

  /// Returns null if the account is not cached, or was damaged.
  std::shared_ptr<const engine::Snapshot> open(const engine::Account& account) {
    try {
      return cache.open(account);
    } catch (const DamagedLibrary& damage) {
      downloads.replace(account, damage);
      return nullptr;
    }
  }

  engine::AccountCache cache;
  engine::VisitorDownloads downloads;
};

Visitors::Visitors(const Library& library, SiteSettings sites, const VisitorSettings& settings, Log log)
    : library_(library),
      parts_(std::make_shared<Parts>(engine::visitors_in(library.directory()), std::move(sites), settings,
                                     std::move(log))) {}

Games Visitors::games(const std::vector<std::string>& names) const {
  Games games = open(names);
  for (const engine::Account& account : accounts_among(names)) parts_->cache.note_search(account);
  return games;
}

Games Visitors::open(const std::vector<std::string>& names) const {
  std::vector<std::string> own;
  std::copy_if(names.begin(), names.end(), std::back_inserter(own),
               [](const std::string& name) { return !is_account(name); });
  std::vector<std::shared_ptr<const engine::Snapshot>> sources;
  for (const engine::Account& account : accounts_among(names)) {
    std::shared_ptr<const engine::Snapshot> cached = parts_->open(account);
    if (library_.reader_->has_collection(account.collection())) {
      own.push_back(account.collection());
    } else if (!cached) {
      throw not_cached(
          fmt::format("the games of {} are not here; ask for them to be downloaded", account.collection()));
    }
    if (cached) sources.push_back(std::move(cached));
  }
  if (!own.empty() || names.empty()) sources.insert(sources.begin(), library_.reader_->shared_snapshot(own));
  return library_.with_motifs(Games(engine::joined(std::move(sources))));
}

std::vector<CollectionSummary> Visitors::collections(const std::vector<std::string>& names) const {
  std::vector<CollectionSummary> all = library_.collections();
  for (const engine::Account& account : accounts_among(names)) {
    const std::shared_ptr<const engine::Snapshot> cached = parts_->open(account);
    if (!cached) continue;
    std::erase_if(all, [&](const CollectionSummary& own) {
      return engine::Account::of_collection(own.name) == account;
    });
    const Games own = open({account.collection()});
    const engine::Snapshot* const whole = own.corpus_->whole();
    CollectionSummary summary{account.collection(), whole->games(), 0, whole->parts.size(),
                              !cached->partial.empty()};
    for (const engine::Part& part : whole->parts) summary.bytes += part.segment->file_size();
    all.push_back(std::move(summary));
  }
  return all;
}

void Visitors::verify(const std::vector<std::string>& names) const {
  std::vector<std::string> lost;
  for (const engine::Account& account : accounts_among(names)) {
    try {
      parts_->cache.verify(account);
    } catch (const DamagedLibrary& damage) {
      parts_->downloads.replace(account, damage);
      lost.push_back(account.collection());
    }
  }
  if (!lost.empty())
    throw not_cached(fmt::format("the games of {} were damaged here, and are being downloaded again",
                                 fmt::join(lost, " and ")));
}

Job Visitors::download(std::string_view account, const std::string& visitor,
                       const std::function<void(bool)>& before_fetching) const {
  const engine::SyncSource source = engine::SyncSource::parse(account);
  // The server's token could open its owner's private studies to anyone.
  if (source.account() == nullptr) {
    throw InputError(
        "this site downloads only players' accounts for its visitors, and no studies or broadcasts")
        .in("account");
  }
  return parts_->downloads.submit(*source.account(), visitor, before_fetching);
}

std::optional<Job> Visitors::wait_for(const std::string& id, std::chrono::milliseconds timeout,
                                      const std::function<bool(const Job&)>& is_ready,
                                      const Stop& stop) const {
  return parts_->downloads.queue().wait_for(id, timeout, is_ready, stop);
}

std::optional<Job> Visitors::cancel(const std::string& id, const std::string& visitor) const {
  return parts_->downloads.cancel(id, visitor);
}

VisitorCounts Visitors::counts() const {
  const engine::AccountCache::Counts cached = parts_->cache.counts();
  return {cached.accounts, cached.bytes, cached.open_segments, cached.evictions, parts_->downloads.active()};
}

void Visitors::stop() const { parts_->downloads.queue().stop(); }

}  // namespace dejaboard
