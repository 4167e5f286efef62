import io
import zipfile
from math import inf, nan

import pytest
from numpy.testing import assert_equal

from verify import InputError
from verify.tables.numbers import numeric_columns
from verify.tables.reading import read_table


def read(content, wanted=("y", "n"), mark=None, **options):
    table = read_table(
        io.BytesIO(content.encode() if isinstance(content, str) else content), wanted, **options
    )
    return table, numeric_columns(table, wanted, mark)


def name(parameter):
    """A workbook's bytes hold the time, so they cannot name a test."""
    return parameter if isinstance(parameter, str) else "bytes"


def workbook(**sheets):
    """The least that is an .xlsx file. Each sheet is a list of rows, which start at its second row."""

    def cell(value):
        if isinstance(value, bytes):  # the cell's own XML
            return value.decode()
        return (
            f'<c t="inlineStr"><is><t>{value}</t></is></c>'
            if isinstance(value, str)
            else f"<c><v>{value}</v></c>"
        )

    schemas, buffer = "http://schemas.openxmlformats.org", io.BytesIO()
    relation = f"{schemas}/officeDocument/2006/relationships"

    def relations(*targets):
        links = (
            f'<Relationship Id="{key}" Type="{relation}/{kind}" Target="{path}"/>'
            for key, kind, path in targets
        )
        return f"<Relationships>{''.join(links)}</Relationships>"

    with zipfile.ZipFile(buffer, "w") as book:
        listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        book.writestr("_rels/.rels", relations(("book", "officeDocument", "xl/workbook.xml")))
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{relation}"><sheets>{listed}</sheets></workbook>'
        )
        book.writestr(
            "xl/_rels/workbook.xml.rels",
            relations(*((name, "worksheet", f"worksheets/{name}.xml") for name in sheets)),
        )
        for name, rows in sheets.items():
            data = "".join(f'<row r="{i}">{"".join(map(cell, row))}</row>' for i, row in enumerate(rows, 2))
            book.writestr(
                f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            )
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "y,n\n0.5,20\n3,1400\n",
        "\ufeffy,n\r\n0.5,20\r\n3,1400",
        "y,n\r0.5,20\r3,1400\r",
        "y\tn\n0.5\t20\n3\t1400\n".encode("utf-16"),
        "sep=;\nY;N\n0,5;20\n3;1.400\n;\n",
        "y;n\n0,5;20\n3;1\u00a0400\n",
        'y,n\n0.5,20\n3,"1,400"\n',
        '"y", "n",\n5e-1, 20.0,\n\n３, 1400,\n',
        "# y=hits, n=trials\n# columns: id, y, n\ny,n\n0.5,20\n# checked\n3,1400\n",
        "A table of y and n\n\ny  N \n 0.5\t20 \n3 1400\n\n",
        "# y n\n0.5 20\n3 1400\n",
        "# y,n\n0.5,20\n3,1400\n",
        "#,y,n\n# 1,0.5,20\n# 2,3,1400\n",
        "```csv\ny|n\n0.5|20\n3|1400\n```\n",
        workbook(notes=[["about"]], data=[["Title"], ["y", "n"], [0.5, 20], [], ["3", 1400]]),
    ],
    ids=name,
)
def test_files_as_people_save_them(content):
    assert read(content)[1] == [[0.5, 3], [20, 1400]]


def test_a_lone_column():
    assert read("Z values\nZ\n1,5\n−2\n", ["z"])[1] == [[1.5, -2]]
    table, _ = read("z\n1\n\n2\n\n", ["z"])
    assert table.remarks == ["skipped 1 blank or comment lines, the first at line 3"]
    assert_equal(read('z\n1\n""\n2\n', ["z"])[1], [[1, nan, 2]])


def test_an_exact_name_wins():
    assert read("N,n,At-Bats\n1,2,3\n", ["n", "N", "at_bats"])[1] == [[2], [1], [3]]


def test_the_decimal_mark_is_shown_by_any_column_or_given():
    assert read("y;n;z\n1,234;5;0,5\n")[1][0] == [1.234]
    assert read("y;n\n1,234;5\n", mark=".")[1][0] == [1234]
    assert read(workbook(data=[["y", "n"], [1.234, "0,5"]]))[1] == [[1.234], [0.5]]


def test_other_columns_come_back_as_they_were():
    table, _ = read('id;y;n;sd;note\n007;1,50;2;NA;"a;""b""\nc"\n=A1;2;3\n')
    assert table.to_csv({"estimate": [0.5, 1e-9], "sd": None}) == (
        'id,y,n,input_sd,note,estimate,sd\n007,"1,50",2,NA,"a;""b""\nc",0.5,\n=A1,2,3,,,1e-09,\n'
    )
    assert table.lines == [2, 4] and "'input_sd'" in table.remarks[0]


def test_text_in_a_workbook_does_not_become_a_formula():
    table, _ = read(workbook(data=[["y", "n", "a", "b"], [-1, 2, "=1+1", "-ve"]]))
    assert table.rows == [["-1", "2", "'=1+1", "-ve"]] and table.lines == [3]


def test_options_settle_the_encoding_and_the_sheet():
    assert read("y,n,é\n1,2,3\n".encode("cp1252"), encoding="cp1252")[0].header[2] == "é"
    assert read(workbook(a=[["y", "n"], [1, 2]], b=[["y", "n"], [3, 4]]), sheet="b")[1] == [[3], [4]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("y,n\n", "no rows"),
        ("# a note\ny;k\n1;2\n", "no column 'n'; the header seems to be 'y', 'k'"),
        ("y,n,n\n1,2,3\n", "2 columns are named 'n'"),
        ("y,n\n1,2\n0,5,4\n", "line 3 has 3 cells, but the header has 2"),
        ("id y n\na 1 2\n3 4\n", "line 3 has 2 cells"),
        ("y;n\n1,234;5\n", "could be 1234 or 1.234; give the decimal mark"),
        ('y,n,a\n1,2,"b\n3,4,c\n', "line 2: a quotation mark"),
        ("id,y,n\na,1,2\nb,3,4\nTotal,4,6\n", "line 4 is a row of totals"),
        ("id,y,n\nTOTAL,4,6\na,1,2\nb,3,4\n", "line 2 is a row of totals"),
        ("y n\n3 10 7\n4 12 8\n", "line 2 has 3 cells"),
        ("y,n,é\n1,2,3\n".encode("cp1252"), "--encoding cp1252"),
        (b"PK\x03\x04 cut short", "cannot read the file as a workbook"),
        (workbook(a=[["y", "n"], [1, 2]], b=[["y", "n"], [3, 4]]), "choose with --sheet"),
    ],
    ids=name,
)
def test_faults_are_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("content", ['"y" "n"\n"1" 3 10\n"2" 4 12\n', "y\tn\na\t3\t10\nb\t4\t12\n"])
def test_the_row_names_that_r_writes_are_a_column(content):
    table, numbers = read(content)
    assert (table.header, numbers) == (["", "y", "n"], [[3, 4], [10, 12]])
    assert "row names" in table.remarks[0]


ERROR, UNCALCULATED = b'<c t="e"><v>#N/A</v></c>', b"<c><f>1+1</f><v/></c>"


@pytest.mark.parametrize(
    "content",
    [
        "y,n\n1,2\nNA,#N/A\n3,Inf\n",
        "y,n\n1,2\n,\n3,inf\n,\n",
        "id,y,n\na,1,2\nb\n,,\nc,3,∞\n",
        workbook(data=[["y", "n"], [1, 2], [ERROR, ERROR], [b"<c><f>1+2</f><v>3</v></c>", "inf"]]),
    ],
    ids=name,
)
def test_a_row_without_data_is_kept(content):
    assert_equal(read(content)[1], [[1, nan, 3], [2, nan, inf]])


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("y,n\n1,2\n1_0,2\n", "is '1_0', which is not a number"),
        ("y;n\n1,5;5\n2.5;5\n", "the decimal mark elsewhere is ','"),
        (workbook(data=[["y", "n"], [1, 2], [b'<c t="e"><v>#DIV/0!</v></c>'] * 2]), "is '#DIV/0!'"),
        (workbook(data=[["y", "n"], [1, 2], [UNCALCULATED] * 2, [3, 4]]), "a formula with no stored value"),
        (workbook(data=[["y", "n"], [1, 2], [UNCALCULATED] * 2]), "a formula with no stored value"),
    ],
    ids=name,
)
def test_a_cell_that_is_no_number_is_marked(content, fault):
    table, numbers = read(content)
    assert numbers[0][1] == -inf and fault in table.unreadable[1, "y"]
