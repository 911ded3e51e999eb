#include "api/forms/request_forms.hpp"

#include <cereal/external/base64.hpp>

#include <algorithm>
#include <string>
#include <utility>

#include "dejaboard/error.hpp"
#include "query/options.hpp"

namespace dejaboard::engine {

std::vector<Option> public_options(PrintedOptions printed) {
  std::vector<Option> options;
  options.reserve(printed.size());
  for (PrintedOption& option : printed)
    options.emplace_back(std::string(option.name), std::move(option.values));
  return options;
}

Json options_json(const std::vector<Option>& options) {
  Json json = Json::object();
  for (const Option& option : options) {
    Json& field = json[option.name];
    if (option.values.empty()) continue;
    if (option.name == "picture") {
      const std::string& file = option.values.front();
      field = cereal::base64::encode(reinterpret_cast<const unsigned char*>(file.data()), file.size());
      continue;
    }
    switch (option.name == "pattern" ? OptionKind::value : query_option(option.name).kind) {
      case OptionKind::flag: field = true; break;
      case OptionKind::value: field = option.values.front(); break;
      case OptionKind::list: field = option.values; break;
    }
  }
  return json;
}

Json clues_json(const std::vector<ClueInfo>& clues) {
  Json list = Json::array();
  for (const ClueInfo& each : clues)
    list.push_back({{"field", each.field},
                    {"text", each.text},
                    {"of_position", each.is_of_position},
                    {"value", each.value},
                    {"unsure", each.is_unsure},
                    {"changes", options_json(each.changes)}});
  return list;
}

std::string picture_from_base64(std::string_view text) {
  if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
  std::string letters(text);
  std::erase_if(letters, [](char each) { return each == '\n' || each == '\r'; });
  const auto is_base64 = [](char each) {
    return each == '=' || cereal::base64::is_base64(static_cast<unsigned char>(each));
  };
  if (!std::all_of(letters.begin(), letters.end(), is_base64))
    throw InputError({Field{"picture"}, " should be the file's bytes in base64, or a data: URL"});
  return cereal::base64::decode(letters);
}

Json understanding_json(const Understanding& understood) {
  Json json{{"request", options_json(understood.query.options())},
            {"text", understood.query.text()},
            {"clues", clues_json(understood.query.clues())},
            {"ignored", understood.ignored},
            {"is_notation", understood.is_notation},
            {"ply", understood.ply ? Json(*understood.ply) : Json()}};
  if (understood.board) {
    json["board"] = Json::parse(understood.board->json());
    json["boards"] = understood.boards;
  }
  return json;
}

}  // namespace dejaboard::engine
