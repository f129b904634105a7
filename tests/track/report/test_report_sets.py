"""What the report says of the phase `sets`."""

from made_up import Races, catalogue, with_sets


def test_it_opens_with_the_set_to_take_and_the_smaller_one(markdown):
    text = markdown(with_sets(Races()).document)
    assert text.split("\n")[2] == "### Which set to take"
    assert "word/walk-10k: take flat-std" in text
    assert "2× as fast as tree-default, and 4× as fast as usual-default." in text
    assert "To need less memory, take tree-default (1 MB)." in text
    assert "| flat_visited-std" not in text


def test_a_stopped_container_that_may_be_faster_leaves_no_winner(markdown):
    stopped = {"rank": 0, "over_budget": 1, "might_win": 1}
    races = with_sets(Races(), flat__std=(100, 4e6, {}), tree__default=(50, 0, stopped))
    text = markdown(races.document)
    assert "flat-std leads, but tree-default may be faster" in text
    assert "take flat-std" not in text


def test_the_strategies_answer_stays_as_it_is_beside_containers(markdown):
    alone, both = (markdown(r.document) for r in (catalogue(), with_sets(catalogue())))
    opening = both.partition("### Which set to take")[0]
    assert "Which strategy to take" in opening and alone.startswith(opening)
