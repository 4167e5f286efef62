"""``junit.xml``: one test case for each claim and each twin, named as under pytest."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from verify.report.overview import Overview
from verify.report.prose import one_line
from verify.report.results import Record, standing
from verify.report.wording import status_of, trouble, twin_verdict


def junit(overview: Overview) -> str:
    root = Element("testsuites", name="ebverify")
    for section, records in overview.sections.items():
        suite = SubElement(root, "testsuite", name=one_line(section))
        for record in records:
            _add_cases(suite, record)
        _count(suite)
    _count(root)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_cases(suite: Element, record: Record) -> None:
    def add(kind: str, output: str, problem: str | None, message: str) -> None:
        case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=f"{kind}[{record['id']}]")
        if problem:
            SubElement(case, problem, message=one_line(message)).text = one_line(message)
        SubElement(case, "system-out").text = one_line(output)

    problem = {"passes": None, "fails": "failure", "undecided": "error"}[standing(record)]
    add("claim", f"{status_of(record)}: {record['statement']} {record['reason']}", problem, trouble(record))
    if twin := record["twin"]:
        outcome = f"{twin_verdict(record)}: {twin['how']}"
        add("twin", f"{twin['statement']} {outcome}", None if twin["rejected"] else "error", outcome)


def _count(element: Element) -> None:
    for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        element.set(total, str(len(element.findall(f".//{tag}"))))
