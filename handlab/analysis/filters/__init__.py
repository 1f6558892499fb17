"""The filters and groups, which Python and the command line share."""
