"""Serving the workbook: read-only with Voila, editable with JupyterLab, and on Binder."""
