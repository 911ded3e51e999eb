#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/library_motifs.hpp"
#include "api/process_settings.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "dejaboard/query.hpp"
#include "notation/game_terms.hpp"
#include "query/motifs.hpp"
#include "query/options.hpp"

namespace dejaboard {
namespace {

engine::OptionValues values_of(const std::vector<Option>& options) {
  engine::OptionValues values;
  for (const Option& option : options) {
    std::string name = option.name;
    std::replace(name.begin(), name.end(), '-', '_');
    for (const std::string& value : option.values) values[name].push_back(value);
  }
  return values;
}

}  // namespace

std::vector<OptionInfo> search_options() {
  std::vector<OptionInfo> all;
  for (const engine::QueryOption& option : engine::query_options()) {
    all.push_back({option.name, option.kind, option.group, option.value_name, option.help,
                   option.usual_values(engine::process_motifs())});
  }
  return all;
}

std::vector<MotifInfo> known_motifs() { return motif_infos(engine::process_motifs()); }

std::string json_of(const std::vector<MotifInfo>& motifs) {
  Json list = Json::array();
  for (const MotifInfo& motif : motifs)
    list.push_back({{"name", motif.name},
                    {"description", motif.description},
                    {"definitions", motif.definitions},
                    {"group", motif.group}});
  return json_line({{"motifs", list}});
}

Query::Query(engine::Query query) : query_(std::make_shared<engine::Query>(std::move(query))) {}

Query::Query(std::string_view pattern, const std::vector<Option>& options)
    : Query(engine::parse_query(pattern, values_of(options), engine::process_motifs())) {}

bool Query::is_near() const { return query_->near; }
bool Query::has_summary() const { return query_->summary == engine::SummaryDepth::whole; }
std::string_view Query::order() const {
  return engine::order_names.at(static_cast<std::size_t>(query_->order));
}
std::size_t Query::offset() const { return query_->offset; }
std::optional<std::size_t> Query::limit() const { return query_->limit; }
std::optional<Seconds> Query::timeout() const { return query_->timeout; }

Query Query::with_limit(std::size_t limit) const {
  engine::Query limited = *query_;
  limited.limit = limit;
  return Query(std::move(limited));
}

Query Query::only_counting() const { return Query(engine::only_counting(*query_)); }

}  // namespace dejaboard
