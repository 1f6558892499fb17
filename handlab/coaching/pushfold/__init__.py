"""Judging the short-stack decisions of stored hands against the push/fold equilibrium."""
