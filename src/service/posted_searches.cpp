#include "service/posted_searches.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

namespace dejaboard::engine {
namespace {

constexpr std::size_t most_posted = 10'000;
constexpr std::chrono::seconds search_lifetime(900);

std::string search_id(const std::string& request) {
  std::string id;
  for (const XXH64_hash_t seed : {1U, 2U}) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(request.data(), request.size(), seed);
    id += fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  }
  return id;
}

}  // namespace

std::string PostedSearches::add(const std::string& account, const std::string& board) {
  std::string id = search_id(account.substr(account.find('/') + 1) + " " + board);
  const std::scoped_lock lock(mutex_);
  if (by_id_.size() >= most_posted) {
    by_id_.erase(std::min_element(by_id_.begin(), by_id_.end(), [](const auto& a, const auto& b) {
      return a.second.last_used < b.second.last_used;
    }));
  }
  by_id_.insert_or_assign(id, PostedSearch{account, board, Job::now(), Job::now()});
  return id;
}

std::optional<PostedSearch> PostedSearches::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_id_.find(id);
  if (found == by_id_.end() || Job::now() - found->second.last_used > search_lifetime) return std::nullopt;
  found->second.last_used = Job::now();
  return found->second;
}

}  // namespace dejaboard::engine
