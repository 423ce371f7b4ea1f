"""File formats as plain values: lines, rows and records. Nothing here knows about people."""
