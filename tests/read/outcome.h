// Runs a reader on bytes and flattens what came of it, so that tests can be tables of strings.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <string>

#include "hops/datasets/read.h"

namespace hops::test {

using Reader = std::function<std::string(TextFile&)>;

struct Row {
  std::string bytes;
  std::string expected;
  std::string note = {};  // Part of a note that must be there; "none" if there must be no note.
};

inline void ExpectReads(const Reader& read, std::initializer_list<Row> rows,
                        const FileOptions& options = {}) {
  for (const Row& row : rows) {
    SCOPED_TRACE(row.bytes.substr(0, 200));
    try {
      TextFile file("f", row.bytes, options);
      EXPECT_EQ(read(file), row.expected);
      std::string notes;
      for (const std::string& note : file.notes()) notes += note + "\n";
      EXPECT_THAT(notes.empty() ? "none" : notes, testing::HasSubstr(row.note));
    } catch (const InputError& error) {
      ADD_FAILURE() << "refused: " << error.what();
    }
  }
}

// Each row expects how the message begins: "f:LINE: CAUSE".
inline void ExpectRefuses(const Reader& read, std::initializer_list<Row> rows) {
  for (const Row& row : rows) {
    SCOPED_TRACE(row.bytes.substr(0, 200));
    try {
      TextFile file("f", row.bytes);
      const std::string result = read(file);
      ADD_FAILURE() << "read as: " << result.substr(0, 200);
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::StartsWith(row.expected));
    }
  }
}

}  // namespace hops::test
