#include "notation/study_address.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "notation/addresses.hpp"

namespace dejaboard::engine {
namespace {

TEST(StudyAddress, EveryFormOfAnAddressGivesOneCollection) {
  using Forms = std::vector<const char*>;
  for (const auto& [collection, forms] : std::vector<std::pair<std::string, Forms>>{
           {"lichess/study/AbCd1234",
            {"https://lichess.org/study/AbCd1234", " lichess.org/study/AbCd1234/ \n",
             "HTTP://WWW.Lichess.org/Study/AbCd1234/WxYz5678#12",
             "lichess.org/study/AbCd1234.pgn?clocks=false", "lichess.org/api/study/AbCd1234/WxYz5678.pgn",
             "lichess.org/study/embed/AbCd1234/WxYz5678"}},
           {"lichess/study/by/ann-b",
            {"lichess.org/study/by/Ann-B", "lichess.org/study/by/ann-b/newest?page=2",
             "https://lichess.org/api/study/by/Ann-B/export.pgn"}},
           {"lichess/broadcast/AbCd1234",
            {"https://lichess.org/broadcast/spring-open/AbCd1234#players",
             "lichess.org/broadcast/olympiad/AbCd1234", "lichess.org/api/broadcast/AbCd1234.pgn",
             "lichess.org/api/stream/broadcast/tour/AbCd1234.pgn"}},
           {"lichess/broadcast/round/AbCd1234",
            {"https://lichess.org/broadcast/spring-open/round-1/AbCd1234",
             "lichess.org/broadcast/-/-/AbCd1234.pgn",
             "lichess.org/broadcast/olympiad/tiebreak/AbCd1234/WxYz5678",
             "lichess.org/api/broadcast/round/AbCd1234.pgn", "lichess.org/embed/broadcast/a/b/AbCd1234"}}}) {
    for (const char* form : forms)
      EXPECT_EQ(StudyAddress::recognise(form).value().collection(), collection) << form;
    const StudyAddress named = StudyAddress::of_collection(collection).value();
    EXPECT_EQ(StudyAddress::recognise(named.url()).value().collection(), collection);
    EXPECT_FALSE(Account::of_collection(collection));
  }
}

TEST(StudyAddress, OtherPagesNameNone) {
  for (const char* page :
       {"lichess.org/study", "lichess.org/study/mine/hot", "lichess.org/study/by/", "lichess.org/study/by/..",
        "lichess.org/study/AbCd123", "lichess.org/study/AbCd1234-2", "lichess.org/broadcast/",
        "lichess.org/broadcast/calendar", "lichess.org/broadcast/by/annabell", "lichess/study/AbCd1234-0"}) {
    EXPECT_TRUE(StudyAddress::is_in_section(page)) << page;
    EXPECT_FALSE(StudyAddress::recognise(page)) << page;
  }
  for (const char* other :
       {"", "lichess/study", "lichess.org/@/study", "example.org/study/AbCd1234", "lichess.org/api"})
    EXPECT_FALSE(StudyAddress::is_in_section(other)) << other;
  EXPECT_FALSE(StudyAddress::of_collection("lichess.org/study/AbCd1234"));
}

}  // namespace
}  // namespace dejaboard::engine
