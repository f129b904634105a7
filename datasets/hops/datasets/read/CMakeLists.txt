target_sources(hops_datasets PRIVATE
  affixes.cc board.cc board_rows.cc bytes.cc encoding.cc file.cc guess_board.cc guess_encoding.cc
  guess_rules.cc guess_titles.cc guess_words.cc head.cc hunspell.cc lines.cc literal.cc queries.cc
  rewrite.cc rule_line.cc rule_syntax.cc strings.cc table.cc unicode.cc word_lines.cc word_list.cc
  word_literals.cc word_sink.cc word_table.cc words.cc)
target_include_directories(hops_datasets SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
target_link_libraries(hops_datasets PRIVATE PkgConfig::hops_text ${HOPS_CSV_LIBRARY} ZLIB::ZLIB)
