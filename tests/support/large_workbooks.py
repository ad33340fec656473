"""Small workbooks that would take gigabytes to read, and honest ones that are padded with empty rows."""

import io
import struct
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.paths import LOGS

SAVED = LOGS / "libreoffice"
LONG_TEXT = b"x" * 19_000


def with_parts(sample, changes):
    """A zipped sample after `(part, old bytes, new bytes)` replacements, each made once."""
    with ZipFile(SAVED / sample) as source, ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as packed:
        parts = {name: source.read(name) for name in source.namelist()}
        for name, old, new in changes:
            assert old in parts[name]
            parts[name] = parts[name].replace(old, new, 1)
        for name, content in parts.items():
            packed.writestr(name, content)
    return out.getvalue()


def xlsx_with(rows=b"", merged=b"", first_string=b"Date"):
    after = b"<mergeCells>%s</mergeCells>" % merged if merged else b""
    return with_parts(
        "wide.xlsx",
        [
            ("xl/worksheets/sheet1.xml", b"</sheetData>", rows + b"</sheetData>" + after),
            ("xl/sharedStrings.xml", b">Date<", b">%s<" % first_string),
        ],
    )


def ods_with(*blocks):
    """Each block is a number of rows, a number of columns, and their text."""
    rows = b"".join(
        b'<table:table-row table:number-rows-repeated="%d"><table:table-cell table:number-columns-repeated="%d"'
        % (height, width)
        + (b' office:value-type="string"><text:p>%s</text:p></table:table-cell>' % text if text else b"/>")
        + b"</table:table-row>"
        for height, width, text in blocks
    )
    return with_parts("wide.ods", [("content.xml", b"</table:table>", rows + b"</table:table>")])


def xls_with_a_cell_at(row, column):
    """The sample's last cell of text is moved. Its record has a type, a length, a row and a column."""
    data = (SAVED / "wide.xls").read_bytes()
    at = data.rindex(struct.pack("<HH", 0xFD, 10)) + 4
    return data[:at] + struct.pack("<HH", row, column) + data[at + 4 :]


def far_cell(reference):
    return b'<row r="%s"><c r="%s"><v>1</v></c></row>' % (reference.lstrip(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"), reference)


def shared_string_rows(count):
    return b'<row><c t="s"><v>0</v></c></row>' * count


TOO_LARGE = {
    "24 million empty cells": lambda: xlsx_with(b"<row>" + b"<c/>" * 24_000_000 + b"</row>"),
    "a long string in 190,000 cells": lambda: xlsx_with(shared_string_rows(190_000), first_string=LONG_TEXT),
    "a long string in 2,000 cells": lambda: xlsx_with(shared_string_rows(2_000), first_string=LONG_TEXT),
    "the last cell of an xlsx": lambda: xlsx_with(far_cell(b"XFD1048576")),
    "a far cell of an xlsx": lambda: xlsx_with(far_cell(b"GR190000")),
    "merged ranges on top of each other": lambda: xlsx_with(
        far_cell(b"J100000"), merged=b'<mergeCell ref="A2:XFD1048576"/>' * 10_000
    ),
    "a repeated cell of an ods": lambda: ods_with((5_000, 16_000, b"x")),
    "a repeated long text of an ods": lambda: ods_with((190_000, 10, LONG_TEXT)),
    "a far cell of an ods": lambda: ods_with((1_000_000, 1, b""), (1, 90, b"x")),
    "the last cell of an xls": lambda: xls_with_a_cell_at(65_535, 255),
    "a cell beyond an xls": lambda: xls_with_a_cell_at(65_535, 65_535),
}
