"""Reading spreadsheets as plays."""
