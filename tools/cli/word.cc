// `hops word`: one query or a file of them, answered in order.
#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/answer.h"
#include "cli/arrivals.h"
#include "cli/commands.h"
#include "cli/queries.h"
#include "cli/word_solver.h"
#include "hops/datasets/read/guess.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops::cli {
namespace {

using Queries = std::vector<Query<Word>>;

constexpr size_t kMaxUnlistedNotes = 5;

Query<Word> TypedQuery(const Options& options) {
  Query<Word> query = {NormalizeWord(read::Trim(*options.start), options.words),
                       NormalizeWord(read::Trim(*options.goal), options.words)};
  if (utf8::Length(query.start) != utf8::Length(query.goal)) {
    throw std::invalid_argument(text::Quote(query.start) + " and " + text::Quote(query.goal) +
                                " differ in length");
  }
  return query;
}

std::optional<size_t> OnlyLength(const Queries& queries) {
  const auto length = [](const Query<Word>& query) { return utf8::Length(query.start); };
  const bool alike =
      std::ranges::adjacent_find(queries, std::not_equal_to(), length) == queries.end();
  return alike && !queries.empty() ? std::optional(length(queries[0])) : std::nullopt;
}

// A solver for each length that has been asked for.
class Solvers {
 public:
  // `length` is that of all queries, if it is known.
  Solvers(Session& session, std::optional<size_t> length)
      : session_(session), words_(LoadWords(session, length)) {}

  // Gets ready for `queries`. With `more`, others may follow.
  void Prepare(const Queries& queries, bool more) {
    std::map<size_t, Dictionary> fresh;
    bool fits = words_.doubts.empty() || !solvers_.empty();
    for (const Query<Word>& query : queries) {
      const size_t length = utf8::Length(query.start);
      if (solvers_.contains(length)) continue;
      if (!fresh.contains(length))
        fresh.emplace(length, WordsOfLength(words_.list, length, session_));
      fits = fits || read::Fits(fresh.at(length), query);
    }
    if (!fits) throw std::invalid_argument(read::MisfitMessage(queries[0], words_.doubts));
    if (!more) words_ = {};
    for (auto& [length, dictionary] : fresh) {
      solvers_.try_emplace(length, std::move(dictionary), more ? nullptr : &queries, session_);
    }
    NoteUnlisted(queries);
    if (!more && unlisted_.size() > kMaxUnlistedNotes) {
      session_.Note("nor are " + text::Grouped(unlisted_.size() - kMaxUnlistedNotes) + " more");
    }
  }

  WordSolver& For(const Query<Word>& query) { return solvers_.at(utf8::Length(query.start)); }

 private:
  void NoteUnlisted(const Queries& queries) {
    if (std::ranges::all_of(solvers_, [](const auto& each) { return each.second.all_listed(); }))
      return;
    for (const Query<Word>& query : queries) {
      for (const std::string* word : {&query.start, &query.goal}) {
        if (For(query).IsListed(*word) || !unlisted_.insert(*word).second) continue;
        if (unlisted_.size() > kMaxUnlistedNotes) continue;
        session_.Note(text::Quote(*word) + " is not in the dictionary");
      }
    }
  }

  Session& session_;
  LoadedWords words_;
  std::map<size_t, WordSolver> solvers_;
  std::set<std::string> unlisted_;
};

std::string RouteName(const Query<Word>& query) {
  return "ladder from " + text::Printable(query.start) + " to " + text::Printable(query.goal);
}

void WriteText(Session& session, const WordSolver& solver, const Query<Word>& query,
               WordAnswer& answer) {
  Output& out = session.out();
  const Options& options = session.options();
  if (answer.result.verdict != Verdict::kFound) {
    if (answer.stopped && !options.queries) return;
    out << Explain(session, answer.result, RouteName(query)) << "\n";
    return;
  }
  const uint32_t moves = answer.result.moves;
  moves > 1 && moves < 1000 ? out << moves << " moves" : out << text::Counted(moves, "move");
  if (answer.paths) {
    out << ", " << *answer.paths
        << (answer.paths == "1" ? " shortest ladder" : " shortest ladders");
  }
  if (!options.all || answer.stopped) return WriteLadder(out << ": ", answer.path);
  out << ":\n";
  answer.stopped =
      solver.ForEachLadder(query, [&out](const auto& ladder) { WriteLadder(out << "  ", ladder); });
}

void WriteMembers(Json& json, const Options& options, const WordSolver& solver,
                  const Query<Word>& query, WordAnswer& answer) {
  WriteJsonHead(json, answer.result);
  json.Key("path").Value(answer.path);
  if (options.count || options.all) {
    json.Key("paths");
    answer.paths ? json.Digits(*answer.paths) : json.Value(nullptr);
  }
  if (options.all) {
    json.Key("ladders").Array([&] {
      if (answer.result.verdict != Verdict::kFound || answer.stopped) return;
      answer.stopped =
          solver.ForEachLadder(query, [&](const Path<Word>& ladder) { json.Value(ladder); });
    });
    json.Key("complete").Value(!answer.stopped);
  }
  json.Key("start").Value(query.start);
  json.Key("goal").Value(query.goal);
  json.Key("start_listed").Value(solver.IsListed(query.start));
  json.Key("goal_listed").Value(solver.IsListed(query.goal));
  WriteJsonTail(json, options, answer.result);
}

void WriteAnswer(Session& session, const WordSolver& solver, const Query<Word>& query,
                 WordAnswer& answer) {
  if (session.options().json) {
    return Json::Line(session.out(), [&](Json& json) {
      WriteMembers(json, session.options(), solver, query, answer);
    });
  }
  if (!session.options().judge) return WriteText(session, solver, query, answer);
  if (!answer.stopped) session.out() << answer.path.size() << "\n";
  // Keeps the later answers on their queries' lines.
  if (answer.stopped && session.options().queries) session.out() << "?\n";
}

std::string WhyUnfinished(const Session& session, const Query<Word>& query,
                          const WordAnswer& answer) {
  if (GaveUp(answer.result.verdict)) return Explain(session, answer.result, RouteName(query));
  return session.WhyStopped(*answer.stopped) + " before every shortest " + RouteName(query) +
         " was " + (answer.paths ? "listed" : "counted");
}

}  // namespace

void SolveWords(Session& session) {
  const Options& options = session.options();
  Arrivals arrivals(session);
  Queries first = options.queries ? arrivals.Next(options.words) : Queries{TypedQuery(options)};
  Solvers solvers(session, arrivals.more() ? std::nullopt : OnlyLength(first));
  solvers.Prepare(first, arrivals.more());
  AnswerInOrder<WordAnswer>(
      session, std::move(first),
      [&] {
        if (!arrivals.more()) return Queries();
        Queries next = arrivals.Next(options.words);
        solvers.Prepare(next, arrivals.more());
        return next;
      },
      [&](const auto& query, unsigned worker, WordAnswer& answer) {
        solvers.For(query).Solve(query, worker, answer);
      },
      [&](const auto& query, WordAnswer& answer) {
        WriteAnswer(session, solvers.For(query), query, answer);
        return answer.stopped.value_or(answer.result.verdict);
      },
      [&](const auto& query, const auto& answer) { return WhyUnfinished(session, query, answer); });
}

}  // namespace hops::cli
