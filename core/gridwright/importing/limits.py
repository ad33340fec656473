"""How large a file to import may be."""

LARGEST_LOG = 25_000_000
"""In bytes. It is also the most characters in a sheet."""
LARGEST_UNPACKED = 100_000_000
MOST_ROWS = 200_000
MOST_COLUMNS = 200
MOST_CELLS = 4_000_000
MOST_ENTRIES = 500_000
"""The most objects, lists or tags in a JSON or XML file. Each costs far more in memory than in the file."""

TOO_LARGE = f"it has more than {MOST_ROWS:,} rows, {MOST_COLUMNS} columns or {MOST_CELLS:,} cells; split it"
TOO_MUCH_TEXT = f"its cells hold more than {LARGEST_LOG:,} characters; split it"
