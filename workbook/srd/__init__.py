"""Fifth edition in the workbook. It has no chapter of its own."""
