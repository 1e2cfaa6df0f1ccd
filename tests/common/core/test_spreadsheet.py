import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from common.core.spreadsheet import csv_chunks, unguard


@given(st.text("=+-@'\t\r\n a;,\""))
def test_no_cell_is_a_formula_and_each_comes_back(text):
    written = "".join(csv_chunks(["name"], [[text]])).removeprefix("\ufeff")
    [_, [cell]] = csv.reader(io.StringIO(written, newline=""))
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert unguard(cell) == text
