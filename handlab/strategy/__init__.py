"""Push/fold equilibria and ICM: stacks in, ranges and prizes out. It knows no store."""
