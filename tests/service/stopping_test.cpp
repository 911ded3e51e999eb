// Every operation in the service's table must give up when its Stop says so.
#include <atomic>
#include <limits>
#include <map>
#include <string>

#include "service/service_fixture.hpp"

namespace dejaboard {
namespace {

/// Games in memory, behind methods that check their Stop as those of a library do while they wait.
class WaitingSource : public GameSource {
 public:
  explicit WaitingSource(std::shared_ptr<GameSource> inner) : inner_(std::move(inner)) {}

  Games games(const Names& names, const Stop& stop) const override {
    return checked(stop).games(names, stop);
  }
  std::vector<CollectionSummary> collections(const Names& named, const Stop& stop) const override {
    return checked(stop).collections(named, stop);
  }
  void remove(const std::string& /*collection*/, const Stop& stop) const override { checked(stop); }
  std::shared_ptr<PendingImport> begin_import(const ImportRequest& request) const override {
    return inner_->begin_import(request);
  }
  Job sync(const std::string& /*account*/) const override { return download; }
  std::optional<Job> wait_for(const std::string& /*id*/, std::chrono::milliseconds /*timeout*/,
                              const JobTest& /*is_ready*/, const Stop& stop) const override {
    checked(stop);
    return download;
  }
  std::optional<Job> cancel(const std::string& id, const Stop& stop) const override {
    return wait_for(id, {}, {}, stop);
  }

 private:
  const GameSource& checked(const Stop& stop) const {
    EXPECT_TRUE(stop.is_abandoned) << "the source was not given the operation's Stop";
    stop.check();
    return *inner_;
  }

  std::shared_ptr<GameSource> inner_;
  Job download{.id = "1", .kind = Job::Kind::chess_com, .collection = "chess.com/anna"};
};

struct Sample {
  ServiceRequest request;
  /// How often it must ask its Stop. The service asks once before any operation begins, so 1 is only for an
  /// operation whose work has a small fixed bound.
  std::size_t least_checks;
};

class Stopping : public ServiceTest {
 protected:
  Stopping() {
    add("chess.com/anna", classics);
    const std::string board =
        R"({"username": "anna", "platform": "CHESS_DOT_COM", "board": ")" + convert("Pe4", "ppn") + R"("})";
    const std::string search_id = call("start_board_search", {.body = board})["searchId"];
    const std::string game_id = search({{"pattern", "Nd7 kb8 rc8"}})["hits"][0]["id"];
    std::string bad_rows = source_file("docs/tiles.tsv");
    for (int row = 0; row < 5000; ++row) bad_rows += "no tile\n";

    const auto body = [](std::string text) { return ServiceRequest{.body = std::move(text)}; };
    samples = {
        {"search", {body(R"({"pattern": "Pe4", "summary": true, "player": "morphy", "advice": true})"), 6}},
        {"search", {body(R"({"pattern": "Rd8 ke8 nb8 Bh4", "advice": true, "nearest": 3})"), 15}},
        {"search", {body(R"({"pattern": "Pe4", "limit": 2, "format": "png"})"), 10}},
        {"search", {body(R"({"pattern": "", "format": "pgn"})"), 16}},
        {"understand", {body(R"({"words": "Morphy gave a smothered mate"})"), 3}},
        {"export", {body(R"({"hits": [{"ply": 3, "id": ")" + game_id + R"("}]})"), 3}},
        {"examples", {{}, 10}},
        {"game", {{.id = game_id}, 47}},
        {"replay", {body(R"({"pgn": "1. e4 e5 2. Nf3 Nc6 *"})"), 5}},
        {"share", {body(R"({"id": ")" + game_id + R"("})"), 47}},
        {"motifs", {{}, 1}},
        {"players", {{.parameters = {{"q", std::string(500, 'z')}}}, 5}},
        {"openings", {{.parameters = {{"q", "gambit"}}}, 4}},
        {"collections", {{}, 2}},
        {"remove_collection", {{.parameters = {{"name", "more"}}}, 2}},
        {"import", {{.parameters = {{"collection", "more"}}, .body = classics}, 2}},
        {"sync", {body(R"({"account": "chess.com/anna"})"), 1}},
        {"jobs", {{}, 1}},
        {"job", {{.id = "1"}, 2}},
        {"cancel_job", {{.id = "1"}, 2}},
        {"line", {body(R"({"board": "1.e4 e5", "ahead": "Nf3"})"), 4}},
        {"convert", {body(R"({"board": "1.e4", "to": "png"})"), 4}},
        {"board_svg", {{.parameters = {{"board", "1.e4"}}}, 1}},
        {"board_png", {{.parameters = {{"board", "1.e4"}}}, 4}},
        {"scan", {body(convert("1.e4", "png")), 8}},
        {"mosaic", {{.parameters = {{"details", "true"}}, .body = bad_rows}, 10}},
        {"health", {{}, 1}},
        {"start_download", {body(board), 2}},
        {"download_state", {{.parameters = {{"downloadId", "1"}}}, 2}},
        {"start_board_search", {body(board), 2}},
        {"board_search_state", {{.parameters = {{"searchId", search_id}}}, 3}},
    };
  }

  /// Runs an operation to the end of its reply, under a Stop that says to stop from the check with that
  /// number on. Returns how many checks there were.
  std::size_t run(std::string_view operation, const ServiceRequest& request, std::size_t stop_at) const {
    std::atomic<std::size_t> checks = 0;
    const Stop stop{.is_abandoned = [&] { return ++checks >= stop_at; }};
    const Reply reply = service.call(operation, request, source, stop);
    EXPECT_LT(reply.status, 300);
    while (reply.stream && !reply.stream(stop).empty()) continue;
    return checks;
  }

  void expect_cancelled(std::string_view operation, const ServiceRequest& request,
                        std::size_t stop_at) const {
    try {
      run(operation, request, stop_at);
      ADD_FAILURE() << "it went on after check " << stop_at;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::cancelled) << error.what();
    }
  }

  WaitingSource source{games};
  std::multimap<std::string_view, Sample> samples;
};

TEST_F(Stopping, EveryOperationAsksItsStopAsItWorksAndObeysIt) {
  for (const Operation& operation : Service::operations()) {
    SCOPED_TRACE(std::string(operation.name));
    const auto [first, end] = samples.equal_range(operation.name);
    EXPECT_NE(first, end) << "a new operation needs a sample request here";
    for (auto sample = first; sample != end; ++sample) {
      const auto& [request, least_checks] = sample->second;
      SCOPED_TRACE(request.body.substr(0, 100));
      EXPECT_TRUE(least_checks > 1 || operation.load < Operation::Load::heavy);
      const std::size_t checks = run(operation.name, request, std::numeric_limits<std::size_t>::max());
      EXPECT_GE(checks, least_checks);
      for (const std::size_t stop_at : {std::size_t{1}, std::min(checks, least_checks), (checks + 1) / 2})
        expect_cancelled(operation.name, request, stop_at);
    }
  }
}

TEST_F(Stopping, AStoppedImportAddsNothing) {
  expect_cancelled("import", samples.find("import")->second.request, 2);
  EXPECT_EQ(call("collections")["collections"].size(), 1);
}

}  // namespace
}  // namespace dejaboard
