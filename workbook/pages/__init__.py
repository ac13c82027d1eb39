"""One module for each chapter. Each has a template of the same name in `templates/pages/`."""
