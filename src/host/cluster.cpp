#include <utility>

#include "api/forms/hit_batches.hpp"
#include "api/process_settings.hpp"
#include "cluster/import/judging.hpp"
#include "cluster/import/shard_conversion.hpp"
#include "cluster/import/sharding.hpp"
#include "cluster/import/suspects.hpp"
#include "cluster/search/answering.hpp"
#include "cluster/search/spread_corpus.hpp"
#include "dejaboard/cluster.hpp"
#include "library/library_writer.hpp"
#include "library/migration/any_format.hpp"
#include "query/spec/compile.hpp"
#include "search/wire.hpp"

namespace dejaboard {
namespace {

engine::ConvertedShard converted_shard(const std::string& name, std::string segment,
                                       std::string_view findings, const Stop& stop) {
  const engine::SegmentPtr old =
      engine::open_any_format(name, std::make_shared<BytesInMemory>(std::move(segment)));
  return engine::convert_old_shard(*old, engine::rows_in<engine::Finding>(findings), stop);
}

}  // namespace

Shard::Shard(const std::string& name, std::size_t size, ReadRange read, std::string_view findings,
             const std::filesystem::path& cache_directory)
    : shard_(std::make_shared<engine::Shard>(name, size, std::move(read),
                                             engine::rows_in<engine::Finding>(findings), cache_directory)) {}

Shard Shard::converted(const std::string& name, std::string segment, std::string_view findings,
                       const std::filesystem::path& cache_directory, const Stop& stop) {
  engine::ConvertedShard made = converted_shard(name, std::move(segment), findings, stop);
  return Shard(std::make_shared<engine::Shard>(name, made.shard.segment->view(), std::move(made.findings),
                                               cache_directory));
}

std::size_t Shard::size() const { return shard_->segment().file_size(); }

void Shard::release_pages() const { shard_->segment().release_pages(); }

Manifest::Manifest(std::string_view json)
    : manifest_(std::make_shared<engine::Manifest>(engine::Manifest::read(json))) {}

engine::OpenShard Manifest::unwrapped(OpenShard open) {
  return [open = std::move(open)](std::uint32_t number) { return open(number).shard_; };
}

std::vector<CollectionSummary> Manifest::collections() const { return manifest_->summaries(); }

std::uint32_t Manifest::number_of(const std::string& collection) const {
  engine::check_collection_name(collection);
  return manifest_->number_of(collection);
}

Games Manifest::games(const std::vector<std::string>& collections, Exchange exchange) const {
  return Games(
      std::make_shared<engine::SpreadCorpus>(manifest_, manifest_->select(collections), std::move(exchange)));
}

std::string Manifest::answer(std::string_view request, const ShardNumbers& shards, const OpenShard& open,
                             const Stop& stop) const {
  return to_bytes(engine::answer(engine::request_from_bytes(request), *manifest_, shards, unwrapped(open),
                                 engine::chosen_execution().kernel, stop));
}

std::pair<std::string, ShardNumbers> Manifest::table_request(const std::vector<std::string>& collections,
                                                             const Query& query, Exchange exchange,
                                                             const Stop& stop) const {
  constexpr std::array needing_one_machine{"near", "fuzzy",   "words",   "picture", "limit", "offset",
                                           "sort", "summary", "timeout", "before",  "saved"};
  for (const Option& option : query.options()) {
    if (std::count(needing_one_machine.begin(), needing_one_machine.end(), option.name) > 0)
      throw InputError({Field{option.name}, " cannot be used where the workers write all the hits"});
  }
  const engine::Selection selection = manifest_->select(collections);
  const engine::SpreadCorpus corpus(manifest_, selection, std::move(exchange));
  const engine::Plan plan =
      with_line_hits(corpus.plan(compile(*query.spec_, engine::process_motifs()), stop), {},
                     {engine::chosen_execution().kernel, corpus.on_workers()}, stop);
  return {to_bytes(engine::Request{selection, engine::Request::Scan{to_bytes(plan)}}),
          corpus.shards_for(plan.filter)};
}

void Manifest::table(std::string_view request, ShardNumbers shards, OpenShard open, const Stop& stop,
                     ArrowArrayStream* stream) const {
  const engine::Request asked = engine::request_from_bytes(request);
  auto next_batch = [manifest = manifest_, selection = asked.selection,
                     plan = engine::plan_from_bytes(std::get<engine::Request::Scan>(asked.task).plan),
                     shards = std::move(shards), open = unwrapped(std::move(open)), stop,
                     next = std::size_t{0}]() mutable {
    while (next < shards.size()) {
      const auto [snapshot, search] =
          search_shard(plan, *manifest, shards[next++], open, selection, engine::chosen_execution(), stop);
      if (search.total() == 0) continue;
      return hit_columns(
          {search, {}},
          corpus_of(snapshot)->window(search, search.page(), engine::Corpus::Text::unwanted, stop).places,
          false, stop);
    }
    return std::vector<engine::Column>(engine::hit_fields(false).size());
  };
  engine::export_stream(engine::hit_fields(false), std::move(next_batch), *stream);
}

ShardNumbers Manifest::rivals(std::uint32_t first_new) const { return rivals_of(*manifest_, first_new); }

std::pair<std::string, AddedCounts> Manifest::judge(std::string_view suspects, std::uint32_t first_new,
                                                    const OpenShard& open, const Stop& stop) const {
  const engine::Judgement judgement =
      engine::judge(engine::rows_in<engine::Suspect>(suspects), *manifest_, first_new, unwrapped(open), stop);
  return {bytes_of_rows(judgement.findings), judgement.counts};
}

std::string Manifest::links(std::string_view suspects, std::uint32_t first_new, const OpenShard& open) {
  return bytes_of_rows(links_among(engine::rows_in<engine::Suspect>(suspects), first_new, unwrapped(open)));
}

bool can_be_cut(const ReadRange& read) { return engine::can_be_cut(read); }

ImportReport make_shards(const FilePiece& piece, const std::string& collection, const ImportOptions& options,
                         const ShardSink& sink) {
  return engine::make_shards(piece.name, piece.read, {piece.begin, piece.end}, collection, options,
                             [&](const engine::NewShard& shard) {
                               sink(shard.segment->view(),
                                    bytes_of_rows(shard.id_keys) + bytes_of_rows(shard.trait_keys),
                                    outline_json(shard.outline));
                             });
}

std::uint32_t data_set_format() { return engine::format::version; }

ShardFiles convert_shard(const std::string& name, std::string segment, std::string_view findings,
                         const Stop& stop) {
  const engine::NewShard shard = converted_shard(name, std::move(segment), findings, stop).shard;
  return {std::string(shard.segment->view()), bytes_of_rows(shard.id_keys), bytes_of_rows(shard.trait_keys),
          outline_json(shard.outline)};
}

std::string suspects_among(std::string_view keys, std::uint32_t first_new) {
  return bytes_of_rows(suspects_among(engine::rows_in<engine::KeyRow>(keys), first_new));
}

std::string join_sets(std::string_view suspects, std::string_view links) {
  return bytes_of_rows(
      join_sets(engine::rows_in<engine::Suspect>(suspects), engine::rows_in<engine::SetLink>(links)));
}

std::string unshown_json(std::string_view findings) {
  return engine::unshown_json(engine::rows_in<engine::Finding>(findings));
}

}  // namespace dejaboard
