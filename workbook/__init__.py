"""The workbook's pages, and the parts that they are built from."""
