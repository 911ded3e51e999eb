#include "dejaboard/arrow.hpp"
#include "native/bindings.hpp"

namespace dejaboard::python {
namespace {

Format format_named(std::string_view name) {
  if (name != "pgn" && name != "csv" && name != "json")
    throw InputError({Field{"format"}, " should be pgn, csv or json"});
  return name == "pgn" ? Format::pgn : name == "csv" ? Format::csv : Format::json;
}

void bind_results(nb::module_& module) {
  nb::class_<Results>(module, "Results")
      .def_prop_ro("total", &Results::total)
      .def_prop_ro("fitting", &Results::fitting)
      .def_prop_ro("in_variations", &Results::in_variations)
      .def_prop_ro("size", &Results::size)
      .def_prop_ro("partial", &Results::partial)
      .def_prop_ro("milliseconds", &Results::milliseconds)
      .def_prop_ro("understanding", [](const Results& results) { return results.understanding(); })
      .def("write",
           [](const Results& results, const nb::object& write, std::string_view format, std::size_t first,
              std::size_t count) {
             const ListingOptions options{.format = format_named(format), .first = first, .count = count};
             writing(write, [&](const Sink& sink, const Stop& stop) { results.write(options, sink, stop); });
           })
      .def("worksheet",
           [](const Results& results) {
             return bytes_of(stoppable([&](const Stop& stop) { return results.worksheet(stop); }));
           })
      .def("game",
           [](const Results& results, std::size_t number) {
             return stoppable([&](const Stop& stop) { return results.game(number, stop); });
           })
      .def("nearest",
           [](const Results& results, std::size_t count) {
             return stoppable([&](const Stop& stop) { return results.nearest(count, stop); });
           })
      .def("variations_instead",
           [](const Results& results) {
             return stoppable([&](const Stop& stop) { return results.variations_instead(stop); });
           })
      .def("picture",
           [](const Results& results, std::size_t number, std::string_view form) {
             return bytes_of(stoppable(
                 [&](const Stop& stop) { return results.hit(number, stop).picture(parse_form(form)); }));
           })
      .def("summary",
           [](const Results& results) {
             const std::optional<Summary> summary =
                 stoppable([&](const Stop& stop) { return results.summary(stop); });
             return summary ? std::optional(summary->json()) : std::nullopt;
           })
      .def("notes",
           [](const Results& results) {
             return stoppable([&](const Stop& stop) { return results.notes(stop); });
           })
      .def("without",
           [](const Results& results) {
             nb::list clues;
             for (const DroppedClue& each :
                  stoppable([&](const Stop& stop) { return results.advice(0, stop); }).without)
               clues.append(nb::make_tuple(each.field, each.clue, each.games, each.text));
             return clues;
           })
      // A consumer may read the stream on any thread, so Ctrl-C is left to Python, between the batches.
      .def("arrow_stream",
           [](const Results& results) {
             return arrow_capsule([&](ArrowArrayStream* stream) { results.to_arrow(stream); });
           })
      .def("moves_arrow_stream", [](const Results& results) {
        return arrow_capsule([&](ArrowArrayStream* stream) { results.moves_to_arrow(stream); });
      });
}

}  // namespace

void bind_games(nb::module_& module) {
  bind_results(module);
  nb::class_<Game>(module, "Game")
      .def("json", [](const Game& game) { return game.json(); })
      .def("picture", [](const Game& game, std::size_t ply, std::string_view form) {
        return bytes_of(game.at(ply).picture(parse_form(form)));
      });
  nb::class_<Query>(module, "Query")
      .def(
          "__init__",
          [](Query* self, std::string_view pattern,
             const std::map<std::string, std::vector<std::string>>& values,
             const std::optional<nb::bytes>& picture) {
            std::vector<Option> options;
            options.reserve(values.size());
            for (const auto& [name, texts] : values) options.emplace_back(name, texts);
            if (picture) options.emplace_back("picture", std::string(picture->c_str(), picture->size()));
            new (self) Query(pattern, options);
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def_prop_ro("is_fuzzy", &Query::is_fuzzy)
      .def("only_counting", &Query::only_counting);
  nb::class_<Understanding>(module, "Understanding")
      .def_prop_ro("query", [](const Understanding& understood) { return understood.query; })
      .def("json", &Understanding::json)
      .def("text", &Understanding::text)
      .def("arguments", &Understanding::arguments);
  nb::class_<Games>(module, "Games")
      .def_prop_ro("size", &Games::size)
      .def("find",
           [](const Games& games, const Query& query) {
             return stoppable([&](const Stop& stop) { return games.find(query, stop); });
           })
      .def("understand",
           [](const Games& games, const Query& query) {
             return stoppable([&](const Stop& stop) { return games.understand(query, stop); });
           })
      .def("game",
           [](const Games& games, std::string_view id) {
             return stoppable([&](const Stop& stop) { return games.game(id, stop); });
           })
      .def("players",
           [](const Games& games, std::string_view text, std::size_t limit, bool whole_words) {
             return json_of("names", stoppable([&](const Stop& stop) {
                              return games.players(text, limit, whole_words, stop);
                            }));
           })
      .def("openings",
           [](const Games& games, std::string_view text, std::size_t limit) {
             return json_of("names",
                            stoppable([&](const Stop& stop) { return games.openings(text, limit, stop); }));
           })
      .def("write", [](const Games& games, const nb::object& write, std::string_view format) {
        writing(write, [&, named = format_named(format)](const Sink& sink, const Stop& stop) {
          games.write(named, sink, stop);
        });
      });
}

}  // namespace dejaboard::python
