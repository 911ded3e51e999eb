#include "cluster/search/answering.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "collection/stored_copies.hpp"
#include "search/corpus_statistics.hpp"
#include "search/near/shared_ceiling.hpp"
#include "search/runner.hpp"
#include "search/wire.hpp"
#include "segment/builder.hpp"

namespace dejaboard::engine {
namespace {

/// Adds one shard after another to a reply.
class Answerer {
 public:
  Answerer(const Kernel& kernel, const Stop& stop) : kernel_(kernel), stop_(stop) {}

  void add(const Request& request, std::uint32_t number, const Shard& shard, const Snapshot& snapshot) {
    reply_.shards.push_back(number);
    std::visit(
        [&](const auto& task) {
          add(task, {number, shard, snapshot, snapshot.parts.front()});
        },
        request.task);
    shard.segment().throw_if_truncated();
  }

  Reply finish() && {
    if (scanner_) reply_.partial = to_bytes(partial_);
    return std::move(reply_);
  }

 private:
  struct Source {
    std::uint32_t number;
    const Shard& shard;
    const Snapshot& snapshot;
    const Part& part;
  };

  /// All shards share one partial, so that the best games so far bound the search of the rest.
  void add(const Request::Scan& task, const Source& source) {
    if (!scanner_) {
      Plan plan = plan_from_bytes(task.plan);
      plan.rarity = Rarity(source.snapshot.parts);
      partial_ = plan.empty_partial();
      scanner_ = make_scanner(std::move(plan), kernel_, stop_);
      ceiling_.emplace(scanner_->plan().keep);
    }
    scan_part(*scanner_, source.part, source.number, *ceiling_, partial_, stop_);
  }

  void add(const Request::VisitCounts& visits, const Source& source) {
    reply_.counts.resize(visits.size());
    for (std::size_t number = 0; number < visits.size(); ++number)
      reply_.counts[number] += games_with_visit(source.part, visits[number].pieces, visits[number].square);
  }

  void add(Request::Plies /*task*/, const Source& source) {
    reply_.counts.resize(1);
    reply_.counts.front() += source.snapshot.plies();
  }

  void add(const NameSearch& search, const Source& source) {
    reply_.names.merge(count_names(search, source.snapshot.parts, stop_));
  }

  void add(const Request::Excerpts& task, const Source& source) {
    add_excerpt(task.slots.at(source.number), task, source);
  }

  void add(const Request::LookUp& ids, const Source& source) {
    SlotSet found;
    for (const GameId id : ids) {
      for (const Slot slot : source.shard.segment().slots_with(id)) found.insert(slot);
      for (const Slot slot : source.shard.segment().slots_with_alias(id)) found.insert(slot);
    }
    std::vector<Slot> slots;
    found.for_each([&](Slot slot) { slots.push_back(slot); });
    if (!slots.empty()) add_excerpt(std::move(slots), {{}, true, true}, source);
  }

  void add_excerpt(std::vector<Slot> slots, const Request::Excerpts& wanted, const Source& source) {
    const Segment& segment = source.shard.segment();
    std::sort(slots.begin(), slots.end(),
              [&](Slot a, Slot b) { return segment.record_place(a) < segment.record_place(b); });
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    const StoredCopies copies(segment);
    SegmentBuilder builder;
    RecordReader records;
    for (const Slot slot : slots) {
      stop_.check();
      builder.add(wanted.with_annotations ? copies[slot] : copies.without_annotations(slot),
                  wanted.with_text ? records.read(segment, slot) : Record{RecordKind::pgn, ""});
    }
    Excerpt& excerpt =
        reply_.excerpts.emplace_back(Excerpt{source.number, {}, std::vector<Excerpt::Origin>(slots.size())});
    const std::vector<Slot> placed =
        builder.write([&](std::string_view bytes) { excerpt.segment += bytes; }, source.part.collection);
    for (std::size_t number = 0; number < slots.size(); ++number) {
      const Slot slot = slots[number];
      excerpt.origins[placed[number]] = {slot, !source.part.hidden.contains(slot),
                                         source.shard.collections_sharing(slot)};
    }
  }

  const Kernel& kernel_;
  const Stop& stop_;
  std::unique_ptr<Scanner> scanner_;
  Partial partial_;
  std::optional<SharedCeiling> ceiling_;
  Reply reply_{};
};

}  // namespace

Reply answer(const Request& request, const Manifest& manifest, std::span<const std::uint32_t> shards,
             const OpenShard& open, const Kernel& kernel, const Stop& stop) {
  Answerer answerer(kernel, stop);
  for (const std::uint32_t number : shards) {
    stop.check();
    const std::shared_ptr<const Shard> shard = open(number);
    answerer.add(request, number, *shard, snapshot_of(manifest, number, shard, request.selection));
  }
  return std::move(answerer).finish();
}

Snapshot snapshot_of(const Manifest& manifest, std::uint32_t number,
                     const std::shared_ptr<const Shard>& shard, const Selection& selection) {
  Snapshot snapshot(
      {Snapshot::Source{shard->part(manifest, manifest.shards.at(number).collection, selection)}});
  snapshot.also_in = [&manifest, shard](std::size_t, Slot slot) {
    return names_of(shard->collections_sharing(slot), manifest);
  };
  return snapshot;
}

ShardSearch search_shard(Plan plan, const Manifest& manifest, std::uint32_t number, const OpenShard& open,
                         const Selection& selection, const ExecutionOptions& execution, const Stop& stop) {
  const auto snapshot = std::make_shared<Snapshot>(snapshot_of(manifest, number, open(number), selection));
  plan.rarity = Rarity(snapshot->parts);
  // Here this shard is part 0.
  std::erase_if(plan.lines.hits,
                [&](const LineHit& hit) { return hit.best.is_shown && hit.best.part != number; });
  for (LineHit& hit : plan.lines.hits) {
    if (hit.best.is_shown) hit.best.part = 0;
  }
  Search search(snapshot->parts, std::move(plan), 0, execution, stop);
  std::set<std::uint32_t> opened{number};
  for (const Found& game : search.page()) {
    const FoundLine* const line = search.line_of(game.id);
    if (line == nullptr || line->is_shown || !opened.insert(line->part).second) continue;
    snapshot->parts.push_back(snapshot_of(manifest, line->part, open(line->part), selection).parts.front());
    snapshot->shared.emplace_back();
  }
  return {snapshot, std::move(search)};
}

std::vector<std::string> names_of(const Selection& collections, const Manifest& manifest) {
  std::vector<std::string> names;
  names.reserve(collections.size());
  for (const std::uint32_t number : collections) names.push_back(manifest.collections.at(number));
  return names;
}

}  // namespace dejaboard::engine
