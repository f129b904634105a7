hops_add_test(read
  damage_test.cc puzzles_test.cc styles_test.cc text_test.cc words_test.cc ../fuzz/targets.cc)
target_link_libraries(read_test PRIVATE ZLIB::ZLIB)
