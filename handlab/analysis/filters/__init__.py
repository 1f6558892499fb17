"""The filters and groups, which Python, the command line and the web pages share.

Every module here whose name ends in `_filters` is loaded, and `define`s some. Since
`handlab --help` reads them, they import pandas, numpy and the query engine only inside functions.
"""
