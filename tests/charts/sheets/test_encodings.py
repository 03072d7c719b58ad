import io
import zipfile

import pytest

from charts.names import tidy
from charts.sheets.encodings import ENCODINGS
from charts.sheets.reading import read_sheets
from charts.sheets.sheet import encoding_guess


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["½ Pint", "Big Al™", "Søren Ødegård", "“Š”", "°°Zoë°°"])
def test_an_unusual_name_in_a_tiny_file_is_read_as_typed(encoding, name):
    (sheet,) = read_sheets("roster", f"name,total\r\n{name},30\r\n".encode(encoding))
    assert [line.cells for line in sheet.lines] == [["name", "total"], [tidy(name), "30"]]
    assert bool(sheet.doubt) == (encoding == "cp1252")


@pytest.mark.parametrize("name", ["Joe", "Jos\N{REPLACEMENT CHARACTER}"])
def test_plain_text_or_a_name_that_was_garbled_elsewhere_raises_no_doubt(name):
    (sheet,) = read_sheets("roster", f"name\n{name}".encode())
    assert (sheet.lines[1].cells, sheet.doubt) == ([name], None)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("Mac-Roman", "Renée “Núñez”"),
        ("Windows-1250", "Božena Řízek"),
        ("Windows-1251", "Иван Блинов"),
        ("CP932", "小林尊"),
    ],
)
def test_an_old_encoding_is_doubted_and_offered_with_the_right_spelling(encoding, name):
    data = f"name,total\n{name},30".encode(encoding)
    doubt = encoding_guess(read_sheets("roster", data))
    assert (doubt.encoding, len(doubt.texts)) == ("Windows-1252", 1)
    assert dict(doubt.choices())[encoding] == f"{name} · {encoding} ({ENCODINGS[encoding]})"
    assert encoding_guess(read_sheets("roster", data, encoding)).texts == (name,)


@pytest.mark.parametrize("data", [b"name,total\nAl \x9d,41", b"name,total\nZo\xc3\xab,41\nZo\xeb"])
def test_a_byte_that_the_encoding_lacks_is_pointed_out_and_blocks_nothing(data):
    (sheet,) = sheets = read_sheets("results", data)
    assert sheet.lines[1].cells[1] == "41"
    assert encoding_guess(sheets).texts[-1].endswith("\N{REPLACEMENT CHARACTER}")


def test_a_chosen_encoding_leaves_the_unicode_files_in_a_zip_alone():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as box:
        for encoding in ("utf-8-sig", "cp1250"):
            box.writestr(f"{encoding}.csv", "name\nŘízek".encode(encoding))
    sheets = read_sheets("box.zip", data.getvalue(), "Windows-1250")
    assert [sheet.lines[1].cells for sheet in sheets] == [["Řízek"], ["Řízek"]]
