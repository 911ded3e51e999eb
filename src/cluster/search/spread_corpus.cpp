#include "cluster/search/spread_corpus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include "cluster/search/answering.hpp"
#include "search/people.hpp"
#include "search/wire.hpp"

namespace dejaboard::engine {

SpreadCorpus::SpreadCorpus(std::shared_ptr<const Manifest> manifest, Selection selection, Exchange exchange)
    : manifest_(std::move(manifest)),
      selection_(std::move(selection)),
      exchange_(std::move(exchange)),
      all_shards_(manifest_->shards_of(selection_)),
      shards_(all_shards_) {
  std::erase_if(shards_,
                [&](std::uint32_t number) { return manifest_->shards[number].shown(selection_) == 0; });
  for (const std::uint32_t number : shards_) games_ += manifest_->shards[number].shown(selection_);
}

std::vector<Reply> SpreadCorpus::ask(const Request& request, const std::vector<std::uint32_t>& shards,
                                     const Stop& stop) const {
  std::vector<Reply> replies;
  if (shards.empty()) return replies;
  std::vector<std::uint32_t> covered;
  for (const std::string& bytes : exchange_(to_bytes(request), shards, stop)) {
    const Reply& reply = replies.emplace_back(reply_from_bytes(bytes));
    covered.insert(covered.end(), reply.shards.begin(), reply.shards.end());
  }
  stop.check();
  std::sort(covered.begin(), covered.end());
  if (covered != shards)
    throw LibraryError(fmt::format("the workers answered for {} segments when asked about {}", covered.size(),
                                   shards.size()));
  return replies;
}

std::vector<std::size_t> SpreadCorpus::counts(const Request& request, std::size_t how_many,
                                              const Stop& stop) const {
  std::vector<std::size_t> sums(how_many);
  for (const Reply& reply : ask(request, shards_, stop)) {
    for (std::size_t number = 0; number < how_many; ++number) sums[number] += reply.counts.at(number);
  }
  return sums;
}

std::size_t SpreadCorpus::plies() const { return counts({selection_, Request::Plies()}, 1, {}).front(); }

std::vector<std::uint32_t> SpreadCorpus::shards_with_variations() const {
  std::vector<std::uint32_t> numbers;
  std::copy_if(all_shards_.begin(), all_shards_.end(), std::back_inserter(numbers),
               [&](std::uint32_t number) { return manifest_->shards[number].outline.has_sidelines; });
  return numbers;
}

std::vector<std::string> SpreadCorpus::collections() const { return names_of(selection_, *manifest_); }

std::vector<std::uint32_t> SpreadCorpus::shards_for(const GameFilter& filter) const {
  if (manifest_->is_old()) return shards_;
  std::vector<std::uint32_t> numbers;
  std::copy_if(shards_.begin(), shards_.end(), std::back_inserter(numbers),
               [&](std::uint32_t number) { return manifest_->shards[number].outline.may_pass(filter); });
  return numbers;
}

/// Plans twice. The first plan only records which counts are needed, so that one request can fetch them all.
Plan SpreadCorpus::plan(const Query& query, const Stop& stop) const {
  Request::VisitCounts visits;
  std::vector<std::size_t> game_counts;
  CorpusStatistics statistics{games_, !shards_with_variations().empty()};
  for (const std::uint32_t number : selection_)
    statistics.collections.emplace_back(manifest_->collections[number]);
  statistics.games_with = [&](PieceSet pieces, Square square) {
    const auto number = static_cast<std::size_t>(
        std::find(visits.begin(), visits.end(), Request::Visit{pieces, square}) - visits.begin());
    if (number == visits.size()) visits.push_back({pieces, square});
    return game_counts.empty() ? 0 : game_counts.at(number);
  };
  statistics.spellings = remembered_spellings(name_lookup(stop), stop);
  Plan plan = make_plan(query, statistics);
  if (visits.empty()) return plan;
  game_counts = counts({selection_, visits}, visits.size(), stop);
  return make_plan(query, statistics);
}

Runner SpreadCorpus::on_workers() const {
  return [this](const Scanner& scanner, std::span<const Part>, const Stop& until) {
    const Plan& scanned = scanner.plan();
    // The filter is for the copies that are shown, so it rules out no shard's lines.
    const std::vector<std::uint32_t> shards = !scanned.lines.is_scan_of_lines() ? shards_for(scanned.filter)
                                              : scanned.lines.reads_copies      ? all_shards_
                                                                                : shards_with_variations();
    Partial whole = scanned.empty_partial();
    for (const Reply& reply : ask({selection_, Request::Scan{to_bytes(scanned)}}, shards, until))
      whole.merge(partial_from_bytes(reply.partial));
    return whole;
  };
}

Search SpreadCorpus::search(const Query& query, const ExecutionOptions& execution, const Stop& stop) const {
  const Stop in_time = stop.within(query.timeout);
  return {{}, plan(query, in_time), query.offset, {execution.kernel, on_workers()}, in_time};
}

NameCounts SpreadCorpus::names(const NameSearch& search, const Stop& stop) const {
  NameCounts all;
  for (const Reply& reply : ask({selection_, search}, shards_, stop)) all.merge(reply.names);
  return all;
}

std::vector<Excerpt> SpreadCorpus::excerpts(const Request& request, const std::vector<std::uint32_t>& shards,
                                            const Stop& stop) const {
  std::vector<Excerpt> all;
  for (Reply& reply : ask(request, shards, stop))
    std::move(reply.excerpts.begin(), reply.excerpts.end(), std::back_inserter(all));
  std::sort(all.begin(), all.end(), [](const Excerpt& a, const Excerpt& b) { return a.shard < b.shard; });
  return all;
}

std::shared_ptr<const Snapshot> SpreadCorpus::assembled(const std::vector<Excerpt>& excerpts) const {
  std::vector<Snapshot::Source> sources;
  std::vector<std::vector<Excerpt::Origin>> origins;
  for (const Excerpt& excerpt : excerpts) {
    Part part{
        std::make_shared<Segment>("a worker's excerpt", std::make_shared<BytesInMemory>(excerpt.segment)),
        manifest_->collections.at(manifest_->shards.at(excerpt.shard).collection)};
    for (Slot slot = 0; slot < excerpt.origins.size(); ++slot) {
      if (!excerpt.origins[slot].is_shown) part.hidden.insert(slot);
    }
    sources.push_back({std::move(part)});
    origins.push_back(excerpt.origins);
  }
  auto snapshot = std::make_shared<Snapshot>(std::move(sources));
  snapshot->also_in = [manifest = manifest_, origins = std::move(origins)](std::size_t part, Slot slot) {
    return names_of(origins[part][slot].collections, *manifest);
  };
  return snapshot;
}

Window SpreadCorpus::window(const Search& search, std::span<const Found> found, Text text,
                            const Stop& stop) const {
  Request::Excerpts task{{}, text == Text::wanted, text == Text::wanted || search.reads_annotations()};
  for (const Found& game : found) {
    task.slots[game.part].push_back(game.slot);
    if (const FoundLine* line = search.line_of(game.id)) task.slots[line->part].push_back(line->slot);
  }
  std::vector<std::uint32_t> shards;
  shards.reserve(task.slots.size());
  for (const auto& [shard, slots] : task.slots) shards.push_back(shard);
  const std::vector<Excerpt> fetched = excerpts({selection_, std::move(task)}, shards, stop);

  Window window{assembled(fetched), {}};
  std::map<std::pair<std::uint32_t, Slot>, GamePlace> places;
  for (std::size_t part = 0; part < fetched.size(); ++part) {
    for (Slot slot = 0; slot < fetched[part].origins.size(); ++slot)
      places[{fetched[part].shard, fetched[part].origins[slot].slot}] = {window.snapshot.get(), part, slot};
  }
  for (const Found& game : found) window.places.push_back(places.at({game.part, game.slot}));
  return window;
}

/// If the id is an alias, its game has another id, whose copies need a second request.
std::shared_ptr<const Snapshot> SpreadCorpus::around(GameId id, const Stop& stop) const {
  std::vector<std::uint32_t> everywhere(manifest_->shards.size());
  std::iota(everywhere.begin(), everywhere.end(), 0);
  Request::LookUp ids{id};
  std::shared_ptr<const Snapshot> snapshot = assembled(excerpts({selection_, ids}, everywhere, stop));
  for (const Part& part : snapshot->parts) {
    for (const Slot slot : part.segment->slots_with_alias(id)) ids.push_back(part.segment->id(slot));
  }
  return ids.size() == 1 ? snapshot : assembled(excerpts({selection_, ids}, everywhere, stop));
}

}  // namespace dejaboard::engine
