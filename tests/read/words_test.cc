#include <string>

#include "absl/strings/str_join.h"
#include "tests/read/outcome.h"

namespace hops::test {
namespace {

// The distinct words, shortest first.
Reader Words(WordOptions options = {}) {
  return [options](TextFile& file) {
    const WordList list = ReadWords(file, options);
    std::string all;
    for (size_t length = 1; length <= 20; ++length) {
      const Dictionary dictionary = list.OfLength(length);
      for (const std::string& word : dictionary.words()) all += (all.empty() ? "" : " ") + word;
    }
    return all;
  };
}

std::string Queries(TextFile& file) {
  std::string all;
  for (const auto& query : ReadWordQueries(file)) all += query.start + ">" + query.goal + ";";
  return all;
}

TEST(Words, ReadsPlainLists) {
  ExpectReads(Words(), {
                           {"hot\ncold\n\n  DOT \t\nHot\n# a comment\n// another\ncog # why",
                            "hot dot cog cold", "none"},
                           {"don't\nx-ray\n'tis\n", "'tis don't x-ray", "none"},
                           {"hot\nice cream\ndot\nhot dog\ncog\n", "hot dot cog",
                            "f:2: skipped 2 lines with a phrase"},
                           {"hot\ncold (adj)\ndot\n", "hot dot cold"},
                           {"and\nand/or\nor\nkm/h\nso\n", "or so and km/h and/or", "none"},
                           {"\"hot\",\n\"dot\",\n\"cog\"\n", "hot dot cog"},
                           {"'hot',\n'dot',\n'cog'\n", "hot dot cog"},
                           {"1033\n1733\n3733\n", "1033 1733 3733", "none"},
                           {"---\n.-.\n-..\n", "--- .-. -..", "none"},
                           {"```text\nhot\ndot\n```\n", "hot dot", "none"},
                           {"Aaron\nhot\ndot\n", "hot dot aaron", "none"},

                           {"Cold\n\nhot\n\ndot\n", "hot dot cold", "none"},
                           {"2\na/c\nab\nac\nad\nae\n", "ab ac ad ae a/c"},
                           {"word\nward\nwarm\n", "word ward warm", "'word' was read as a word"},
                       });
}

TEST(Words, ReadsSeveralWordsALine) {
  ExpectReads(Words(), {
                           {"hot dot cold\n", "hot dot cold"},
                           {"hot,dot, cog", "hot dot cog"},
                           {"word ward\nwarm cold\n", "word ward warm cold"},
                           {"Hot dot cog\nlog lot\n", "hot dot cog log lot"},
                           {"Short words\n\nhot dot cog\nlog lot\n", "hot dot cog log lot"},
                           {"a an and\nbe bee\nbeen\n", "a an be and bee been"},
                       });
}

TEST(Words, NormalisesCaseAndAccents) {
  ExpectReads(Words(), {
                           {"TÜR\ntu\u0308r\nTU\u0308R\ntür\n", "tür"},
                           {"ЙОД\nи\u0306од\nйод\n", "йод"},
                           {"ΟΔΟΣ\nοδος\n", "οδος"},
                           {"\u1112\u1161\u11AB\n한\n", "한"},
                           {"J\u030C\nǰ\n", "ǰ"},
                           {"straße\nSTRAẞE\n", "straße"},
                       });
  ExpectReads(Words({.keep_case = true}), {{"Tu\u0308r\ntür\n", "Tür tür"}});
  ExpectReads(Words({.letters_only = true}),
              {{"don't\nhot\nx-ray\nनमस्ते\nb2b\n", "hot नमस्ते", "f:1: skipped 3 lines with char"}});
}

TEST(Words, SkipsTitles) {
  for (const std::string title :
       {"Three letter words\n", "My list\n\n", "three letter words\n\n", "Words\n", "WORDS\n\n",
        "Vocabulary\n\n", "list\n====\n", "words:\n", "[Word list]\n", "Wordlist 2024\n",
        "A list of words\nExported on Monday\n\n", "TWL list of words\n\n", "3\n",
        "My list\n3\n"}) {
    ExpectReads(Words(), {{title + "hot\ndot\ncog\n", "hot dot cog", "f:1: skipped the"}});
  }
  ExpectReads(
      Words(),
      {
          {"My word list\nhot\n", "hot", "skipped the title"},
          {"9\nhot\ndot\n", "hot dot", "though 2 follow; is the file truncated?"},
          {"Collins Scrabble Words (2019). 2 words.\n\nHOT\tvery warm\nDOT\ta spot\n", "hot dot"},
          {"Official words\nHOT very warm [adj]\nDOT to mark, or spot [v]\nCOG a tooth\n",
           "hot dot cog"},
          {"Report,,\n,,\nrank,word,count\n1,hot,9\n2,dot,8\n3,cog,1\n", "hot dot cog"},
          {"my own words\nword,count\nhot,9\ndot,8\n", "hot dot"},
          {"counts of words\nhot 9\ndot 8\ncog 1\n", "hot dot cog"},
          {"My words\n\n[\"hot\",\n\"dot\"]\n", "hot dot"},
      });
}

TEST(Words, ReadsTables) {
  ExpectReads(
      Words(),
      {
          {"word,count\nhot,9\nword,8\ndot,7\n", "hot dot word", "only column 1"},
          {"hot\tadj\nred\tadj\nwet\tadj\n", "hot red wet"},
          {"word,12\nhot,9\n", "hot word"},
          {"Wort;Anzahl\nhot;9,5\ndot;7\n", "hot dot"},
          {"pos\tword\tfreq\nadj\thot\t9\nnoun\tdot\t7\n", "hot dot", "only column 2"},
          {"   91 hot\n    7 dot\n", "hot dot"},
          {"1. hot\n2. dot\n", "hot dot"},
          {"- hot\n- dot\n", "hot dot"},
          {"* hot\n* dot\n", "hot dot"},
          {"hot 9\nice cream 8\ndot 7\ncog 1e-3\n", "hot dot cog", "skipped 1 line with a phrase"},
          {"\"hot\",\"a \"\"b\"\",\nmore, text\"\n\"dot\",\"c\"\n\"cog\",\"d\"\n", "hot dot cog"},
          {"word\tdefinition\nhot\tvery warm\ndot\ta \"spot\n", "hot dot"},
          {"very warm\tHOT\na spot\tDOT\n", "hot dot"},
          {"hot: very warm\ndot: a spot\n", "hot dot"},
          {"hot | very warm\ndot | a spot\n", "hot dot"},
          {"HOT\tvery warm\nDOT\ta spot\nCOG\nLOG\n", "hot dot cog log"},
          {"| word | count |\n|---|---|\n| hot | 9 |\n| dot | 7 |\n", "hot dot"},
          {"pos\tword\tnote\nadj\thot\t\nnoun\tdot\ta spot\n", "hot dot"},
          {"\"a\"\"b\",1\nhot,2\n", "a\"b hot"},
          {"hot,n/a\ndot,7\ncog,1\n", "hot dot cog"},
          {"hot 9\ncatch 22 8\ndot 7\ncog 1\n", "hot dot cog", "skipped 1 line with a phrase"},
          {"hot\t/hɒt/\ndot\t/dɒt/\n", "hot dot"},
          {"AA a rock\n\nAB a muscle\nAD an advert\n", "aa ab ad"},
          {"1,hot\n#N/A,dot\n3,cog\n4,log\n", "hot dot cog log"},
      });
}

TEST(Words, ReadsStemsWhenAsked) {
  ExpectReads(Words(),
              {{"4\n\tGPL\nhot/RT\ndot po:noun\ncog/12,7\tst:cog\na\\/b\n", "hot dot cog a/b"},
               {"tür/R\xFF\r\ndot/\x06\r\ncog", "tür dot cog"}},
              {.format = "hunspell"});
}

TEST(Words, ObeysTheFlagThatARefusalNames) {
  ExpectReads(Words(),
              {{"cold of low heat\nhot warm\n", "hot cold"},
               {"Cold of low heat\nHot and dry\nWet or damp\n", "hot wet cold"},
               {"cold of low heat\n\nhot and dry\n\nwet or damp\n", "hot wet cold"},
               {R"({"hot": ["warm"], "dot": ["spot"]})", "hot dot"}},
              {.column = 1});
  ExpectReads(Words(),
              {{R"({"1": "hot", "2": ["dot"]})", "hot dot"},
               {R"([["adj", "hot"], ["noun", "dot"]])", "hot dot"}},
              {.column = 2});
  ExpectReads(Words(), {{"lamp sit sat\nso mad\n", "so sit sat mad lamp"}}, {.format = "wrapped"});
  ExpectReads(Words(), {{"hot,9\ngray/grey,7\n", "hot gray/grey"}}, {.format = "table"});
}

TEST(Words, LeavesOutOnlyWhatIsAsked) {
  ExpectReads(Words({.lower_case_only = true}),
              {{"Apr\nCPR\nape\nape's\nI/O\nÉcu\nécu\nb2b\n猫\n", "猫 ape écu", "none"}});
  const Reader three = [](TextFile& file) {
    const Dictionary dictionary = ReadWords(file, {.length = 3}).OfLength(3);
    return absl::StrJoin(dictionary.words(), " ");
  };
  ExpectReads(three,
              {{"cold\nTU\u0308R\nКОТ\nit's\n'hot'\ndot", "tür кот hot dot"}, {"cold\n", ""}});
  ExpectRefuses(three, {{"hot\ndot\ncog\ngray/grey\n", "f:4: 'gray/grey' would hide"}});
}

TEST(Words, ReadsKnuth) {
  ExpectReads(
      Words(),
      {
          {"* File \"words.dat\"\n* more\naargh\nabaca 2\nabaci+1\naback*2,2,3,,1\n* End of file\n",
           "aargh abaca abaci aback", "none"},
          {"abaci+1\naback*2,2\nabaft\n", "abaci aback abaft"},

      });
}

TEST(Words, ReadsJson) {
  for (const std::string json :
       {R"(["hot", "DOT"])", R"({"hot": 1, "dot": 1})", R"({"name": "x", "words": ["hot", "dot"]})",
        R"({"words": {"hot": {"n": 1}, "dot": 2}})",
        R"([{"pos": "adj", "word": "hot"}, {"word": "dot", "pos": "n"}])",
        R"([["hot", 9], [7, "dot"]])", R"({"h": ["hot"], "d": ["dot"]})",
        R"({"3": ["hot", "dot"]})", R"(const words = ["hot", "d\u006ft"];)",
        "# c\n[\"hot\", // c\n# c\n\"dot\"]\n# c\n",
        "```json\n[\"hot\", \"dot\", 7, \"a b\", \"\", \"a\\u0007\"]\n```\n"}) {
    ExpectReads(Words(), {{json, "hot dot"}});
  }
  ExpectReads(Words(), {{R"({"words": 1, "hot": 1})", "hot words", "keys were read"}});
}

TEST(Words, RefusesWithLineAndCause) {
  ExpectRefuses(Words(),
                {
                    {"", "f: holds no words"},
                    {"# only a comment\n", "f: holds no words"},
                    {"[]", "f: holds no words"},
                    {"hot\ndot\nDOG a pet\nlog\n", "f:3: 'DOG a pet' would hide"},
                    {"Hot\n\ndot\ncog\n", "f:1: 'Hot' may be a heading or a word"},
                    {"hot\ndot\ncog log\nlot\n", "f:3: 'cog log': the file has two readings"},
                    {"hot/RT\ndot/S\ncog\n", "f:1: 'hot/RT': no format fits"},
                    {"rank,word,count\n", "f:1: "},
                    {"n,hot\nn,dot\n<cog>,7\nv,log\nv,lot\n", "f:3: "},
                    {"hot\n[\"dot\"]\n", "f:1: 'hot' stands above JSON"},
                    {R"({"nouns": ["dot"], "verbs": ["jog"]})", "f:1: the words may be the keys"},
                    {R"({"answers": ["dot"], "others": ["jog"]})", "f:1: holds several lists"},
                    {"* File \"words.dat\"\naargh\n", "f:2: the closing"},
                    {"[\"hot\",\n\"dot\"", "f:2: the JSON ends early"},
                    {"Title\n[\"hot\",\n\"do", "f:3: the JSON ends early"},
                    {"\n[\"hot\"\n\"dot\"]", "f:3: invalid JSON"},
                    {"['hot', 'd' + 'ot']", "f:1: invalid JSON"},
                    {"['hot', 'd\\u006ft']", "f:1: invalid JSON"},
                    {"w = ['hot']\nw.append('dot')", "f:2: invalid JSON: it is followed by"},
                    {"a = ['hot']\nb = ['dot']", "f:2: holds several lists"},
                    {R"([{"a": "hot", "b": "dot"}])", "f:1: an entry has several strings"},
                    {std::string(1'000'000, '['), "f:1: the JSON nests deeper than the limit"},
                    {"hot\n" + std::string(4'097, 'a'), "f:2: 'aaaa"},
                    {"hot,\"a\"\ndot,\"b\"\ncog,\"cut", "f:3: a quote is never closed"},
                });
}

TEST(Words, PrefersFiveLettersThenTheCommonest) {
  WordList list;
  for (const char* word : {"ab", "bär", "tür", "four"}) list.Add(word);
  EXPECT_EQ(list.UsualLength(), 3);
  list.Add("fifth");
  EXPECT_EQ(list.UsualLength(), 5);
  EXPECT_EQ(list.Count(), 5);
  EXPECT_EQ(list.Count(3), 2);
  EXPECT_THAT(list.OfLength(9).words(), testing::IsEmpty());
}

TEST(Queries, ReadsPairsInOrder) {
  for (const std::string text :
       {"hit cog\ncold warm\n", "# c\n HIT\tCog \n\ncold -> warm # c", "hit,cog\n\"cold\";\"warm\"",
        "start goal\nhit cog\ncold warm", "Report sheets,\n,\nsource,target\nhit,cog\ncold,warm",
        "My queries\nhit cog\ncold warm", "pairs of words to try\nhit cog\ncold warm",
        "Hit cog\n\ncold warm", "queries\n=======\nhit cog\ncold warm"}) {
    ExpectReads(Queries, {{text, "hit>cog;cold>warm;"}});
  }
  ExpectReads(Queries, {{"source target\nstart goals\n", "source>target;start>goals;"}});
  ExpectRefuses(Queries, {{"", "f: holds no queries"},
                          {"hit\ncold warm\n", "f:1: a query is two words"},
                          {"hit cog dog\ncold warm\n", "f:1: a query is two words"},
                          {"hit cogs\ncold warm\n", "f:1: 'hit' and 'cogs' differ in length"},
                          {"hit cog\n\ncold\n", "f:3: a query is two words"}});
}

}  // namespace
}  // namespace hops::test
