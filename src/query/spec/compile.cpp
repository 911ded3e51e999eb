#include "query/spec/compile.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "dejaboard/error.hpp"
#include "query/fuzzy/fuzzy_query.hpp"
#include "query/language/lowering.hpp"
#include "query/language/parser.hpp"
#include "query/moments/moment_conditions.hpp"
#include "query/story.hpp"

namespace dejaboard::engine {
namespace {

/// Adds each kind of clue to a query.
class ClueCompiler {
 public:
  ClueCompiler(const SearchSpec& spec, const Motifs& motifs)
      : spec_(spec), motifs_(motifs), moments_(motifs), whole_words_(spec.whole_words) {
    query_.position = AllOf::of(spec.pattern());
    query_.is_at_start = spec.is_at_start();
    query_.flip = spec.flip;
    query_.mirror = spec.mirror;
    query_.shift = spec.shift;
    query_.near = spec.near;
    query_.variations = spec.variations;
    query_.recollection.first_listed = spec.first_listed;
    query_.order = spec.order_or_usual();
    if (spec.summary) query_.summary = spec.whole_board() ? SummaryDepth::explorer : SummaryDepth::whole;
    query_.offset = spec.offset.value_or(0);
    query_.limit = spec.limit;
    query_.timeout = spec.timeout;
  }

  Query finish() && {
    add_story(std::move(story_), motifs_, query_);
    end_sequence();
    if (shown_ != nullptr && !spec_.describes_position()) query_.shown_at = moments_.positions_of(*shown_);
    return std::move(query_);
  }

  // The constructor has added the pattern as a whole.
  void operator()(const clue::OnSquare& /*square*/) {}
  void operator()(const clue::InZone& /*zone*/) {}

  void operator()(const clue::Turn& turn) { query_.position.add({ToMove{turn.color}}); }
  void operator()(const clue::WithMaterial& with) { query_.position.add({HasMaterial{with.material}}); }
  void operator()(const clue::MoveNumbers& moves) { query_.position.add({MoveNumber{moves.numbers}}); }
  void operator()(const clue::IsMate& /*mate*/) { query_.position.add({Mate()}); }
  void operator()(const clue::IsFinal& /*final*/) { query_.position.add({Final()}); }
  void operator()(const clue::Moves& played) {
    query_.recollection.moves = played.moves;
    query_.position.add({Stated{"move", std::get<AllOf>(sequence_of(played.moves).node).parts}});
  }
  void operator()(const clue::Comment& comment) {
    query_.position.add({Commented{CommentQuery(comment.text)}});
  }
  void operator()(const clue::Where& where) {
    query_.position.add({Stated{"where", parse_condition(where.condition, motifs_).parts}});
  }
  void operator()(const clue::FollowedBy& later) {
    query_.position.add({Then{{Condition{AllOf::of(later.sketch)}}}});
  }

  void operator()(const clue::AtMotif& motif) { story_.motif = &motifs_.find(motif.name); }
  void operator()(const clue::WithMotif& motif) { story_.others.push_back(&motifs_.find(motif.name)); }
  void operator()(const clue::Anytime& anytime) {
    const Moment& moment = anytime.moment;
    note_actor(moment);
    if (!moment.is_later) end_sequence();
    // Each moment of a sequence is tried for every form of the one before, so a long one is taken in parts.
    if (constexpr std::size_t longest = 3; sequence_.size() == longest) {
      const Moment last = sequence_.back();
      end_sequence();
      sequence_.push_back(last);
    }
    sequence_.push_back(moment);
    if (shown_ == nullptr || vividness(moment) > vividness(*shown_)) shown_ = &moment;
  }
  void operator()(const clue::Never& never) {
    note_actor(never.moment);
    query_.anytime.parts.push_back({Not{{moments_.game_with({&never.moment, 1})}}});
  }
  void operator()(const clue::By& by) {
    story_.by = by.color;
    story_.is_by_either = !by.color;
  }
  void operator()(const clue::WonBy& won) { story_.won_by = won.color; }
  void operator()(const clue::Side& side) {
    story_.is_mine = side.is_mine;
    test_of<PlayedBy>();
  }

  template <clue::NameOf of>
  void operator()(const clue::Name<of>& name) {
    add_name(of, name.text);
  }
  void operator()(const clue::Round& round) { test_of<RoundIs>().round = RoundQuery(round.text); }
  void operator()(const clue::Length& length) { test_of<LengthIn>().moves = length.moves; }
  void operator()(const clue::GameResult& game) {
    if (const auto* outcome = std::get_if<PlayedBy::Outcome>(&game.result)) {
      test_of<PlayedBy>().outcome = *outcome;
    } else {
      test_of<ResultIs>().result = std::get<Result>(game.result);
    }
  }
  void operator()(const clue::PlayedAs& as) { test_of<PlayedBy>().color = as.color; }
  void operator()(const clue::Ended& ended) { test_of<EndedIn>().endings = ended.endings; }
  void operator()(const clue::Since& since) { test_of<PlayedIn>().time.least = since.date; }
  void operator()(const clue::Until& until) { test_of<PlayedIn>().time.most = until.date.latest(); }
  void operator()(const clue::MinElo& least) { test_of<RatedIn>().elo.least = std::max(1, least.elo); }
  void operator()(const clue::MaxElo& most) { test_of<RatedIn>().elo.most = most.elo; }
  void operator()(const clue::OpponentElo& rated) { test_of<PlayedBy>().opponent_elo = rated.elo; }
  void operator()(const clue::GameIs& game) { test_of<IdIs>().id = game.id; }
  void operator()(const clue::Except& except) {
    SearchSpec kept = read_spec("", {{except.name, {except.value}}});
    kept.whole_words = whole_words_;
    Fails fails{compile(kept, motifs_).filter};
    if (auto* played_by = std::get_if<PlayedBy>(&fails.filter.front());
        played_by != nullptr && played_by->player.empty())
      played_by->player = test_of<PlayedBy>().player;
    query_.filter.emplace_back(std::move(fails));
  }
  void operator()(const clue::EcoCodes& codes) { test_of<EcoIn>().ranges = codes.ranges; }
  void operator()(const clue::Speeds& any) { test_of<SpeedIn>().speeds = any.speeds; }
  void operator()(const clue::Variants& any) { test_of<VariantIn>().variants = any.variants; }
  void operator()(const clue::Around& around) { query_.recollection.year = around.year; }

 private:
  /// Returns the query's test of that kind, which is added if need be.
  template <typename Test>
  Test& test_of() {
    for (GameTest& test : query_.filter) {
      if (auto* found = std::get_if<Test>(&test)) return *found;
    }
    return std::get<Test>(query_.filter.emplace_back(Test()));
  }

  /// How good a picture the moment makes.
  static int vividness(const Moment& moment) {
    const int of_move = moment.move.empty() ? 0 : moment.move.starts_with("1.") ? -2 : 2;
    const bool is_sacrifice = moment.motif.ends_with("sacrifice");
    return moment.parts() + of_move + (is_sacrifice ? 3 : moment.motif.empty() ? 0 : 1);
  }

  /// Also compiles the moment alone, so that a fault in it is reported under its own option.
  void note_actor(const Moment& moment) {
    moments_.positions_of(moment);
    if (needs_subject(moment.actor)) test_of<PlayedBy>();
  }

  void end_sequence() {
    if (!sequence_.empty()) query_.anytime.parts.push_back(moments_.game_with(sequence_));
    sequence_.clear();
  }

  void add_name(clue::NameOf of, const std::string& text) {
    const NameQuery name{NameQuery::Kind::player, text, whole_words_};
    switch (of) {
      case clue::NameOf::player: test_of<PlayedBy>().player = name; break;
      case clue::NameOf::opponent: test_of<PlayedBy>().opponent = name; break;
      case clue::NameOf::white: query_.filter.emplace_back(NameHas{NameHas::Of::white, name}); break;
      case clue::NameOf::black: query_.filter.emplace_back(NameHas{NameHas::Of::black, name}); break;
      case clue::NameOf::event: query_.filter.emplace_back(EventIs{text, whole_words_}); break;
      case clue::NameOf::opening: query_.filter.emplace_back(OpeningIs{text, whole_words_}); break;
    }
  }

  const SearchSpec& spec_;
  const Motifs& motifs_;
  MomentCompiler moments_;
  bool whole_words_;
  Query query_;
  Story story_;
  /// The latest moments that must come in order, and the one at which hits are shown.
  std::vector<Moment> sequence_;
  const Moment* shown_ = nullptr;
};

}  // namespace

Query compile(const SearchSpec& spec, const Motifs& motifs) {
  ClueCompiler compiler(spec, motifs);
  for (const SearchClue& each : spec.clues) {
    try {
      std::visit(compiler, each);
    } catch (const InputError& error) {
      throw error.under(std::string(option_of(each)));
    }
  }
  if (spec.is_browsing()) compiler(clue::IsFinal());
  Query query = std::move(compiler).finish();
  if (spec.fuzzy && spec.limit != 0) {
    add_fuzzy_clues(
        spec, motifs, [&](const SearchSpec& part) { return compile(part, motifs); }, query);
  }
  return query;
}

}  // namespace dejaboard::engine
