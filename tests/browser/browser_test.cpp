// The engine as a page hosts it, but compiled natively.
#include <fmt/core.h>

#include <random>
#include <vector>

#include "browser/fake_page.hpp"
#include "browser/range_set.hpp"
#include "service/service_fixture.hpp"

namespace dejaboard::engine {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class InABrowser : public ServiceTest {
 protected:
  /// The classics between other players each time. Many share a date, so that rounds and ids decide the
  /// order.
  std::string many_games(int first, int times) const {
    std::string all;
    for (int number = first; number < first + times; ++number) {
      std::string text = classics;
      replace_all(text, "[White \"", fmt::format("[Round \"{}\"]\n[White \"W{} ", number % 3, number));
      replace_all(text, "[Black \"", fmt::format("[Black \"B{} ", number));
      all += text + "\n";
    }
    return all;
  }

  FakeStorage storage;
};

TEST(RangeSet, AgreesWithASetOfOffsets) {
  constexpr std::size_t size = 60;
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    RangeSet ranges;
    std::vector<bool> has(size);
    for (int step = 0; step < 8; ++step) {
      const std::size_t begin = random() % size, end = std::min(size, begin + random() % 20);
      std::vector<RangeSet::Range> gaps;
      for (std::size_t at = begin; at < end; ++at) {
        if (has[at]) continue;
        if (gaps.empty() || gaps.back().second != at) gaps.emplace_back(at, at);
        ++gaps.back().second;
        has[at] = true;
      }
      ASSERT_EQ(ranges.gaps_in(begin, end), gaps);
      ranges.add(begin, end);
    }
  }
}

TEST_F(InABrowser, TabsTakeTurnsAtOneLibrary) {
  FakePage first(storage), second(storage);
  EXPECT_EQ(first.import("club", many_games(0, 2)).counts.added, 32U);
  EXPECT_EQ(second.import("club", many_games(1, 2)).counts.added, 16U);
  EXPECT_EQ(first.import("other", many_games(2, 2)).counts.added, 32U);
  EXPECT_EQ(second.search({{"pattern", ""}})["total"], 64);

  second.call("DELETE", "collections", {.parameters = {{"name", "club"}}});
  EXPECT_EQ(first.search({{"pattern", ""}})["total"], 32);
  const std::string backup = first.call("GET", "backup");
  first.call("DELETE", "collections", {.parameters = {{"name", "other"}}});
  EXPECT_THAT(storage.blobs, testing::IsEmpty());
  EXPECT_EQ(second.import("restored", backup).counts.added, 32U);
}

TEST_F(InABrowser, DeletingACollectionsIdRemovesItAndShowsTheCopiesThatItHid) {
  FakePage page(storage);
  page.import("first", many_games(0, 2));
  page.import("second", many_games(1, 2));
  storage.collections.erase(storage.collections.begin());
  EXPECT_EQ(page.search({{"pattern", ""}})["total"], 32);
  EXPECT_EQ(page.import("first", many_games(0, 1)).counts.added, 16U);
  EXPECT_EQ(FakePage(storage).search({{"pattern", ""}})["total"], 48);
}

TEST_F(InABrowser, AStoppedImportChangesNothing) {
  FakePage page(storage);
  page.stopped = true;
  EXPECT_EQ(page.import("club", classics).state, Job::State::cancelled);
  EXPECT_EQ(storage.catalogue, "");
}

TEST_F(InABrowser, ALostSegmentIsNamedAndItsCollectionCanBeRemoved) {
  FakePage(storage).import("club", classics);
  std::erase_if(storage.blobs, [](const auto& blob) { return blob.first.ends_with(".seg"); });
  FakePage page(storage);
  EXPECT_THAT(page.search({{"pattern", ""}})["message"], HasSubstr("is missing (in the collection 'club')"));
  page.call("DELETE", "collections", {.parameters = {{"name", "club"}}});
  EXPECT_EQ(page.search({{"pattern", ""}})["total"], 0);
}

TEST_F(InABrowser, ADamagedCatalogueIsRefused) {
  FakePage(storage).import("club", classics);
  const std::string sound = storage.catalogue;
  for (const auto& [text, damaged] :
       {std::pair{"\"games\":16", "\"games\":16,\"hidden\":[16]"}, {"\"file\"", "\"fine\""}, {"]}", ""}}) {
    storage.catalogue = sound;
    replace_all(storage.catalogue, text, damaged);
    EXPECT_THROW(FakePage(storage).load(), DamagedLibrary) << damaged;
  }
}

/// The plain reference for fetching by page is the same library in the browser's storage.
TEST_F(InABrowser, PublishedGamesGiveTheSameAnswersFromAPartOfTheirBytes) {
  FakePage whole(storage);
  whole.import("first", many_games(0, 130));
  whole.import("second", many_games(120, 20));
  FakeStorage none;
  const std::vector<Json> patterns{"", "Nd7 kb8 rc8", "Pe4 pe5", "R@7 0d4", "1.e4 e5", "Nd7 kb8 rd8"};
  const std::vector<Json> orders{"newest", "oldest", "rating", "shortest", "memorable"};
  const std::vector<Json> extras{Json::object(),
                                 {{"summary", true}},
                                 {{"nearest", 5}},
                                 {{"player", "W7 Morphy"}},
                                 {{"motif", "knight-mate"}},
                                 {{"in", "second"}}};
  std::mt19937 random(1);
  const auto any = [&](const std::vector<Json>& choices) { return choices[random() % choices.size()]; };
  for (int trial = 0; trial < 16; ++trial) {
    Json request{{"pattern", any(patterns)},
                 {"sort", any(orders)},
                 {"limit", 1 + random() % 9},
                 {"offset", random() % 3}};
    request.update(any(extras));
    const Json expected = whole.search(request);
    ASSERT_TRUE(expected.contains("hits")) << expected;
    EXPECT_EQ(FakePage(none, storage).search(request), expected) << request;
  }

  FakePage visitor(none, storage);
  const Json hit =
      visitor.search({{"pattern", ""}, {"browse", true}, {"limit", 1}, {"in", "first"}})["hits"][0];
  std::size_t bytes = 0;
  for (const auto& [name, blob] : storage.blobs) bytes += blob.size();
  EXPECT_LT(visitor.fetched, bytes / 3);
  EXPECT_LT(visitor.rounds, 25U);
  for (const std::string& path :
       {"games/" + hit["id"].get<std::string>(), std::string("games/0123456789abcdef")})
    EXPECT_EQ(visitor.call("GET", path), whole.call("GET", path));
  const ServiceRequest download{.body = R"({"pattern": "Nd7 kb8", "format": "pgn"})"};
  EXPECT_EQ(visitor.call("POST", "search", download), whole.call("POST", "search", download));
}

TEST_F(InABrowser, PublishedVariationsAndNotesGiveTheSameAnswers) {
  FakePage whole(storage);
  whole.import("notes",
               many_games(0, 3) + "1. e4 {[%clk 0:00:05]} e5 (1... a5 2. h4! {A lunge} (2. a3)) 2. Nf3 *\n");
  FakeStorage none;
  for (Json request :
       {Json{{"pattern", "pa5 Ph4 Pe4 Ng1 ng8"}}, Json{{"comment", "lunge"}},
        Json{{"where", "clock(white) < 9"}}, Json{{"pattern", "1.e4 a5"}, {"summary", true}}}) {
    request["variations"] = true;
    const Json expected = whole.search(request);
    ASSERT_EQ(expected["total"], 1) << request;
    FakePage visitor(none, storage);
    EXPECT_EQ(visitor.search(request), expected) << request;
    const std::string path = "games/" + expected["hits"][0]["id"].get<std::string>();
    EXPECT_EQ(visitor.call("GET", path), whole.call("GET", path));
  }
}

class DownloadingInABrowser : public InABrowser {
 protected:
  void SetUp() override {
    page.load();
    job.start_download({.lichess_url = "https://lichess.test"}, {});
  }

  static std::string line(int number) {
    return fmt::format(
               R"({{"id":"game{0:04}","createdAt":{0}000,"status":"resign","moves":"e4 e5","players":{{}}}})",
               number) +
           "\n";
  }

  FakePage page{storage};
  BrowserJob job{page, page.games.kept(), {.kind = Job::Kind::lichess, .collection = "lichess/ann"}};
};

TEST_F(DownloadingInABrowser, ABrokenStreamIsResumedAfterAPause) {
  ASSERT_THAT(job.request()->url, HasSubstr("https://lichess.test/api/games/user/ann?sort=dateDesc"));
  job.receive(line(3) + line(2) + line(1).substr(0, 20));
  job.answer({.status = 200, .failure = "the connection broke off"});
  EXPECT_EQ(job.sleep_time(), std::chrono::milliseconds(500));
  job.wake();
  ASSERT_THAT(job.request()->url, HasSubstr("&until=2001"));
  job.receive(line(2) + line(1));
  job.answer({.status = 200});
  job.answer({.status = 200, .body = line(1) + line(2)});
  EXPECT_EQ(job.request(), nullptr);

  EXPECT_EQ(job.job().state, Job::State::running);
  page.save();
  job.note_saved();
  EXPECT_EQ(job.job().state, Job::State::done);
  EXPECT_EQ(job.job().counts.added, 3U);
  EXPECT_FALSE(FakePage(storage).search({{"pattern", ""}}).contains("partial"));
}

TEST_F(DownloadingInABrowser, ARefusalThatThePageCannotReadIsWaitedOutAsA429) {
  job.answer({.failure = "no answer came", .may_hide_refusal = true});
  EXPECT_EQ(job.sleep_time(), std::chrono::minutes(1));
}

TEST_F(DownloadingInABrowser, GamesThatWereNotSavedDoNotCount) {
  job.receive(line(2));
  job.answer({.status = 200});
  job.abandon("no room");
  EXPECT_EQ(job.job().counts.added, 0U);
  EXPECT_THAT(job.job().errors, ElementsAre("no room"));
  EXPECT_EQ(page.search({{"pattern", ""}})["total"], 0);
}

TEST_F(InABrowser, AStudyIsRefreshedOnlyOnceLichessConfirmsThatAChapterIsGone) {
  const auto chapter = [](int number, std::string_view moves) {
    return fmt::format("[ChapterURL \"https://lichess.org/study/AbCd1234/chapter{}\"]\n\n{} *\n\n\n", number,
                       moves);
  };
  const auto sync = [&](const std::vector<std::pair<std::string, HttpResponse>>& exchanges) {
    FakePage page(storage);
    page.load();
    BrowserJob job{page, page.games.kept(), page.games.sync("lichess.org/study/AbCd1234")};
    job.start_download({.lichess_url = "https://lichess.test"}, {});
    for (const auto& [path, response] : exchanges) {
      EXPECT_EQ(job.request() != nullptr ? job.request()->url : "", "https://lichess.test/api/study/" + path);
      if (job.request() != nullptr) job.answer(response);
    }
    page.save();
    job.note_saved();
    EXPECT_EQ(job.job().state, Job::State::done);
    return job.job().counts;
  };
  sync({{"AbCd1234.pgn",
         {.status = 200, .body = chapter(1, "1. e4 e5") + chapter(2, "1. d4"), .last_modified = "Monday"}}});
  EXPECT_EQ(sync({{"AbCd1234.pgn", {.status = 204, .last_modified = "Monday"}}}).added, 0U);
  const AddedCounts counts = sync({{"AbCd1234.pgn", {.status = 204, .last_modified = "Friday"}},
                                   {"AbCd1234.pgn", {.status = 200, .body = chapter(1, "1. e4")}},
                                   {"AbCd1234/chapter2.pgn", {.status = 404}}});
  EXPECT_EQ(std::pair(counts.updated, counts.removed), (std::pair<std::size_t, std::size_t>(1, 1)));
  EXPECT_EQ(FakePage(storage).search({{"pattern", ""}})["total"], 1);
  EXPECT_EQ(FakePage(storage).search({{"pattern", "pe5"}})["total"], 0);
}

}  // namespace
}  // namespace dejaboard::engine
