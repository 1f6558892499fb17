"""`handlab review`: a store's pages in the browser, for one user on their own machine.

Every figure comes from `Lab`, and every table from `display.layouts`. Nothing is counted here.
"""
