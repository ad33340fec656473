"""What calamine leaves out of a sheet's XML: errors, uncalculated formulas, and the merged cells of an ods file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from .worksheet import Position, Worksheet

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def add_from_markup(file: str, sheet: Worksheet) -> None:
    if file.endswith(".xlsx"):
        _add_from_xlsx(ZipFile(file), sheet)
    elif file.endswith(".ods"):
        _add_from_ods(ZipFile(file), sheet)


def _add_from_xlsx(packed: ZipFile, sheet: Worksheet) -> None:
    book = parse(packed.open("xl/workbook.xml")).getroot()
    # A program that cannot calculate writes 0 or nothing as each result, and asks the next one to calculate.
    has_placeholders = any(calc.get("fullCalcOnLoad") in ("1", "true") for calc in book.iterfind("{*}calcPr"))
    row_number = 0
    for _, row in _elements(packed.open(_part_of(packed, book, sheet.name)), "row"):
        row_number, column = int(row.get("r", row_number + 1)), -1
        namespace = row.tag.removesuffix("row")
        for cell in row:
            column = _column_of(cell.attrib["r"]) if "r" in cell.attrib else column + 1
            formula, result = cell.findtext(f"{namespace}f"), cell.findtext(f"{namespace}v")
            is_missing = not result and cell.get("t") not in ("str", "inlineStr")
            if cell.get("t") == "e" and result:
                sheet.put((row_number - 1, column), result)
            elif formula is not None and (is_missing or (has_placeholders and result in ("0", "0.0"))):
                sheet.put_uncalculated((row_number - 1, column), f"={formula}")


def _part_of(packed: ZipFile, book: Element, sheet_name: str) -> str:
    """The name of the file that holds a sheet within the zip."""
    entry = next(entry for entry in book.iterfind("{*}sheets/{*}sheet") if entry.get("name") == sheet_name)
    link_id = next(value for name, value in entry.items() if name.endswith("}id"))
    links = parse(packed.open("xl/_rels/workbook.xml.rels")).getroot()
    target = next(link.attrib["Target"] for link in links if link.get("Id") == link_id)
    return next(part for part in packed.namelist() if part.lower().endswith(target.lstrip("./").lower()))


def _column_of(reference: str) -> int:
    """27 for `AB12`."""
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _add_from_ods(packed: ZipFile, sheet: Worksheet) -> None:
    for (row, column), cell in _ods_cells(packed, sheet):
        height, width = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if height * width > 1:
            sheet.merged.append(((row, column), (row + height - 1, column + width - 1)))
        formula = cell.get(f"{_TABLE}formula")
        if cell.get(f"{_LIBREOFFICE}value-type") == "error":
            sheet.put((row, column), cell.findtext("{*}p", ""))
        elif formula and not cell.get(f"{_OFFICE}value-type") and cell.find("{*}p") is None:
            sheet.put_uncalculated((row, column), re.sub("^[a-z]+:", "", formula))


def _ods_cells(packed: ZipFile, sheet: Worksheet) -> Iterator[tuple[Position, Element]]:
    """The sheet's formulas and merged cells, at each position to which they are repeated."""
    top = 0
    for parents, row in _elements(packed.open("content.xml"), "table-row"):
        if not any(parent.get(f"{_TABLE}name") == sheet.name for parent in parents):
            continue
        left, bottom = 0, top + int(row.get(f"{_TABLE}number-rows-repeated", 1))
        for cell in row:
            right = left + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            is_merged = len(cell) and any(name.endswith("-spanned") for name in cell.attrib)
            if is_merged or cell.get(f"{_TABLE}formula"):
                yield from (((down, across), cell) for down in range(top, bottom) for across in range(left, right))
            left = right
        top = bottom


def _elements(part: IO[bytes], tag: str) -> Iterator[tuple[list[Element], Element]]:
    """Each element with this tag, after its ancestors. Each is then dropped, so that memory does not grow."""
    parents: list[Element] = []
    ending = f"}}{tag}"
    for event, element in iterparse(part, ("start", "end")):
        if event == "start":
            parents.append(element)
        elif parents.pop().tag.endswith(ending):
            yield parents, element
            parents[-1].remove(element)
