"""Writes verdicts as JUnit XML, which CI services show as test results."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Sequence
from xml.etree import ElementTree

from hops_track.gate.render import describe_result
from hops_track.gate.summary import headline
from hops_track.gate.verdicts import Comparison, Result, Verdict
from hops_track.text import terminal_text

FAILURE = "failure"
ERROR = "error"
SKIPPED = "skipped"
_SUMMARY = "summary"  # Of the whole suite, and no test case.

_TOTALS = {FAILURE: "failures", ERROR: "errors", SKIPPED: "skipped"}


@dataclass(frozen=True)
class Case:
    name: str
    outcome: str  # One of those above, or empty for a success.
    lines: Sequence[str] = ()


def cases_of(comparison: Comparison, strict: bool) -> list[Case]:
    """A failure for each row that fails the gate, and an error for each that leaves it
    undecided. Other rows that are no pass are skipped, so that they stand out."""

    def outcome(result: Result) -> str:
        if result.blocks(strict):
            return FAILURE
        if result.is_undecided:
            return ERROR
        return "" if result.verdict in (Verdict.PASS, Verdict.IMPROVED) else SKIPPED

    cases = [Case(headline(comparison), _SUMMARY)]
    cases += [
        Case(result.name, outcome(result), [describe_result(result, comparison)])
        for result in comparison.results
    ]
    if comparison.verdict is Verdict.INCONCLUSIVE:
        why = "no benchmark has a figure on both sides"
        cases.append(Case("nothing to compare", ERROR, [why]))
    return cases


def as_junit(suite: str, cases: Sequence[Case]) -> str:
    suite = f"hops-track.{suite}"
    summaries = [case.name for case in cases if case.outcome == _SUMMARY]
    cases = [case for case in cases if case.outcome != _SUMMARY]
    totals = {"name": suite, "tests": str(len(cases))}
    for outcome, total in _TOTALS.items():
        totals[total] = str(sum(case.outcome == outcome for case in cases))
    # Jenkins' schema allows no count of skipped cases at the root.
    overall = {key: value for key, value in totals.items() if key != SKIPPED}
    root = ElementTree.Element("testsuites", overall)
    parent = ElementTree.SubElement(root, "testsuite", totals)
    if summaries:
        properties = ElementTree.SubElement(parent, "properties")
        for text in summaries:
            ElementTree.SubElement(properties, "property", name=_SUMMARY, value=text)
    for case in cases:
        name = terminal_text(case.name)
        element = ElementTree.SubElement(parent, "testcase", classname=suite, name=name)
        if lines := [terminal_text(line) for line in case.lines]:
            detail = ElementTree.SubElement(element, case.outcome or "system-out")
            detail.text = "\n".join(lines)
            if case.outcome:
                detail.set("message", lines[0])
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'
