#include <optional>
#include <string>

#include "hops/datasets/support/random.h"
#include "tests/read/outcome.h"

namespace hops::test {
namespace {

// "SQUARES: FROM>TO ...".
Reader Jumps(std::optional<uint32_t> squares = {}) {
  return [squares](TextFile& file) {
    const Layout layout = ReadBoard(file, {.squares = squares});
    std::string all = std::to_string(layout.squares()) + ":";
    for (uint32_t square = 1; square <= layout.squares(); ++square) {
      const uint32_t jump = layout.jumps()[square - 1];
      if (jump != Layout::kNoJump) all += " " + std::to_string(square) + ">" + std::to_string(jump);
    }
    return all;
  };
}

// "START|GOAL; LEFT|RIGHT ...".
std::string Puzzle(TextFile& file) {
  const RewritePuzzle puzzle = ReadRewrite(file);
  std::string all = puzzle.query.start + "|" + puzzle.query.goal + ";";
  for (const Rule& rule : puzzle.rules.list()) all += " " + rule.left + "|" + rule.right;
  return all;
}

TEST(Board, ReadsAMatrixFromTheBottomLeft) {
  const std::string rows = "-1 -1 2\n8 -1 -1\n-1 4 -1\n";
  for (const std::string& text : std::initializer_list<std::string>{
           rows, "3\n" + rows, "3 3\n" + rows, "My board\n\n" + rows, "Board 3 x 3\n3\n" + rows,
           "Board\n=====\n" + rows, "a,b,c\n" + rows, "# c\n" + rows + "// c\n",
           "-1,-1,2,\n8, -1, -1\n,,\n-1,4,-1 # c", "-1;-1;2\n8;-1;-1\n-1;4;-1",
           "\t-1\t-1\t2\n8\t-1\t-1\n-1\t4\t-1", "\"-1\",−1,+2\n8.0 -1.0 -1e+00\n-1 ４ -1",
           "[[-1,-1,2],[8,-1,-1],[-1,4,-1]]", "board = [[-1,-1,2],\n[8,-1,-1],\n[-1,\"4\",-1]]",
           R"({"n": 3, "board": [[-1,-1,2],[8,-1,-1],[-1,4,-1]]})"}) {
    ExpectReads(Jumps(), {{text, "9: 2>4 6>8 9>2"}});
    ExpectReads(Jumps(9), {{text, "9: 2>4 6>8 9>2"}});
  }
  ExpectReads(Jumps(), {{"-1", "1:"},
                        {"1", "1: 1>1"},
                        {"1\n-1", "1:"},
                        {"[[-1]]", "1:"},
                        {"2 2\n3 4", "4: 1>3 2>4 3>2 4>2"},
                        {"2\n-1 -1\n-1 3", "4: 2>3"},
                        {"2 2\n-1 -1\n-1 3", "4: 2>3"}});
}

TEST(Board, ReadsJumpLists) {
  for (const std::string text :
       {"1 38\n47 26\n", "1 -> 38\n47->26", "1: 38\n47 => 26", "1-38\n47-26", "1 → 38\n47 to 26",
        "from,to\n1,38\n47,26\n1,38", "Level 2\n1 38\n47 26", "2\n1 38\n47 26", "50\n1 38\n47 26",
        "1\n1 38\n1\n47 26", "Ladders:\n1 38\nSnakes:\n47 26", "ladder 1 38\nsnake: 47 -> 26",
        "1,38,ladder\n47,26,snake", R"({"1": 38, "47": "26"})", "[[1, 38], [47, 26]]",
        R"({"ladders": {"1": 38}, "snakes": [[47, 26]]})",
        R"([{"from": 1, "to": 38}, {"to": 26, "from": 47, "type": "snake"}])"}) {
    ExpectReads(Jumps(50), {{text, "50: 1>38 47>26"}});
  }
  ExpectReads(Jumps(7), {{"{}", "7:", "holds no jumps"}, {"# none\n", "7:", "holds no jumps"}});
}

TEST(Board, RefusesWithLineAndCause) {
  ExpectRefuses(
      Jumps(),
      {
          {"", "f: holds no board"},
          {"-1 -1 -1\n-1 -1\n-1 -1 -1", "f:2: ragged board: this row has 2 cells, not 3"},
          {"-1 -1\n-1 -1 -1\n-1 -1 -1", "f:1: ragged board: this row has 2 cells, not 3"},
          {"-1 -1 -1\n-1 -1 -1\n", "f:2: the board is not square"},
          {"-1 -1\n-1 -1\n-1 -1\n", "f:3: the board is not square"},
          {"3\n-1 -1\n-1 -1", "f:2: ragged board"},
          {"6\n", "f:1: the board is not square"},
          {"-1 -1\n\n-1 5", "f:3: square 5 is off the board of 4 squares"},
          {"0 -1\n-1 -1", "f:1: square 0 is off the board"},
          {"-1 -2\n-1 -1", "f:1: '-2' is off the board"},
          {"-1 4294967299\n-1 -1", "f:1: '4294967299' is off the board"},
          {"-1 x\n-1 -1", "f:1: 'x' is neither"},
          {"x -1 -1\n-1 -1 -1\n-1 -1 -1", "f:1: 'x' is neither"},
          {"-1 2.5\n-1 -1", "f:1: '2.5' is neither"},
          {"-1 1.000\n-1 -1", "f:1: '1.000' is neither"},
          {"[[-1, -1],\n [-1]]", "f:2: ragged board"},
          {"[[-1],\n []]", "f:2: a row is empty"},
          {"[[-1, -1],\n [-1, 9\n]]", "f:2: square 9 is off"},
          {"[[-1, -1],\n [-1,", "f:2: the JSON ends early"},
          {"[[-1, -1], 3]", "f:1: an array mixes"},
          {"[[-1, null], [-1, -1]]", "f:1: 'null' is neither"},
          {std::string(1'000'000, '['), "f:1: the JSON nests deeper"},
          {"1 38\n4 14\n9 31\n", "f:1: a list of jumps needs --squares N"},
          {"2 -> 3\n1 -> 4\n", "f:1: a list of jumps needs --squares N"},
          {"1 38\n4 14\n", "f:1: square 38 is off the board of 4 squares; a list of jumps needs"},
      });
  ExpectRefuses(Jumps(50), {
                               {"\n", "f: holds no board"},
                               {"1 38\n4 51\n", "f:2: square 51 is off the board of 50 squares"},
                               {"1 38\n0 5\n", "f:2: square 0 is off"},
                               {"1 38\n4 -1\n", "f:2: square -1 is off"},
                               {"1 38\n4\n5 6\n", "f:2: half a jump"},
                               {"1 ->\n5 -> 6\n", "f:1: half a jump"},
                               {"1 38\n4 5 6\n", "f:2: a jump is two squares, not 3"},
                               {"1 38\n1 39\n", "f:2: square 1 already jumps to 38"},
                               {"1 3x\n4 14\n", "f:1: '3x' is neither"},
                               {"from,to\nNaN,15\n4,14\n", "f:2: 'NaN' is neither"},
                               {"to,from\n38,1\n", "f:1: a row is FROM TO"},
                               {"snake 3 48\n", "f:1: this snake goes up"},
                               {"Ladders:\n1 38\n9 2\n", "f:3: this ladder goes down"},
                               {"snakes = {3: 48}", "f:1: this snake goes up"},
                               {"[{from: 9, to: 2, type: 'ladder'}]", "f:1: this ladder goes down"},
                               {"a = {1: 2}\na = {3: 4}", "f:2: 'a' is given twice"},
                               {R"([{"from": 1}])", "f:1: half a jump"},
                               {"-1 -1 -1\n-1 -1 -1\n-1 -1 -1",
                                "f: is a matrix of 9 squares, but --squares is 50"},
                           });
}

TEST(Rewrite, ReadsEveryWayOfWritingARule) {
  for (const std::string text :
       {"abcd xyz\nabc xu\nud y\n", " abcd\txyz \n\nabc -> xu\nud => y",
        "abcd xyz\nabc::=xu\nud->y", "abcd xyz\nabc-> xu\nud →y",
        "# rules\nabcd xyz # c\n#a b\nabc -> xu // c\n# a -> b\nud y",
        "abcd -> xyz\nabc -> xu\nud -> y", "start: abcd\ngoal: xyz\nrules:\nabc xu\nud y",
        "start,goal\nabcd,xyz\nlhs,rhs\nabc,xu\nud,y",
        "\"abcd\" \"xyz\"\n\"abc\" -> \"xu\"\n\"ud\" \"y\""}) {
    ExpectReads(Puzzle, {{text, "abcd|xyz; abc|xu ud|y"}});
  }
  ExpectReads(Puzzle, {{"ab b\na ->\nb::=\nc =>  # c\nd -> \"\"", "ab|b; a| b| c| d|"},
                       {"ab ->\nab ->", "ab|; ab|", "read as START and GOAL"},
                       {"a b", "a|b;", "holds no rules"}});
}

TEST(Rewrite, TakesAnyTextAsLetters) {
  ExpectReads(
      Puzzle,
      {
          {"Ab aB\nA a\nb B", "Ab|aB; A|a b|B", "none"},
          {"u\u0308 猫\nü 猫\n😀 e\u0301", "ü|猫; ü|猫 😀|é", "f:3: this rule can never apply"},
          {"the cat -> a dog\nthe cat -> a dog", "the cat|a dog; the cat|a dog"},
          {"a#b b#a\n#b b#\n# -> x\n# a\na #\n# the rules", "a#b|b#a; #b|b# #|x #|a a|#"},
          {"#ab# #ba#\nab ba", "#ab#|#ba#; ab|ba"},
          {"a b\na -> #\n# b", "a|b; a|# #|b"},
          {">-< <->\n>- ->\n-< <-", ">-<|<->; >-|-> -<|<-"},
          {"a,b b,a\n, ;\n\" '", "a,b|b,a; ,|; \"|'"},
          {"[1] {2}\n[1] {2}", "[1]|{2}; [1]|{2}", "none"},
          {"hello world\nab cd\na x", "hello|world; ab|cd a|x"},
          {"Hello World\n\nab cd\nx y", "Hello|World; ab|cd x|y"},
          {"start goal\nstart mid\nmid goal\ns t", "start|goal; start|mid mid|goal s|t", "none"},
          {"F(a,b) F(b,a)\na b\nb a", "F(a,b)|F(b,a); a|b b|a", "none"},
          {"Pqrsaa Pqrsbb\n\naa ab\na b", "Pqrsaa|Pqrsbb; aa|ab a|b", "none"},
          {"``` a\n```->a", "```|a; ```|a", "none"},
          {"start goal\nstart goal", "start|goal; start|goal"},
          {"a-b b-a\na-->b\n- -> a", "a-b|b-a; a-|b -|a", "none"},
          {"a,b b\na -> b,\n, -> ,", "a,b|b; a|b, ,|,", "none"},
          {"1.a b\n1.a b", "1.a|b; 1.a|b", "none"},
          {"ab b\na -->\nb -->c", "ab|b; a| b|c", "none"},
          {"a b\na ε", "a|b; a|ε", "read as a letter"},
      });
}

TEST(Rewrite, ReadsRandomClassicFilesVerbatim) {
  datasets::Random random(1);
  const auto side = [&random] {
    constexpr std::string_view kLetters = "abcdefgABCDEFG12,;.()[]{}_'*|";
    std::string text(random.Between(1, 8), ' ');
    for (char& letter : text) letter = kLetters[random.Below(kLetters.size())];
    return text;
  };
  for (int round = 0; round < 3'000; ++round) {
    // The last rule turns start into goal, so the first line can be no title.
    const Rule query = {side(), side()};
    std::vector<Rule> rules(random.Below(4));
    for (Rule& rule : rules) rule = {side(), side()};
    rules.push_back(query);
    std::string text = query.left + " " + query.right + (round % 2 == 0 ? "\n" : "\n\n");
    std::string expected = query.left + "|" + query.right + ";";
    for (const Rule& rule : rules) {
      text += rule.left + " " + rule.right + "\n";
      expected += " " + rule.left + "|" + rule.right;
    }
    ExpectReads(Puzzle, {{text, expected}});
  }
}

TEST(Rewrite, SkipsTitles) {
  for (const std::string title :
       {"The classic example\n", "Puzzle\n", "Rewrite puzzle\n", "My puzzle\n\n",
        "Rewrite rules:\n", "my rewrite puzzle\n", "puzzle one\n==========\n",
        "Rewrite puzzle\nExported on Monday\n", "NOIP 2002\n\n"}) {
    ExpectReads(Puzzle, {{title + "abcd xyz\nabc xu\ny yz", "abcd|xyz; abc|xu y|yz", "f:1: skip"}});
  }
}

TEST(Rewrite, RefusesWithLineAndCause) {
  ExpectRefuses(Puzzle, {
                            {"", "f: holds no puzzle"},
                            {"abcd\nabc xu\nud y", "f:1: the first line is START GOAL"},
                            {"abcd xyz extra\nabc xu\nud y", "f:1: the first line is START GOAL"},
                            {"a b\n\nabc\n", "f:3: half a rule: 'abc' has no right side"},
                            {"a b\n-> b\n", "f:2: half a rule: its left side is empty"},
                            {"a b\n::=b\n", "f:2: half a rule: its left side is empty"},
                            {"a b\na b c\n", "f:2: a rule is two sides"},
                            {"a b\na -> b -> c\n", "f:2: a rule is two sides"},
                            {"a b\n" + std::string(1'000'001, 'a'),
                             "f:2: has more than the limit of 1,000,000 bytes"},
                        });
}

TEST(BoardQueries, ReadsPairsOfSquaresInOrder) {
  const Reader read = [](TextFile& file) {
    std::string all;
    for (const auto& query : ReadBoardQueries(file, Layout(std::vector<uint32_t>(36)))) {
      all += std::to_string(query.start) + ">" + std::to_string(query.goal) + ";";
    }
    return all;
  };
  for (const std::string text :
       {"1 36\n20 3\n", "# c\n 1\t36 \n\n20 -> 3 # c", "\"1\",\"36\"\n20.0;3",
        "start,goal\n1,36\n20,3", "Level 2\n\nmy queries\n1 36\n20 3",
        "Report 2024,\n,\nfrom,to\n1,36\n20,3"}) {
    ExpectReads(read, {{text, "1>36;20>3;"}});
  }
  ExpectRefuses(read, {{"", "f: holds no queries"},
                       {"2\n1 36\n20 3", "f:1: a query is two squares"},
                       {"Query 1 20\n20 3", "f:1: a query is two squares"},
                       {"l0 20\n20 3", "f:1: a query is START GOAL, and 'l0' is no square"},
                       {"NaN,20\n20,3", "f:1: a query is START GOAL, and 'NaN'"},
                       {"goal,start\n20,3", "f:1: a row is FROM TO"},
                       {"0 5", "f:1: a query is START GOAL, and '0' is no square from 1 to 36"},
                       {"1 2\n5 37", "f:2: a query is START GOAL, and '37'"}});
}

}  // namespace
}  // namespace hops::test
