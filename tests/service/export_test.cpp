#include <string>

#include "service/service_fixture.hpp"

namespace dejaboard {
namespace {

class Exporting : public ServiceTest {
 protected:
  Exporting() { add("lessons", source_file("web/tests/annotated.pgn")); }

  std::string file_of(std::string_view operation, const Json& request) const {
    const Reply reply = service.call(operation, {.body = request.dump()}, *games, {});
    std::string text = reply.body;
    for (std::string chunk; reply.stream && !(chunk = reply.stream({})).empty();) text += chunk;
    return text;
  }
};

TEST_F(Exporting, ChosenHitsAreWrittenAsTheirSearchWritesThem) {
  for (const char* move : {"e4", "Bc4", "Qxf7#", "c5", "c3", "g6", "Qf3", "Nc3", "d4", "3.e5"}) {
    const Json sought{{"move", move}, {"variations", true}};
    const Json hits = search(sought)["hits"];
    ASSERT_FALSE(hits.empty()) << move;
    for (const Json& how : {Json{{"format", "pgn"}}, Json{{"format", "pgn"}, {"from_match", true}},
                            Json{{"format", "pgn"}, {"from_match", true}, {"before", true}},
                            Json{{"format", "csv"}, {"before", true}}}) {
      Json whole = sought;
      whole.update(how);
      Json chosen = how;
      chosen["hits"] = hits;
      EXPECT_EQ(file_of("export", chosen), file_of("search", whole)) << whole.dump();
    }
  }
}

TEST_F(Exporting, AFaultNamesThePosition) {
  const Json hit = search({{"move", "Qxf7#"}})["hits"][0];
  const auto fault_with = [&](const Json& changes) {
    Json changed = hit;
    changed.update(changes);
    const auto [status, error] = failure("export", {.body = Json{{"hits", {hit, changed}}}.dump()});
    return std::to_string(status) + " " + error.value("message", "");
  };
  using testing::StartsWith;
  EXPECT_THAT(fault_with({{"id", "0123456789abcdef"}}),
              StartsWith("404 position 2: the library has no game"));
  EXPECT_THAT(fault_with({{"ply", 8}}), StartsWith("400 position 2: ply must be from 0 to 7"));
  EXPECT_THAT(fault_with({{"ply", -1}}), StartsWith("400 position 2: it needs"));
  EXPECT_THAT(fault_with({{"ply", 1}, {"line", "a3"}}),
              StartsWith("400 position 2: the game has no variation"));
  EXPECT_THAT(fault_with({{"ply", 1}, {"line", "e4 c5"}}), StartsWith("400 position 2: the game has no"));
  EXPECT_EQ(failure("export", {.body = R"({"hits": []})"}).first, 400);
}

}  // namespace
}  // namespace dejaboard
