"""Reading what people wrote: scene files, house rules, stat lines and spreadsheets."""
