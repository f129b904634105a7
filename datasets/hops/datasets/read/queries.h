// Internal. Reads queries from one piece of a file that is still arriving, so there may be none.
#pragma once

#include "hops/datasets/read.h"

namespace hops::read {

// Queries are in the encoding of the file that they are about, unless they are UTF-8.
FileOptions OptionsForQueries(std::string_view bytes, const FileOptions& about);

using Fields = std::vector<std::string_view>;

// The first few of a line, without quotes and without an arrow between two.
Fields QueryFields(std::string_view text);

// Once a query has been read, no line is a title.
enum class Piece { kWhole, kBeforeQueries, kAmongQueries };

std::vector<Query<Word>> ReadQueries(TextFile& file, const WordOptions& options, Piece piece);
std::vector<Query<Board>> ReadQueries(TextFile& file, const Layout& layout, Piece piece);

}  // namespace hops::read
