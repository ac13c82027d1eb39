"""Immortal Legacy's units of time, in rounds."""

from hazards_core.schema.times import Calendar

CALENDAR = Calendar(round_seconds=5)
MINUTE, HOUR, DAY, LONGEST = CALENDAR.minute, CALENDAR.hour, CALENDAR.day, CALENDAR.longest
Duration, duration, roughly, during = CALENDAR.field, CALENDAR.duration, CALENDAR.roughly, CALENDAR.during
each, elapsed, unit_for, UNITS = CALENDAR.each, CALENDAR.elapsed, CALENDAR.unit_for, CALENDAR.nouns
