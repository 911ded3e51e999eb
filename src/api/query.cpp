#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/forms/request_forms.hpp"
#include "api/library_motifs.hpp"
#include "api/process_settings.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/query.hpp"
#include "query/motifs.hpp"
#include "query/options.hpp"
#include "query/spec/derived.hpp"
#include "query/spec/english.hpp"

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
                    {"group", motif.group},
                    {"label", motif.label}});
  return json_line({{"motifs", list}});
}

Query::Query(engine::SearchSpec spec) : spec_(std::make_shared<engine::SearchSpec>(std::move(spec))) {}

Query::Query(std::string_view pattern, const std::vector<Option>& options)
    : Query(engine::read_spec(pattern, values_of(options))) {}

bool Query::is_near() const { return spec_->near; }
bool Query::is_fuzzy() const { return spec_->fuzzy; }
bool Query::has_words() const { return !spec_->words.empty(); }
bool Query::has_picture() const { return spec_->picture != nullptr; }
bool Query::has_summary() const { return spec_->summary; }
bool Query::has_variations() const { return spec_->variations; }
std::string_view Query::order() const {
  return engine::order_names.at(static_cast<std::size_t>(spec_->order_or_usual()));
}
std::size_t Query::offset() const { return spec_->offset.value_or(0); }
std::optional<std::size_t> Query::limit() const { return spec_->limit; }
std::optional<Seconds> Query::timeout() const { return spec_->timeout; }

std::vector<Option> Query::options() const { return public_options(options_of(*spec_)); }
std::string Query::json() const { return json_line(engine::options_json(options())); }
std::string Query::text() const { return describe(*spec_); }

std::vector<ClueInfo> Query::clues() const {
  using namespace engine::clue;
  const engine::ChangesFrom changes(*spec_);
  std::vector<ClueInfo> all;
  for (std::size_t number = 0; number < spec_->clues.size(); ++number) {
    const engine::SearchClue& each = spec_->clues[number];
    if (engine::is_in_pattern(each)) continue;
    all.push_back({std::string(engine::option_of(each)), engine::describe(each, spec_->subject()),
                   engine::is_about_position(each) || engine::is_one_of<Side, By, WonBy>(each),
                   changes.to(without_clue(*spec_, number)),
                   fmt::to_string(fmt::join(engine::values_of(each), ",")), spec_->doubts(each)});
  }
  return all;
}

Query Query::with_limit(std::size_t limit) const {
  engine::SearchSpec limited = *spec_;
  limited.limit = limit;
  return Query(std::move(limited));
}

Query Query::only_counting() const {
  if (is_near())
    throw InputError({Field{"near"}, " ranks every game, so it cannot be combined with ", Field{"count"}});
  return with_limit(0);
}

}  // namespace dejaboard
