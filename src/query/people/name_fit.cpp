#include "query/people/name_fit.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "query/people/name_prefilter.hpp"

namespace dejaboard::engine {
namespace {

using SurnameFit = NameFit::Surname;
using GivenFit = NameFit::Given;

/// Whether one letter is changed, added or missing. The first and the last must agree, so that Daniel is not
/// Daniela.
bool differ_by_one_letter(std::string_view a, std::string_view b) {
  constexpr std::size_t shortest = 6;
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() - b.size() > 1 || b.size() < shortest || a.back() != b.back()) return false;
  const auto same = static_cast<std::size_t>(std::mismatch(b.begin(), b.end(), a.begin()).first - b.begin());
  return same > 0 && same < b.size() && a.substr(same + 1) == b.substr(same + 1 - (a.size() - b.size()));
}

bool sound_the_same(const NameWord& a, const NameWord& b) {
  return consonants_of(a.letters) == consonants_of(b.letters) && are_pronounced_alike(a.spoken, b.spoken);
}

/// What the surname says about the given names.
enum class GivenNames : std::uint8_t {
  usual,
  /// Their initials depend on the spelling too: `Jussupow,J` may be a Yuri.
  transliterated,
  /// Each syllable counts: Wang Yu is not Wang Yue, nor Wang Yu Fei.
  syllables,
};

bool is_beginning_of(const NameWord& start, const NameWord& whole, GivenNames kind) {
  if (start.is_initial() && kind == GivenNames::transliterated &&
      are_pronounced_alike(start.letters, whole.letters.substr(0, 1)))
    return true;
  const bool is_feminine_form = start.letters.size() > 3 && whole.letters == start.letters + "a";
  if (start.is_initial()) return whole.letters.starts_with(start.letters);
  // `Kateri` may begin `Kateryna`.
  const auto agree = [](char a, char b) { return a == b || (contains("iyj", a) && contains("iyj", b)); };
  return kind != GivenNames::syllables && !is_feminine_form && start.letters.size() <= whole.letters.size() &&
         start.letters[0] == whole.letters[0] &&
         std::equal(start.letters.begin(), start.letters.end(), whole.letters.begin(), agree);
}

std::optional<GivenFit> given_word_fit(const NameWord& typed, const NameWord& written, GivenNames kind) {
  if (typed.is_initial() && is_beginning_of(typed, written, kind)) return GivenFit::typed_short;
  if (typed.plain == written.plain) return GivenFit::same;
  const bool are_words =
      kind != GivenNames::syllables && typed.letters.size() > 2 && written.letters.size() > 2;
  if (are_words && (are_forms_of_one_name(typed.letters, written.letters) || sound_the_same(typed, written)))
    return GivenFit::same;
  if ((written.is_initial() || written.may_be_cut) && is_beginning_of(written, typed, kind))
    return GivenFit::written_short;
  if (is_beginning_of(typed, written, kind))
    return typed.may_be_cut ? GivenFit::typed_short : GivenFit::begun;
  if (are_words && differ_by_one_letter(typed.letters, written.letters)) return GivenFit::one_letter_off;
  return std::nullopt;
}

/// The first given names decide how good the fit is. Later ones may be left out, but must not disagree.
bool fit_given_names(NameWordSpan typed, NameWordSpan written, GivenNames kind, NameFit& fit) {
  if (typed.empty() || written.empty()) {
    fit.given = typed.empty() ? GivenFit::not_typed : GivenFit::not_written;
    return true;
  }
  if (typed.size() != written.size() && !typed[0].is_initial() &&
      run_together(typed) == run_together(written)) {
    fit.words_found += typed.size();
    return true;
  }
  // `Mestel, A Jonathan` goes by his second name.
  if (written.size() > 1 && written[0].is_initial() && !typed[0].is_initial() &&
      typed[0].plain == written[1].plain)
    written = written.subspan(1);
  const std::size_t pairs = std::min(typed.size(), written.size());
  for (std::size_t at = 0; at < pairs; ++at) {
    const std::optional<GivenFit> word = given_word_fit(typed[at], written[at], kind);
    if (!word) return false;
    if (at == 0) fit.given = *word;
    if (word == GivenFit::same) ++fit.words_found;
  }
  const NameWordSpan longer = typed.size() > pairs ? typed : written;
  return kind != GivenNames::syllables || fit.given != GivenFit::same || longer.size() == pairs ||
         longer[pairs].is_initial();
}

/// Whether the two begin with the same word, if some particles are dropped or joined to it: `La Bourdonnais`
/// and `De Labourdonnais`. A typed particle may be missing only if `may_lack_particles`.
std::optional<SurnameFit> main_word_fit(NameWordSpan typed, NameWordSpan written, bool may_lack_particles) {
  if (typed.size() == 1 || (written.size() == 1 && may_lack_particles)) {
    if (const auto fit = surname_fit(typed.back(), written.back())) return fit;
  }
  const std::string whole = run_together(typed);
  for (std::size_t dropped = 0; dropped < written.size(); ++dropped) {
    if (run_together(written.subspan(dropped)) == whole) return SurnameFit::same;
  }
  // `van der Wiel` is also written `van de Wiel` and `v d Wiel`.
  const bool agree = typed.size() > 1 && written.size() > 1 && typed[0].letters[0] == written[0].letters[0];
  return agree ? surname_fit(typed.back(), written.back()) : std::nullopt;
}

std::optional<NameFit> division_fit(const NameDivision& typed, const NameDivision& written) {
  const std::size_t typed_main = particles_in(typed.surname), written_main = particles_in(written.surname);
  NameFit fit{.words_found = typed.surname.size()};
  if (run_together(typed.surname) != run_together(written.surname)) {
    const std::optional<SurnameFit> main = main_word_fit(
        typed.surname.first(typed_main + 1), written.surname.first(written_main + 1), !typed.given.empty());
    if (!main) return std::nullopt;
    fit.surname = *main;
    // A second surname may be left out, but must not disagree.
    const NameWordSpan ours = typed.surname.subspan(typed_main + 1);
    const NameWordSpan theirs = written.surname.subspan(written_main + 1);
    const std::size_t pairs = std::min(ours.size(), theirs.size());
    for (std::size_t at = 0; at < pairs; ++at) {
      const bool is_cut = theirs[at].is_initial() && ours[at].letters.starts_with(theirs[at].letters);
      if (!is_cut && !surname_fit(ours[at], theirs[at])) return std::nullopt;
    }
    fit.words_found -= ours.size() - pairs;
    if (ours.size() > pairs && (typed.given.empty() || written.given.empty())) return std::nullopt;
    // `Luis Olmo Prado` is not `Prado Rubio,L`.
    if (theirs.size() > pairs && typed.given.size() > written.given.size()) return std::nullopt;
  }
  const NameWord& main = written.surname[written_main];
  if (main.is_initial() && typed.surname.size() == 1 && !typed.given.empty()) return std::nullopt;
  const GivenNames kind = main.is_leading_surname()                   ? GivenNames::syllables
                          : fit.surname == SurnameFit::transliterated ? GivenNames::transliterated
                                                                      : GivenNames::usual;
  return fit_given_names(typed.given, written.given, kind, fit) ? std::optional(fit) : std::nullopt;
}

/// `MagnusCarlsen` and `Carlsen_Magnus` are Magnus Carlsen.
bool is_run_together(const PersonName& name, const PersonName& unspaced) {
  const std::string whole = run_together(unspaced.words);
  const NameWordSpan words = name.words;
  for (std::size_t at = 0; words.size() > 1 && unspaced.mark.empty() && at < words.size(); ++at) {
    if (run_together(words.subspan(at)) + run_together(words.first(at)) == whole) return true;
  }
  return false;
}

/// `dingliren` is `Ding Liren`.
bool is_without_spaces(const PersonName& typed, const PersonName& written) {
  if (written.words.size() != 2 || written.words[1].is_initial()) return false;
  std::string text = written.text;
  std::erase(text, ' ');
  return text == typed.text;
}

auto rank_of_fit(const NameFit& fit, bool is_written_unusually) {
  return std::tuple(fit.given > GivenFit::written_short, -static_cast<int>(fit.words_found), fit.surname,
                    is_written_unusually, !fit.is_in_usual_order, fit.given);
}

}  // namespace

std::optional<NameFit::Surname> surname_fit(const NameWord& typed, const NameWord& written) {
  if (typed.plain == written.plain) return SurnameFit::same;
  if (has_one_spelling(typed.letters) || has_one_spelling(written.letters) || typed.is_leading_surname() ||
      written.is_leading_surname() || !sound_the_same(typed, written))
    return std::nullopt;
  return seems_transliterated(typed.spoken) || seems_transliterated(written.spoken)
             ? SurnameFit::transliterated
             : SurnameFit::alike;
}

std::optional<NameFit> fit_of(const PersonName& typed, const PersonName& written) {
  using Form = PersonName::Form;
  const std::vector<NameDivision> ours = typed.divisions();
  if (ours.empty() || (!typed.mark.empty() && typed.mark != written.mark)) return std::nullopt;
  const auto main_word_at = [&](const NameDivision& division) {
    return static_cast<std::size_t>(division.surname.data() - typed.words.data()) +
           particles_in(division.surname);
  };
  if (written.form == Form::unspaced ? is_run_together(typed, written) : is_without_spaces(typed, written))
    return NameFit{.surname_at = main_word_at(ours[0]), .words_found = typed.words.size()};
  // `anna-banana` may be a username, so it is not taken for a double surname.
  if (written.form == Form::unspaced && written.words.size() > 1) return std::nullopt;

  std::vector<NameDivision> theirs = written.divisions();
  if (!theirs.empty() && written.words.size() > 2 && written.words[0].is_leading_surname()) theirs.resize(1);
  std::optional<NameFit> best;
  bool is_best_unusual = false;
  for (const NameDivision& our : ours) {
    for (const NameDivision& their : theirs) {
      // Only given names can confirm an unusual order, and only a usual one can do without them.
      const bool is_unusual = &their != theirs.data();
      if (is_unusual && (our.given.empty() || their.given.empty())) continue;
      if (their.given.empty() && !our.given.empty() && &our != ours.data()) continue;
      std::optional<NameFit> fit = division_fit(our, their);
      if (!fit) continue;
      fit->surname_at = main_word_at(our);
      fit->is_in_usual_order = fit->surname_at == main_word_at(ours[0]);
      if (best && rank_of_fit(*best, is_best_unusual) <= rank_of_fit(*fit, is_unusual)) continue;
      best = fit;
      is_best_unusual = is_unusual;
    }
  }
  return best;
}

}  // namespace dejaboard::engine
