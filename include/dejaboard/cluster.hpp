// The engine's share of a data set on a cluster. The program brings the store and the scheduler, as the
// Python package's dejaboard.cluster does, and moves these bytes between machines that have one version of
// Dejaboard.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dejaboard/games.hpp"
#include "dejaboard/options.hpp"

namespace dejaboard {
namespace engine {
struct Manifest;
class Shard;
}  // namespace engine

/// Returns `size` bytes of a file from `offset`, or fewer at its end.
using ReadRange = std::function<std::string(std::uint64_t offset, std::size_t size)>;
using ShardNumbers = std::vector<std::uint32_t>;

/// A segment of a data set, as a worker has it. What searches read of it is verified, and kept in a file in
/// `cache_directory` while it lives.
class DEJABOARD_API Shard {
 public:
  Shard(const std::string& name, std::size_t size, ReadRange read, std::string_view findings,
        const std::filesystem::path& cache_directory);

  /// Opens a shard of an earlier format for searching, by converting the whole `segment` into the cache. Its
  /// duplicates stay as they were found. Throws `DamagedLibrary`.
  static Shard converted(const std::string& name, std::string segment, std::string_view findings,
                         const std::filesystem::path& cache_directory, const Stop& stop);

  /// The size of its file.
  std::size_t size() const;
  /// Hands its memory back to the system. The file stays.
  void release_pages() const;

 private:
  friend class Manifest;

  explicit Shard(std::shared_ptr<const engine::Shard> shard) : shard_(std::move(shard)) {}

  std::shared_ptr<const engine::Shard> shard_;
};

using OpenShard = std::function<Shard(std::uint32_t number)>;
/// Has workers call `Manifest::answer` between them, for each of the shards once, and returns their replies.
/// It may give up once `stop` throws.
using Exchange = std::function<std::vector<std::string>(const std::string& request,
                                                        const ShardNumbers& shards, const Stop& stop)>;

/// One version of a data set. docs/cluster.md describes its JSON and the rows of keys, suspects and findings.
class DEJABOARD_API Manifest {
 public:
  /// Throws `DamagedLibrary`.
  explicit Manifest(std::string_view json);

  std::vector<CollectionSummary> collections() const;
  /// Returns the collection's number, or the next free one if it is new. Throws `InputError` for what cannot
  /// name a collection.
  std::uint32_t number_of(const std::string& collection) const;

  Games games(const std::vector<std::string>& collections, Exchange exchange) const;
  std::string answer(std::string_view request, const ShardNumbers& shards, const OpenShard& open,
                     const Stop& stop) const;

  /// A request for `table`, and the shards that may have hits. Throws `InputError` for a query that ranks or
  /// pages.
  std::pair<std::string, ShardNumbers> table_request(const std::vector<std::string>& collections,
                                                     const Query& query, Exchange exchange,
                                                     const Stop& stop = {}) const;
  /// All the hits of those shards, as `Results::to_arrow` writes them.
  void table(std::string_view request, ShardNumbers shards, OpenShard open, const Stop& stop,
             ArrowArrayStream* stream) const;

  /// The shards whose traits must be compared, as well as their ids, once those from `first_new` on are
  /// added.
  ShardNumbers rivals(std::uint32_t first_new) const;
  /// Returns rows for `join_sets`. For each of its records, `suspects` must have all the rows.
  static std::string links(std::string_view suspects, std::uint32_t first_new, const OpenShard& open);
  /// Finds the duplicates among the suspects, and returns rows of findings. It needs all the suspects, or
  /// whole sets from `join_sets`. In the counts, `truncated` is the number of duplicates that are truncated.
  std::pair<std::string, AddedCounts> judge(std::string_view suspects, std::uint32_t first_new,
                                            const OpenShard& open, const Stop& stop) const;

 private:
  static std::function<std::shared_ptr<const engine::Shard>(std::uint32_t)> unwrapped(OpenShard open);

  std::shared_ptr<const engine::Manifest> manifest_;
};

/// The games of a file that begin between two offsets.
struct FilePiece {
  std::string name;
  ReadRange read;
  std::uint64_t begin = 0;
  std::optional<std::uint64_t> end{};
};

/// Whether a file can be read in several ranges.
DEJABOARD_API bool can_be_cut(const ReadRange& read);

using ShardSink =
    std::function<void(std::string_view segment, std::string_view keys, std::string_view outline_json)>;
/// Calls `sink` with the segments made from a range of a file, one at a time. The report counts every record
/// as added.
DEJABOARD_API ImportReport make_shards(const FilePiece& piece, const std::string& collection,
                                       const ImportOptions& options, const ShardSink& sink);

/// The format in which this version writes segments and manifests.
DEJABOARD_API std::uint32_t data_set_format();

struct ShardFiles {
  std::string segment;
  std::string id_keys;
  std::string trait_keys;
  std::string outline_json;
};

/// Returns a shard of an earlier format in the current one, with every record read again. Its duplicates must
/// then be found, like those of any new shard, and its games keep their ids. Throws `DamagedLibrary`.
DEJABOARD_API ShardFiles convert_shard(const std::string& name, std::string segment,
                                       std::string_view findings, const Stop& stop);

/// Returns the rows of suspects: a set for each key that a new record shares with another. For each of its
/// keys, `keys` must have all the rows of `key` and of `key ^ 1`.
DEJABOARD_API std::string suspects_among(std::string_view keys, std::uint32_t first_new);
/// Returns the suspects with one name for all the sets that are linked. `links` must be all that there are.
DEJABOARD_API std::string join_sets(std::string_view suspects, std::string_view links);
/// Returns the manifest's `unshown` for a shard with those findings.
DEJABOARD_API std::string unshown_json(std::string_view findings);

}  // namespace dejaboard
