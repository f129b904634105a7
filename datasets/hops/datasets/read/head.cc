#include "hops/datasets/read/head.h"

#include "hops/datasets/text/message.h"

namespace hops::read {

Head HeadOf(const TextFile& file) {
  Head head;
  Lines lines(file.text());
  for (auto line = lines.NextData(); line && head.size() <= kMaxTitleLines; line = lines.NextData())
    head.push_back(*line);
  return head;
}

bool IsMarkedTitle(const Head& head, size_t i) {
  const auto underlines = [](const Line& line) {
    return Match<R"((={3,}|-{3,}|_{3,}|\*{3,}|~{3,})$)">(line.text).matched;
  };
  return underlines(head[i]) || underlines(head[i + 1]) || head[i].text.starts_with("sep=");
}

void NoteTitle(TextFile& file, const Line& line) {
  file.Note(line.number, "skipped the title " + text::Quote(line.text));
}

}  // namespace hops::read
