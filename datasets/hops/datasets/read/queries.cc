#include "hops/datasets/read/queries.h"

#include "hops/datasets/read/guess.h"
#include "hops/datasets/read/limits.h"
#include "hops/datasets/read/word_sink.h"
#include "hops/datasets/text/message.h"
#include "hops/support/utf8.h"

namespace hops {
namespace read {
namespace {

Query<Word> QueryOf(const TextFile& file, const Line& line, const Fields& fields,
                    const WordOptions& options) {
  if (fields.size() != 2) {
    file.Fail(line.number, "a query is two words, START GOAL, not " + text::Quote(line.text));
  }
  Query<Word> query = {NormalizeAt(file, line.number, fields[0], options),
                       NormalizeAt(file, line.number, fields[1], options)};
  if (utf8::Length(query.start) != utf8::Length(query.goal)) {
    file.Fail(line.number,
              text::Quote(fields[0]) + " and " + text::Quote(fields[1]) + " differ in length");
  }
  return query;
}

Query<Board> QueryOf(const TextFile& file, const Line& line, const Fields& fields,
                     const Layout& layout) {
  if (fields.size() != 2) {
    file.Fail(line.number, "a query is two squares, START GOAL, not " + text::Quote(line.text));
  }
  const auto square = [&](std::string_view field) {
    const int64_t number = CellValue(field).value_or(0);
    if (number < 1 || number > layout.squares()) {
      file.Fail(line.number, "a query is START GOAL, and " + text::Quote(field) +
                                 " is no square from 1 to " + text::Grouped(layout.squares()));
    }
    return static_cast<uint32_t>(number);
  };
  return {square(fields[0]), square(fields[1])};
}

template <Puzzle P>
std::vector<Query<P>> QueriesOf(TextFile& file, const auto& context, Piece piece) {
  std::vector<Query<P>> queries;
  const bool words = P::kName == Word::kName;
  Lines lines(file.text(), piece == Piece::kAmongQueries
                               ? 1
                               : FirstQueryLine(file, words, piece != Piece::kWhole));
  while (const auto line = lines.NextData()) {
    const Fields fields = QueryFields(line->text);
    CheckCount(file, line->number, queries.size() + 1, kMaxEntries, "pair");
    if (!fields.empty()) queries.push_back(QueryOf(file, *line, fields, context));
  }
  if (queries.empty() && piece == Piece::kWhole) file.Fail(0, "holds no queries");
  return queries;
}

}  // namespace

Fields QueryFields(std::string_view text) {
  Fields fields = Split(WithoutComment(text), " \t,;|", 4);
  if (fields.size() == 3 && IsOneOf(fields[1], {"->", "=>", "→"})) fields.erase(fields.begin() + 1);
  for (std::string_view& field : fields) field = Unquote(field);
  return fields;
}

FileOptions OptionsForQueries(std::string_view bytes, const FileOptions& about) {
  return {utf8::IsValid(bytes) ? "" : about.encoding};
}

std::vector<Query<Word>> ReadQueries(TextFile& file, const WordOptions& options, Piece piece) {
  return QueriesOf<Word>(file, options, piece);
}

std::vector<Query<Board>> ReadQueries(TextFile& file, const Layout& layout, Piece piece) {
  return QueriesOf<Board>(file, layout, piece);
}

}  // namespace read

std::vector<Query<Word>> ReadWordQueries(TextFile& file, const WordOptions& options) {
  return read::ReadQueries(file, options, read::Piece::kWhole);
}

std::vector<Query<Board>> ReadBoardQueries(TextFile& file, const Layout& layout) {
  return read::ReadQueries(file, layout, read::Piece::kWhole);
}

}  // namespace hops
