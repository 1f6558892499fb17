"""Tournament results: `career` gathers the facts, `returns` chooses rows, `totals` adds them up."""
