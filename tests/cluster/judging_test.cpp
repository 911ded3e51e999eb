#include "cluster/import/judging.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cluster/import/sharding.hpp"
#include "cluster/import/suspects.hpp"
#include "collection/memory_store.hpp"
#include "support/duplicates_model.hpp"

namespace dejaboard::engine {
namespace {

/// Takes the steps of a data set's import in this process, with each set of suspects judged on its own.
class SmallDataSet {
 public:
  /// Each file makes one shard.
  AddedCounts add(const std::string& collection, const std::vector<std::string>& files) {
    const auto first_new = static_cast<std::uint32_t>(shards_.size());
    const std::uint32_t number = manifest_.number_of(collection);
    if (number == manifest_.collections.size()) manifest_.collections.push_back(collection);
    for (const std::string& file : files) {
      const auto read = [&](std::uint64_t offset, std::size_t size) {
        return file.substr(std::min<std::uint64_t>(offset, file.size()), size);
      };
      make_shards("games.pgn", read, {}, collection, {}, [&](const NewShard& shard) {
        shards_.push_back(shard);
        manifest_.shards.push_back({number, shard.outline, {}});
      });
    }
    opened_.clear();
    const OpenShard opener = [this](std::uint32_t shard) { return open(shard); };
    const std::vector<Suspect> suspects = suspects_among(keys(first_new), first_new);
    std::map<CopyNumber, std::vector<Suspect>> sets;
    for (const Suspect& suspect : join_sets(suspects, links_among(suspects, first_new, opener)))
      sets[suspect.set].push_back(suspect);
    AddedCounts counts;
    std::vector<Finding> findings;
    for (const auto& [name, set] : sets) {
      const Judgement judgement = judge(set, manifest_, first_new, opener, {});
      findings.insert(findings.end(), judgement.findings.begin(), judgement.findings.end());
      counts.count(judgement.counts);
    }
    for (const Finding& finding : findings) findings_[finding.copy.shard()].push_back(finding);
    opened_.clear();
    return counts;
  }

  ShownGames shown(const std::vector<std::string>& collections = {}) {
    ShownGames games;
    for (std::uint32_t shard = 0; shard < shards_.size(); ++shard)
      add_shown_games(
          open(shard)->part(manifest_, manifest_.shards[shard].collection, manifest_.select(collections)),
          games);
    return games;
  }

 private:
  std::vector<KeyRow> keys(std::uint32_t first_new) const {
    const std::vector<std::uint32_t> rivals = rivals_of(manifest_, first_new);
    std::vector<KeyRow> rows;
    for (std::uint32_t shard = 0; shard < shards_.size(); ++shard) {
      std::vector<KeyRow> own = shards_[shard].id_keys;
      if (std::count(rivals.begin(), rivals.end(), shard) > 0)
        own.insert(own.end(), shards_[shard].trait_keys.begin(), shards_[shard].trait_keys.end());
      for (const KeyRow& row : own)
        rows.push_back({row.key, {row.copy.value | CopyNumber::of(shard, 0, 0).value}});
    }
    return rows;
  }

  std::shared_ptr<const Shard> open(std::uint32_t shard) {
    if (!opened_.contains(shard)) {
      opened_[shard] = std::make_shared<Shard>("a shard", shards_[shard].segment->view(), findings_[shard],
                                               std::filesystem::temp_directory_path());
    }
    return opened_[shard];
  }

  Manifest manifest_;
  std::vector<NewShard> shards_;
  std::map<std::uint32_t, std::vector<Finding>> findings_;
  std::map<std::uint32_t, std::shared_ptr<const Shard>> opened_;
};

TEST(Judging, ADataSetAgreesWithThePlainModelAndWithALibrary) {
  for (int seed = 0; seed < 3; ++seed) {
    Random random(100 + seed);
    SmallDataSet data_set;
    StoreReader library(std::make_shared<MemoryStore>());
    DuplicatesModel model;
    const auto add_to_both = [&](const std::string& name, const std::vector<std::string>& files) {
      const AddedCounts counts = data_set.add(name, files);
      const AddedCounts expected = import_games(library, name, {{"games.pgn", {}, file_of(files)}});
      EXPECT_EQ(std::tie(counts.duplicates, counts.updated, counts.copies),
                std::tie(expected.duplicates, expected.updated, expected.copies));
    };
    for (int round = 0; round < 10; ++round) {
      SCOPED_TRACE(fmt::format("seed {}, round {}", seed, round));
      const std::string name = random.pick({"a", "b", "c"});
      // Few records make many small sets, and many records a few large ones.
      std::vector<std::string> files(1 + random.below(3));
      for (std::string& file : files) {
        for (int count = 1 + random.below(seed < 2 ? 6 : 30); count > 0; --count) {
          const std::string record = crowded_record(random);
          model.add(name, record);
          file += record + "\n\n";
        }
      }
      add_to_both(name, files);
      ASSERT_EQ(data_set.shown(), model.shown());
      ASSERT_EQ(data_set.shown({name}), model.shown(name));
    }
    const std::string backup = backup_of(library);
    SmallDataSet restored;
    restored.add("restored", {backup});
    EXPECT_EQ(restored.shown(), model.shown());
    add_to_both("again", {backup});
    EXPECT_EQ(data_set.shown(), shown_in(library.snapshot()));
    EXPECT_EQ(data_set.shown(), model.shown());
  }
}

}  // namespace
}  // namespace dejaboard::engine
