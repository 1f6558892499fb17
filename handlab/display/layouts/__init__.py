"""How each result is set out for people, the same in the terminal, a page and a cell."""
