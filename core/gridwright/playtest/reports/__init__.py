"""The report and the print-out."""
