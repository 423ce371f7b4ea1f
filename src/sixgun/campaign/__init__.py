"""The saved campaign: one SQLite file of steps. It knows no rules, and opening it runs none."""
