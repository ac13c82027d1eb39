"""Reading what people type: fields, records, rulebooks and scenarios. Knows no game."""
